#include "server/solo/bots/catalog.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace snakepit {
namespace {

TEST(CatalogTest, SpellingsOfOneBotResolveAlike) {
  for (const char* text :
       {"shortcut:loop=maze,cutoff=0.25",
        " Shortcut : CUTOFF = .250 , loop=Maze,\r\n",
        R"(shortcut:loop="maze",cutoff=25e-2,margin=-0,gap_cap=OFF)"}) {
    EXPECT_EQ(Must(ResolveBot(text)).name,
              "shortcut:loop=maze,cutoff=0.25,margin=0,gap_cap=off");
  }
}

TEST(CatalogTest, AQuotedValueMayHoldCommasAndEqualsSigns) {
  const BotName name = Must(ParseBotName(R"(net:model="A,b=c.bin",veto=true)"));
  EXPECT_THAT(name.arguments,
              testing::ElementsAre(testing::Pair("model", "A,b=c.bin"),
                                   testing::Pair("veto", "true")));
}

TEST(CatalogTest, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"folow", "Did you mean \"follow\"?"},
      {"serach", "Did you mean \"search\"?"},
      {"xyzzy", "\"xyzzy\". Choices: champion, follow"},
      {"", "there is no bot called \"\""},
      {"\x1b[2J", R"("\x1b[2j")"},
      {"shortcut:cutof=1", "Did you mean \"cutoff\"?"},
      {"follow:loop=mase", "Did you mean \"maze\"?"},
      {"search:depth=3", "It takes none"},
      {"shortcut:cutoff=2",
       "cutoff is \"2\", but must be a number from 0 to 1"},
      {"shortcut:cutoff=nan", "must be a number from 0 to 1"},
      {"shortcut:margin=1.5", "must be a whole number"},
      {"shortcut:gap_cap=", "from 0 to 1, or off"},
      {"shortcut:margin=1,margin=2", "margin is given twice"},
      {"shortcut:maze", "is not key=value"},
      {"follow:loop=\"maze", "no closing quote"},
      {"follow:loop=\"maze\"x", "goes on after its closing quote"},
  };
  for (const auto& [text, message] : cases) {
    const absl::Status status = ResolveBot(text).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << text;
    EXPECT_THAT(Message(status), testing::HasSubstr(message));
  }
}

TEST(CatalogTest, AHugeNameGivesAShortError) {
  EXPECT_LT(Message(ResolveBot(std::string(1 << 20, 'x')).status()).size(),
            300);
}

}  // namespace
}  // namespace snakepit

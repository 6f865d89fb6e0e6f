// snakepit test

#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/exit_status.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/flag_values.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/cells.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

void PrintTest(const std::string& file, const client::TestResult& result,
               bool is_text) {
  std::vector<std::string> good;
  good.reserve(result.good.size());
  for (const v1::Direction move : result.good)
    good.push_back(client::DirectionName(move));
  const std::string move = client::DirectionName(result.move);
  const auto or_null = [](const std::string& text) {
    return text.empty() ? client::Json() : client::Json(text);
  };
  if (!is_text) {
    std::cout << client::Dump({{"type", "test"},
                               {"file", file},
                               {"passed", result.has_passed()},
                               {"move", or_null(move)},
                               {"good", good},
                               {"error", or_null(result.error)}})
              << '\n';
  } else if (!result.has_passed()) {
    std::cout << OneLine(file) << ": "
              << (move.empty() ? "no move (" + OneLine(result.error) + ")"
                               : move)
              << ", not " << absl::StrJoin(good, " or ") << '\n';
  }
}

class TestCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT_AND_FOLDER", "",
         "Any bot that battles, and then folders or files of tests", &words_},
        {"--format", "FORMAT",
         "text (default), or jsonl with a line for each test", &format_}};
    bots_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    if (words_.size() < 2)
      return absl::InvalidArgumentError(
          "test takes a bot, and a folder of tests");
    ASSIGN_OR_RETURN(
        const std::string format,
        ParseChoice("--format", format_.value_or("text"), {"text", "jsonl"}));
    std::vector<std::string> files;
    for (size_t i = 1; i < words_.size(); ++i) {
      ASSIGN_OR_RETURN(const auto more, FilesIn(words_[i], {".json"}));
      files.insert(files.end(), more.begin(), more.end());
    }
    ASSIGN_OR_RETURN(const auto client, server_.Connect());
    ASSIGN_OR_RETURN(const auto bot, bots_.OpenBattler(words_.front()));
    uint64_t failed = 0;
    for (const std::string& file : files) {
      ASSIGN_OR_RETURN(
          const auto text,
          client::ReadTextFile(file, client::kMaxMoveRequestBytes));
      // A request could not carry what is not UTF-8.
      RETURN_IF_ERROR(client::ParseTest(file, text).status());
      ASSIGN_OR_RETURN(const auto result, client.Test(bot, Printable(file),
                                                      text, InterruptToken()));
      PrintTest(file, result, format == "text");
      if (!result.has_passed()) ++failed;
    }
    const std::string of_all =
        absl::StrCat(" of ", Plural(files.size(), "test"));
    if (format == "text")
      std::cout << Grouped(files.size() - failed) << of_all << " passed.\n";
    return failed == 0 ? absl::OkStatus()
                       : GateFailed(Grouped(failed) + of_all + " failed");
  }

 private:
  std::vector<std::string> words_;
  FlagText format_;
  BotFlags bots_;
  ServerFlags server_;
};

}  // namespace

std::unique_ptr<Command> MakeTestCommand() {
  return std::make_unique<TestCommand>();
}

}  // namespace snakepit::cli

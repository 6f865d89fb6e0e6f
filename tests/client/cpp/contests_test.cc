#include "snakepit/contests.h"

#include <stop_token>
#include <vector>

#include "gtest/gtest.h"

namespace snakepit::client {
namespace {

TEST(ContestsTest, FollowsAnEntryOfALadderAndItsGames) {
  const Contests contests(Client::Connect().value());
  v1::ContestSettings settings;
  settings.set_name("duels");
  settings.set_move_timeout_ms(60'000);
  settings.mutable_ladder();
  settings.mutable_built_in()->add_bots()->set_name("random");
  ASSERT_EQ(contests.Create(settings).status(), absl::OkStatus());

  CustomBot bot = FunctionBot(
      "up",
      [](const Board&) -> absl::StatusOr<Direction> { return Direction::kUp; });
  bot.looks.set_color("#123456");
  std::vector<v1::ContestGame> games;
  const EntryReport report = contests.Join(
      "duels", {"mine", bot}, 3,
      {.on_game = [&](const auto& game) { games.push_back(game); }});
  ASSERT_EQ(report.status, absl::OkStatus());
  ASSERT_EQ(games.size(), 3);
  EXPECT_EQ(report.entry.games(), 3);
  EXPECT_EQ(
      contests.GetEntry("duels", report.entry.id())->entry().looks().color(),
      "#123456");

  uint64_t positions = 0;
  EXPECT_EQ(contests.WatchGame(
                "duels", games[0].id(),
                [&](const auto& news) { positions += news.positions_size(); }),
            absl::OkStatus());
  EXPECT_EQ(positions, games[0].turns() + 1);

  std::stop_source stop;
  const auto stop_when_all_count = [&](const v1::Standings& standings) {
    if (standings.contest().games() == 3) stop.request_stop();
  };
  EXPECT_TRUE(absl::IsCancelled(
      contests.WatchStandings("duels", stop_when_all_count, stop.get_token())));
}

}  // namespace
}  // namespace snakepit::client

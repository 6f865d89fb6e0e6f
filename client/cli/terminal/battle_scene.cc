#include "client/cli/terminal/battle_scene.h"

#include <cstdint>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"

namespace snakepit::cli::terminal {
namespace {

void AddSeat(int seat, const v1::BattleBot& bot, const v1::BattleSnake& before,
             const v1::BattleSnake& snake, Scene& scene) {
  const bool is_alive = snake.cause() == v1::DEATH_CAUSE_UNSPECIFIED;
  scene.seat_colors.push_back(bot.looks().color());
  scene.facts.push_back(
      {absl::StrCat("seat ", seat),
       absl::StrFormat("%4s %4d  %s",
                       is_alive ? absl::StrCat(snake.health()) : "out",
                       snake.body_size(), bot.spec().name()),
       InkOfSeat(seat)});
  if (snake.cause() == before.cause()) return;
  scene.crashes.push_back({before.body(0).x(), before.body(0).y()});
  absl::StrAppend(&scene.message, "Seat ", seat,
                  " is out: ", client::CauseName(snake.cause()), ".\n");
}

void AddResult(const std::vector<v1::SeatEnding>& endings, Scene& scene) {
  std::vector<size_t> winners;
  for (size_t seat = 0; seat < endings.size(); ++seat) {
    if (endings[seat].place() == 1) winners.push_back(seat);
  }
  scene.badge = winners.size() > 1 ? "DRAW" : "END";
  if (winners.empty())
    scene.message += "The replay ends before its battle does.";
  if (winners.size() == 1 && endings.size() > 1) {
    scene.badge = absl::StrCat("SEAT ", winners[0], " WINS");
    scene.badge_ink = InkOfSeat(winners[0]);
  }
}

}  // namespace

Scene BattleScene(const v1::BattleReplay& replay,
                  const client::BattleTrace& trace, size_t shown,
                  const Pace& pace) {
  const v1::BattlePosition& position = trace.positions[shown];
  v1::BattleTurn turn;
  *turn.mutable_position() = position;
  Scene scene = {
      .board = client::Board(replay.rules(), turn),
      .subtitle = absl::StrCat(replay.changes().empty()
                                   ? absl::StrCat("seed ", replay.seed(), ", ")
                                   : "",
                               DescribeRules(replay.rules())),
      .facts = {{"", "health length", Ink::kFaint}}};
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    AddSeat(seat, replay.seats(seat).bot(),
            trace.positions[shown - (shown > 0)].snakes(seat),
            position.snakes(seat), scene);
  }
  for (const v1::MoveNote& note : replay.notes()) {
    if (note.turn() != position.turn() || note.text().empty()) continue;
    absl::StrAppend(&scene.message, "Seat ", note.seat(), ", in ",
                    note.micros() / 1000, " ms: ", OneLine(note.text()), "\n");
  }
  const bool is_whole = !trace.endings.empty();
  const std::string last = Grouped(uint64_t{trace.positions.back().turn()});
  scene.facts.push_back({"turn", Grouped(uint64_t{position.turn()}) +
                                     (is_whole ? " of " + last : "")});
  scene.facts.push_back({"speed", pace.Describe()});
  if (is_whole && shown + 1 == trace.positions.size()) {
    AddResult(trace.endings, scene);
  } else if (!pace.is_running()) {
    scene.badge = "PAUSED";
  }
  return scene;
}

}  // namespace snakepit::cli::terminal

#include "client/cli/views/battle_view.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"

namespace snakepit::cli::terminal {
namespace {

class BattleView final : public View {
 public:
  BattleView(std::string title, v1::BattleReplay replay,
             client::BattleTrace trace, uint32_t first_turn, const Pace& pace)
      : View(pace),
        title_(std::move(title)),
        replay_(std::move(replay)),
        trace_(std::move(trace)),
        shown_(first_turn - trace_.positions.front().turn()) {}

  absl::Status Press(Key key, const std::stop_token& /*stop*/) override {
    if (key >= '0' && key <= '9') shown_ = last() * (key - '0') / 10;
    if (key == 'r') shown_ = 0;
    if (key == 'e') shown_ = last();
    if (key == ',' || key == kLeftArrow || key == kRightArrow) {
      pace().set_state(Pace::State::kPaused);
      shown_ = key == kRightArrow ? std::min(shown_ + 1, last())
                                  : std::max<size_t>(shown_, 1) - 1;
    }
    return absl::OkStatus();
  }

  bool CanAdvance() const override { return shown_ < last(); }

  absl::Status Advance(uint64_t steps,
                       const std::stop_token& /*stop*/) override {
    shown_ = std::min(shown_ + steps, last());
    return absl::OkStatus();
  }

  absl::Status Refresh() override { return absl::OkStatus(); }

  Scene Describe() const override {
    v1::BattleTurn turn;
    *turn.mutable_position() = trace_.positions[shown_];
    Scene scene = {.board = client::Board(replay_.rules(), turn),
                   .title = title_,
                   .subtitle = absl::StrCat("seed ", replay_.seed(), ", ",
                                            DescribeRules(replay_.rules()))};
    for (int seat = 0; seat < replay_.seats_size(); ++seat)
      AddSeat(seat, scene);
    scene.facts.push_back(
        {"turn",
         absl::StrCat(Grouped(uint64_t{turn.position().turn()}), " of ",
                      Grouped(uint64_t{trace_.positions.back().turn()}))});
    scene.facts.push_back({"speed", pace().Describe()});
    if (!CanAdvance()) {
      AddResult(scene);
    } else if (!pace().is_running()) {
      scene.badge = "PAUSED";
    }
    scene.keys = PaceKeys(pace());
    scene.keys.insert(scene.keys.end(),
                      {{",", "back"}, {"0-9", "jump"}, {"e", "end"}});
    return scene;
  }

 private:
  size_t last() const { return trace_.positions.size() - 1; }

  void AddSeat(int seat, Scene& scene) const {
    const v1::BattlePosition& position = trace_.positions[shown_];
    const v1::BattleSnake& snake = position.snakes(seat);
    const v1::BattleBot& bot = replay_.seats(seat).bot();
    const bool is_alive = snake.cause() == v1::DEATH_CAUSE_UNSPECIFIED;
    scene.seat_colors.push_back(bot.looks().color());
    if (seat == 0) scene.facts.push_back({"", "health length", Ink::kFaint});
    scene.facts.push_back(
        {absl::StrCat("seat ", seat),
         absl::StrFormat("%4s %4d  %s",
                         is_alive ? absl::StrCat(snake.health()) : "out",
                         snake.body_size(), bot.spec().name()),
         InkOfSeat(seat)});
    if (is_alive || trace_.endings[seat].turn() + 1 != position.turn()) return;
    const v1::Point& head = trace_.positions[shown_ - 1].snakes(seat).body(0);
    scene.crashes.push_back({head.x(), head.y()});
    absl::StrAppend(&scene.message, "Seat ", seat,
                    " is out: ", client::CauseName(snake.cause()), ".\n");
  }

  void AddResult(Scene& scene) const {
    std::vector<int> winners;
    for (int seat = 0; seat < replay_.seats_size(); ++seat) {
      if (trace_.endings[seat].place() == 1) winners.push_back(seat);
    }
    scene.badge = winners.size() > 1 ? "DRAW" : "END";
    if (winners.empty())
      scene.message += "The replay ends before its battle does.";
    if (winners.size() == 1 && replay_.seats_size() > 1) {
      scene.badge = absl::StrCat("SEAT ", winners[0], " WINS");
      scene.badge_ink = InkOfSeat(winners[0]);
    }
  }

  const std::string title_;
  const v1::BattleReplay replay_;
  const client::BattleTrace trace_;
  // An index into the trace's positions.
  size_t shown_;
};

}  // namespace

std::unique_ptr<View> MakeBattleView(std::string title, v1::BattleReplay replay,
                                     client::BattleTrace trace,
                                     uint32_t first_turn, const Pace& pace) {
  return std::make_unique<BattleView>(std::move(title), std::move(replay),
                                      std::move(trace), first_turn, pace);
}

}  // namespace snakepit::cli::terminal

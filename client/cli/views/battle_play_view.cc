// The view of `play --against`: a battle, with a person in seat 0.

#include <chrono>
#include <memory>
#include <utility>

#include "client/cli/terminal/battle_scene.h"
#include "client/cli/views/persons_battle.h"
#include "client/cli/views/steering_queue.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

class BattlePlayView final : public View {
 public:
  BattlePlayView(PersonsBattle& battle, const Pace& first_pace)
      : View(first_pace), battle_(battle) {
    pace().set_for_person(true);
    AwaitPerson();
  }

  absl::Status Press(Key key, const std::stop_token& stop) override {
    if (const auto direction = DirectionOf(key)) return Steer(*direction, stop);
    if (key == kOutOfSight) AwaitPerson();
    if ((key != 'r' && key != 'n') || !CanRestart()) return absl::OkStatus();
    RETURN_IF_ERROR(battle_.Start(battle_.replay().seed() + (key == 'n')));
    shown_ = 0;
    is_move_unseen_ = false;
    AwaitPerson();
    return absl::OkStatus();
  }

  bool CanAdvance() const override {
    return battle_.awaits_person() || is_behind();
  }

  absl::Status Advance(uint64_t /*steps*/,
                       const std::stop_token& /*stop*/) override {
    if (is_behind()) {
      ++shown_;
      return absl::OkStatus();
    }
    battle_.Move(directions_.Take(Heading()));
    is_move_unseen_ = true;
    return CatchUp(std::chrono::seconds(1));
  }

  absl::Status Refresh() override { return CatchUp({}); }

  Scene Describe() const override {
    Scene scene =
        BattleScene(battle_.replay(), battle_.trace(), shown_, pace());
    scene.title = "Snakepit";
    if (battle_.awaits_person() && pace().state() == Pace::State::kWaiting) {
      scene.badge = "READY";
      scene.message +=
          "You are seat 0. Press an arrow key, or W, A, S or D, to go.";
    }
    if (is_move_unseen_) scene.message += "Waiting for the others.";
    scene.keys = {
        {"arrows", "steer"}, PaceKeys(pace()).front(), {"+ -", "speed"}};
    if (CanRestart())
      scene.keys.insert(scene.keys.end(), {{"r", "again"}, {"n", "new game"}});
    return scene;
  }

 private:
  bool is_behind() const {
    return shown_ + 1 < battle_.trace().positions.size();
  }
  // Not while the person is steering, lest a slip throw the game away.
  bool CanRestart() const {
    return !battle_.trace().endings.empty() || !pace().is_running();
  }

  absl::Status CatchUp(std::chrono::milliseconds patience) {
    RETURN_IF_ERROR(battle_.CatchUp(patience));
    if (is_behind() && std::exchange(is_move_unseen_, false)) ++shown_;
    return absl::OkStatus();
  }

  client::Direction Heading() const {
    v1::BattleTurn turn;
    *turn.mutable_position() = battle_.trace().positions[shown_];
    const client::Board board(battle_.replay().rules(), turn);
    // A snake that lies on one cell may set out in any direction.
    return board.head() == board.body().back() ? first_direction_
                                               : board.heading();
  }

  void AwaitPerson() {
    directions_.Clear();
    if (pace().is_running()) pace().set_state(Pace::State::kWaiting);
  }

  absl::Status Steer(client::Direction direction, const std::stop_token& stop) {
    const bool is_paused = pace().state() == Pace::State::kPaused;
    if (!pace().is_running()) first_direction_ = direction;
    if (is_paused) directions_.Clear();
    if (!directions_.Add(direction, Heading())) return absl::OkStatus();
    if (is_paused) return CanAdvance() ? Advance(1, stop) : absl::OkStatus();
    pace().set_state(Pace::State::kRunning);
    return absl::OkStatus();
  }

  PersonsBattle& battle_;
  size_t shown_ = 0;
  bool is_move_unseen_ = false;
  SteeringQueue directions_;
  client::Direction first_direction_ = client::Direction::kUp;
};

}  // namespace

std::unique_ptr<View> MakeBattlePlayView(PersonsBattle& battle,
                                         const Pace& pace) {
  return std::make_unique<BattlePlayView>(battle, pace);
}

}  // namespace snakepit::cli::terminal

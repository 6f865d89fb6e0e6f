// The views of `watch` for a whole game, solo or battle, played forward and
// back.

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "client/cli/base/text.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/terminal/battle_scene.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

// Moves through a game whose steps count from 0 to `last`.
class ReplayView : public View {
 public:
  ReplayView(std::string title, uint64_t last, const Pace& pace)
      : View(pace), title_(std::move(title)), last_(last) {}

  absl::Status Seek(uint64_t step) {
    RETURN_IF_ERROR(GoTo(std::min(step, last_)));
    shown_ = std::min(step, last_);
    return absl::OkStatus();
  }

  absl::Status Press(Key key, const std::stop_token& /*stop*/) final {
    if (key >= '0' && key <= '9') return Seek(last_ * (key - '0') / 10);
    if (key == 'r') return Seek(0);
    if (key == 'e') return Seek(last_);
    if (key != ',' && key != kLeftArrow && key != kRightArrow)
      return absl::OkStatus();
    pace().set_state(Pace::State::kPaused);
    return Seek(key == kRightArrow ? shown_ + 1
                                   : std::max<uint64_t>(shown_, 1) - 1);
  }

  bool CanAdvance() const final { return shown_ < last_; }
  absl::Status Advance(uint64_t steps, const std::stop_token& /*stop*/) final {
    return Seek(shown_ + steps);
  }

  Scene Describe() const final {
    Scene scene = DescribeStep();
    scene.title = title_;
    scene.keys = PaceKeys(pace());
    scene.keys.insert(scene.keys.end(),
                      {{",", "back"}, {"0-9", "jump"}, {"e", "end"}});
    return scene;
  }

 protected:
  uint64_t shown() const { return shown_; }
  uint64_t last() const { return last_; }

 private:
  // Prepares to show `step`, after shown().
  virtual absl::Status GoTo(uint64_t /*step*/) { return absl::OkStatus(); }
  virtual Scene DescribeStep() const = 0;

  const std::string title_;
  const uint64_t last_;
  uint64_t shown_ = 0;
};

class SoloReplayView final : public ReplayView {
 public:
  SoloReplayView(const client::Client& client, const std::string& path,
                 client::Replay replay, const Pace& pace)
      : ReplayView(std::filesystem::path(path).filename(),
                   replay.moves.moves().size(), pace),
        replay_(std::move(replay)),
        game_(client) {}

  absl::Status Refresh() override { return game_.KeepAlive(); }

 private:
  absl::Status GoTo(uint64_t step) override {
    // Only the whole replay tells of a forfeit.
    if (step == last()) return game_.Load(replay_);
    // A session would ask the rival's bot, which may no longer play as it did.
    const bool is_alone = game_.session().state().position().snakes_size() == 1;
    if (is_alone && step > shown() && step - shown() <= kMostMovesInACall)
      return game_.Move(replay_.moves.moves().substr(shown(), step - shown()));
    return game_.Load(FirstSteps(replay_, step));
  }

  Scene DescribeStep() const override {
    Scene scene = SceneOf("", game_.session(), game_.board(), pace());
    scene.facts.push_back({"ends at", Grouped(last())});
    if (!CanAdvance() && !game_.is_over()) {
      scene.badge = "END";
      scene.message = "The replay ends before its game does.";
    }
    return scene;
  }

  static constexpr uint64_t kMostMovesInACall = uint64_t{1} << 20;

  const client::Replay replay_;
  SessionGame game_;
};

class BattleReplayView final : public ReplayView {
 public:
  BattleReplayView(std::string title, v1::BattleReplay replay,
                   client::BattleTrace trace, const Pace& pace)
      : ReplayView(std::move(title), trace.positions.size() - 1, pace),
        replay_(std::move(replay)),
        trace_(std::move(trace)) {}

 private:
  Scene DescribeStep() const override {
    return BattleScene(replay_, trace_, shown(), pace());
  }

  const v1::BattleReplay replay_;
  const client::BattleTrace trace_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<View>> OpenReplayView(
    const client::Client& client, const std::string& path,
    client::Replay replay, uint64_t first_step, const Pace& pace) {
  auto view =
      std::make_unique<SoloReplayView>(client, path, std::move(replay), pace);
  const absl::Status verdict = view->Seek(UINT64_MAX);
  if (!verdict.ok()) return BlameReplayFile(path, verdict);
  RETURN_IF_ERROR(view->Seek(first_step));
  return view;
}

std::unique_ptr<View> MakeBattleView(std::string title, v1::BattleReplay replay,
                                     client::BattleTrace trace,
                                     uint32_t first_turn, const Pace& pace) {
  const uint32_t first_step = first_turn - trace.positions.front().turn();
  auto view = std::make_unique<BattleReplayView>(
      std::move(title), std::move(replay), std::move(trace), pace);
  view->Seek(first_step).IgnoreError();  // It asks no server.
  return view;
}

}  // namespace snakepit::cli::terminal

#include "client/cli/views/replay_view.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/views/session_game.h"
#include "server/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

class ReplayView final : public View {
 public:
  ReplayView(const client::Client& client, const std::string& path,
             client::Replay replay, const Pace& pace)
      : View(pace),
        name_(std::filesystem::path(path).filename()),
        replay_(std::move(replay)),
        game_(client) {}

  uint64_t last_step() const { return replay_.moves.moves().size(); }

  // Has the server play the replay from its start.
  absl::Status Seek(uint64_t step) {
    // Only the whole replay tells of a forfeit.
    if (step >= last_step()) return game_.Load(replay_);
    return game_.Load(FirstSteps(replay_, step));
  }

  absl::Status Press(Key key, const std::stop_token& stop) override {
    if (key >= '0' && key <= '9') return Seek(last_step() * (key - '0') / 10);
    if (key == 'r') return Seek(0);
    if (key == 'e') return Seek(last_step());
    if (key != ',' && key != kLeftArrow && key != kRightArrow)
      return absl::OkStatus();
    pace().set_state(Pace::State::kPaused);
    if (key == kRightArrow)
      return CanAdvance() ? Advance(1, stop) : absl::OkStatus();
    return Seek(std::max<uint64_t>(game_.step(), 1) - 1);
  }

  bool CanAdvance() const override { return game_.step() < last_step(); }

  absl::Status Advance(uint64_t steps,
                       const std::stop_token& /*stop*/) override {
    const uint64_t target = game_.step() + steps;
    // A session would ask the rival's bot, which may no longer play as it did.
    const bool has_rival = game_.session().state().position().snakes_size() > 1;
    if (has_rival || target >= last_step()) return Seek(target);
    return game_.Move(replay_.moves.moves().substr(game_.step(), steps));
  }

  absl::Status Refresh() override { return game_.KeepAlive(); }

  Scene Describe() const override {
    Scene scene = SceneOf(name_, game_.session(), game_.board(), pace());
    scene.facts.push_back({"ends at", Grouped(last_step())});
    if (!CanAdvance() && !game_.is_over()) {
      scene.badge = "END";
      scene.message = "The replay ends before its game does.";
    }
    scene.keys = PaceKeys(pace());
    scene.keys.insert(scene.keys.end(),
                      {{",", "back"}, {"0-9", "jump"}, {"e", "end"}});
    return scene;
  }

 private:
  const std::string name_;
  const client::Replay replay_;
  SessionGame game_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<View>> OpenReplayView(
    const client::Client& client, const std::string& path,
    client::Replay replay, uint64_t first_step, const Pace& pace) {
  auto view =
      std::make_unique<ReplayView>(client, path, std::move(replay), pace);
  const absl::Status verdict = view->Seek(view->last_step());
  if (!verdict.ok()) return BlameReplayFile(path, verdict);
  RETURN_IF_ERROR(view->Seek(first_step));
  return view;
}

}  // namespace snakepit::cli::terminal

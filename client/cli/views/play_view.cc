// The view of `play`: a person's game, with a built-in bot to help.

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/views/steering_queue.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

bool IsRefusal(const absl::Status& status) {
  return absl::IsFailedPrecondition(status) || absl::IsInvalidArgument(status);
}

class PlayView final : public SessionView {
 public:
  PlayView(SessionGame& game, v1::BotSpec helper, const Pace& first_pace,
           bool is_shared)
      : SessionView(game, first_pace, is_shared), helper_(std::move(helper)) {
    pace().set_for_person(true);
    AwaitPerson();
  }

  absl::Status Press(Key key, const std::stop_token& stop) override {
    if (const auto direction = DirectionOf(key)) return Steer(*direction, stop);
    if (key == kOutOfSight && !bot_drives()) AwaitPerson();
    if (key == 'b') bot_drives() ? TakeBack() : HandOver();
    if (key == 'h') {
      shows_hints_ = !shows_hints_;
      notice_.clear();
    }
    return SessionView::Press(key, stop);
  }

  absl::Status Advance(uint64_t steps, const std::stop_token& stop) override {
    hint_.reset();
    notice_.clear();
    if (!bot_drives())
      return game_.Move({Letter(directions_.Take(game_.board().heading()))});
    absl::Status status = game_.RunBot(helper_, steps, stop);
    if (!IsRefusal(status)) return status;
    TakeBack();
    notice_ = absl::StrCat("The bot cannot take over: ", status.message());
    return absl::OkStatus();
  }

  absl::Status Refresh() override {
    if (!wants_hint() || hint_.has_value()) return game_.KeepAlive();
    absl::StatusOr<v1::SuggestMoveResponse> hint = game_.Ask(helper_);
    if (hint.ok()) hint_ = *hint;
    if (!IsRefusal(hint.status())) return hint.status();
    shows_hints_ = false;
    notice_ = absl::StrCat("No hint: ", hint.status().message());
    return absl::OkStatus();
  }

  Scene Describe() const override {
    Scene scene = SceneOf("Snakepit", game_.session(), game_.board(), pace());
    scene.facts.insert(
        scene.facts.begin(),
        {"player", bot_drives() ? helper_.name() : "you", Ink::kPlayer});
    if (bot_drives()) ShowIntent(game_.intent(), scene);
    if (wants_hint() && hint_.has_value()) ShowHint(*hint_, scene);
    if (game_.is_over()) {
      absl::StrAppend(&scene.message, "\n", notice_);
    } else {
      if (pace().state() == Pace::State::kWaiting) scene.badge = "READY";
      scene.message = notice_.empty() ? Advice() : notice_;
    }
    scene.keys = Keys();
    AddHelp(scene);
    return scene;
  }

 private:
  bool bot_drives() const { return persons_pace_.has_value(); }
  bool wants_hint() const {
    return shows_hints_ && !bot_drives() && !game_.is_over();
  }
  // Not while the person is steering a moving snake, so that a slip of the
  // finger cannot throw the game away.
  bool CanRestart() const override {
    return bot_drives() || game_.is_over() || !pace().is_running();
  }

  void AwaitPerson() {
    directions_.Clear();
    if (pace().is_running()) pace().set_state(Pace::State::kWaiting);
  }

  absl::Status Steer(client::Direction direction, const std::stop_token& stop) {
    if (game_.is_over()) return absl::OkStatus();
    if (bot_drives()) TakeBack();
    if (pace().state() == Pace::State::kPaused) directions_.Clear();
    if (!directions_.Add(direction, game_.board().heading()))
      return absl::OkStatus();
    if (pace().state() == Pace::State::kPaused) return Advance(1, stop);
    pace().set_state(Pace::State::kRunning);
    return absl::OkStatus();
  }

  void HandOver() {
    if (game_.is_over()) return;
    persons_pace_ = pace();
    pace().set_for_person(false);
    if (pace().state() == Pace::State::kWaiting)
      pace().set_state(Pace::State::kRunning);
  }

  // Gives the game back to the person, at their own speed, however fast the bot
  // was going.
  void TakeBack() {
    persons_pace_->set_state(pace().state());
    pace() = *std::exchange(persons_pace_, std::nullopt);
    AwaitPerson();
  }

  void OnRestart() override {
    if (bot_drives()) TakeBack();
    AwaitPerson();
    hint_.reset();
  }

  static void ShowHint(const v1::SuggestMoveResponse& hint, Scene& scene) {
    const std::string way = absl::AsciiStrToLower(
        absl::StripPrefix(v1::Direction_Name(hint.direction()), "DIRECTION_"));
    scene.intent = {hint.reason(), hint.route()};
    scene.facts.push_back(
        {"hint", absl::StrCat(way, " (", ReasonName(hint.reason()), ")"),
         InkOf(hint.reason())});
  }

  std::string Advice() const {
    if (bot_drives() || pace().is_running()) return "";
    return pace().state() == Pace::State::kWaiting
               ? "Press an arrow key, or W, A, S or D, to go."
               : "While paused, each arrow key plays one step.";
  }

  std::vector<KeyHelp> Keys() const {
    std::vector<KeyHelp> keys;
    if (bot_drives() && !game_.is_over()) {
      keys = PaceKeys(pace());
      keys.push_back({"b", "take back"});
    } else if (!game_.is_over()) {
      keys = {{"arrows", "steer"},
              PaceKeys(pace()).front(),
              {"+ -", "speed"},
              {"h", "hints"},
              {"b", "bot plays"}};
    }
    return keys;
  }

  const v1::BotSpec helper_;
  SteeringQueue directions_;
  // Put aside while the bot drives.
  std::optional<Pace> persons_pace_;
  bool shows_hints_ = false;
  // For the position on the board.
  std::optional<v1::SuggestMoveResponse> hint_;
};

}  // namespace

std::unique_ptr<View> MakePlayView(SessionGame& game, v1::BotSpec helper,
                                   Pace pace, bool is_shared) {
  return std::make_unique<PlayView>(game, std::move(helper), pace, is_shared);
}

}  // namespace snakepit::cli::terminal

#include "client/cli/terminal/scene.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"
#include "client/cli/output/summary_table.h"

namespace snakepit::cli::terminal {
namespace {

std::string CauseOfLoss(const client::Board& board) {
  switch (board.outcome()) {
    case v1::OUTCOME_HIT_WALL:
      return "The snake hit a wall.";
    case v1::OUTCOME_HIT_SELF:
      return "The snake ran into itself.";
    case v1::OUTCOME_HIT_RIVAL:
      return "The snake ran into its rival.";
    case v1::OUTCOME_STARVED:
      return absl::StrCat("The snake starved, after ",
                          Grouped(board.starve_steps()),
                          " steps without an apple.");
    case v1::OUTCOME_STEP_LIMIT:
      return "The game reached its step limit.";
    case v1::OUTCOME_TIMEOUT:
      return "The bot did not answer in time.";
    case v1::OUTCOME_BOT_ERROR:
      return "The bot failed.";
    default:
      return "The game has ended.";
  }
}

}  // namespace

Scene SceneOf(std::string title, const v1::Session& session,
              client::Board board, const Pace& pace) {
  const v1::GameState& state = session.state();
  const uint64_t length = board.body().size();
  const uint64_t apples =
      state.score().apples() + length - state.position().snakes(0).body_size();
  const uint64_t open_cells =
      board.width() * board.height() - board.walls().size();
  Scene scene = {.board = std::move(board), .title = std::move(title)};
  if (session.has_seed())
    scene.subtitle = absl::StrCat("seed ", session.seed(), ", ");
  scene.subtitle += DescribeRules(session.rules());
  scene.facts = {
      {"apples", Grouped(apples), Ink::kStrong},
      {"length", absl::StrCat(Grouped(length), " of ", Grouped(open_cells))},
      {"step", Grouped(scene.board.step())},
      {"speed", pace.Describe()}};
  if (scene.board.outcome() == v1::OUTCOME_FILLED) {
    scene.badge = "FILLED";
    scene.badge_ink = Ink::kPlayer;
    scene.message = "The snake fills the board.";
  } else if (scene.board.is_over()) {
    scene.badge = "GAME OVER";
    scene.badge_ink = Ink::kFailure;
    scene.message = CauseOfLoss(scene.board);
  } else if (pace.state() == Pace::State::kPaused) {
    scene.badge = "PAUSED";
  }
  return scene;
}

void ShowIntent(const Intent& intent, Scene& scene) {
  scene.intent = intent;
  if (intent.reason != v1::REASON_UNSPECIFIED) {
    scene.facts.push_back(
        {"reason", ReasonName(intent.reason), InkOf(intent.reason)});
  }
}

std::string ReasonName(v1::Reason reason) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Reason_Name(reason), "REASON_"));
}

Ink InkOf(v1::Reason reason) {
  return reason == v1::REASON_STALL || reason == v1::REASON_VETO ? Ink::kCaution
                                                                 : Ink::kRoute;
}

std::vector<KeyHelp> PaceKeys(const Pace& pace) {
  return {{"space", pace.is_running() ? "pause" : "go on"},
          {".", "step"},
          {"+ -", "speed"},
          {"t", "turbo"}};
}

}  // namespace snakepit::cli::terminal

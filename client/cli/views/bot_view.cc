#include "client/cli/views/bot_view.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

// Of a traceback, the line that names the error.
std::string LastLine(absl::string_view text) {
  const std::vector<std::string> all =
      absl::StrSplit(text, '\n', absl::SkipWhitespace());
  return all.empty() ? "" : all.back();
}

}  // namespace

void BotView::OnRestart() {
  own_bot_.reset();
  failure_ = absl::OkStatus();
}

absl::Status BotView::Advance(uint64_t steps, const std::stop_token& stop) {
  notice_.clear();
  if (contestant_.custom.has_value()) return AdvanceOwnBot(steps, stop);
  return game_.RunBot(contestant_.built_in, steps, stop);
}

absl::Status BotView::AdvanceOwnBot(uint64_t steps,
                                    const std::stop_token& stop) {
  if (own_bot_ == nullptr) {
    own_bot_ = contestant_.custom->make();
    const absl::Status started = own_bot_->OnGameStart(
        game_.board(), {.bot_seed = game_.session().bot_seed()});
    if (!started.ok()) return Forfeit(started);
  }
  const uint64_t last_step = game_.step() + steps;
  while (game_.step() < last_step && !game_.is_over() &&
         !stop.stop_requested()) {
    // One call carries all the moves whose results the board can foresee.
    client::Board board = game_.board();
    std::string moves;
    absl::StatusOr<client::Direction> move;
    do {
      move = own_bot_->Move(board);
      if (move.ok()) moves.push_back(Letter(*move));
    } while (move.ok() && board.Foresee(*move) && board.step() < last_step &&
             !stop.stop_requested());
    if (!moves.empty()) {
      RETURN_IF_ERROR(game_.Move(moves));
    }
    if (!move.ok()) return Forfeit(move.status());
  }
  if (game_.is_over()) own_bot_->OnGameOver(game_.board());
  return absl::OkStatus();
}

absl::Status BotView::Forfeit(const absl::Status& failure) {
  if (absl::IsFailedPrecondition(failure) || absl::IsCancelled(failure))
    return failure;
  failure_ = failure;
  game_.Forfeit(absl::IsDeadlineExceeded(failure) ? v1::OUTCOME_TIMEOUT
                                                  : v1::OUTCOME_BOT_ERROR);
  own_bot_->OnGameOver(game_.board());
  return absl::OkStatus();
}

Scene BotView::Describe() const {
  Scene scene =
      SceneOf(contestant_.name, game_.session(), game_.board(), pace());
  ShowIntent(game_.intent(), scene);
  absl::StrAppend(&scene.message, "\n",
                  notice_.empty() ? LastLine(failure_.message()) : notice_);
  if (!game_.is_over()) scene.keys = PaceKeys(pace());
  AddHelp(scene);
  return scene;
}

}  // namespace snakepit::cli::terminal

#include "client/cpp/open_games.h"

#include <chrono>
#include <string>
#include <utility>

#include "client/cpp/base/text.h"
#include "client/cpp/thinking.h"

namespace snakepit::client {
namespace {

v1::Outcome OutcomeOf(const absl::Status& failure) {
  return absl::IsDeadlineExceeded(failure) ? v1::OUTCOME_TIMEOUT
                                           : v1::OUTCOME_BOT_ERROR;
}

// The server refuses a shout that is too long, or is not UTF-8.
std::string FitShout(const std::string& shout) {
  constexpr size_t kMaxBytes = 1024;
  // A character has at most four bytes, and Printable makes at most eight of
  // it.
  for (const size_t characters : {kMaxBytes, kMaxBytes / 4}) {
    std::string text = Printable(FirstCharacters(shout, characters));
    if (text.size() <= kMaxBytes) return text;
  }
  return Printable(FirstCharacters(shout, kMaxBytes / 8));
}

}  // namespace

bool OpenSoloGame::IsLast(const Turn& turn) {
  return (turn.has_start() ? turn.start().score() : turn.delta().score())
             .outcome() != v1::OUTCOME_IN_PROGRESS;
}

void OpenSoloGame::Address(const Turn& turn, Answer& answer) {
  answer.set_bot(turn.bot());
  answer.set_game(turn.game());
}

absl::Status OpenSoloGame::Follow(const Rules& rules, const Turn& turn) {
  if (turn.has_start()) {
    board_.emplace(rules, turn.start(), turn.game());
    if (!board_->is_over())
      start_status_ =
          StartSafely(*bot_, *board_, {.bot_seed = turn.bot_seed()});
  } else if (!board_.has_value()) {
    return absl::DataLossError("a turn came for no open game");
  } else if (absl::Status status = board_->Apply(turn.delta()); !status.ok()) {
    return status;
  }
  if (board_->is_over()) bot_->OnGameOver(*board_);
  return absl::OkStatus();
}

absl::Status OpenSoloGame::Decide(const std::stop_token& stop, MoveTimes& times,
                                  Answer& answer) {
  absl::Status status = start_status_;
  if (status.ok()) {
    status =
        ThinkAhead(settings_, *bot_, *board_, stop, *answer.mutable_moves(),
                   !std::exchange(has_decided_, true),
                   settings_.time_moves ? &times : nullptr);
  }
  for (const auto& [name, value] : bot_->Counters()) {
    v1::Counter* const counter = answer.add_counters();
    counter->set_name(name);
    counter->set_value(value);
  }
  if (!status.ok()) answer.set_forfeit(OutcomeOf(status));
  return status;
}

void OpenBattle::Address(const Turn& turn, Answer& answer) {
  answer.set_game(turn.game());
  answer.set_seat(turn.seat());
  answer.set_turn(turn.position().turn());
}

absl::Status OpenBattle::Follow(const Rules& rules, const Turn& turn) {
  const bool is_first = !board_.has_value();
  board_.emplace(rules, turn);
  bot_->OnBattleTurn(turn);
  if (is_first)
    start_status_ = StartSafely(
        *bot_, *board_, {.bot_seed = turn.bot_seed(), .battle_rules = rules});
  if (turn.is_over()) bot_->OnGameOver(*board_);
  return absl::OkStatus();
}

absl::Status OpenBattle::Decide(const std::stop_token& /*stop*/,
                                MoveTimes& /*times*/, Answer& answer) {
  using Clock = std::chrono::steady_clock;
  const bool is_first = !std::exchange(has_decided_, true);
  if (is_first && !start_status_.ok()) {
    answer.set_failure(OutcomeOf(start_status_));
    return start_status_;
  }
  const Clock::time_point asked = Clock::now();
  const absl::StatusOr<Direction> move =
      AskInTime(settings_, *bot_, *board_, is_first);
  answer.set_latency_micros(
      std::chrono::ceil<std::chrono::microseconds>(Clock::now() - asked)
          .count());
  if (move.ok()) {
    answer.set_move(
        static_cast<v1::Direction>(v1::DIRECTION_UP + static_cast<int>(*move)));
    answer.set_shout(FitShout(bot_->Shout()));
  } else {
    answer.set_failure(OutcomeOf(move.status()));
  }
  return move.status();
}

}  // namespace snakepit::client

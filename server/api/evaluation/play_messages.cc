#include "server/api/evaluation/play_messages.h"

#include <utility>
#include <vector>

#include "server/api/convert/game.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

constexpr size_t kMaxErrorBytes = 1024;

}  // namespace

absl::StatusOr<CustomRun::Answer> ReadAnswer(
    const v1::Answer& message, std::set<std::string>& counter_names) {
  CustomRun::Answer answer;
  ASSIGN_OR_RETURN(answer.counters,
                   ReadCounters(message.counters(), counter_names));
  if (message.forfeit() == v1::OUTCOME_TIMEOUT ||
      message.forfeit() == v1::OUTCOME_BOT_ERROR) {
    RETURN_IF_ERROR(CheckRange("the length of answers.error",
                               message.error().size(), 0, kMaxErrorBytes));
    answer.forfeit = message.forfeit() == v1::OUTCOME_TIMEOUT
                         ? Outcome::kTimeout
                         : Outcome::kBotError;
    answer.error = message.error();
  } else if (message.forfeit() != v1::OUTCOME_UNSPECIFIED) {
    return absl::InvalidArgumentError(
        "answers.forfeit must be OUTCOME_TIMEOUT or OUTCOME_BOT_ERROR");
  }
  absl::StatusOr<std::vector<Direction>> moves =
      ReadMoves(message.moves(), "moves");
  if (moves.ok()) answer.moves.swap(*moves);
  if (answer.moves.empty() && !answer.forfeit.has_value()) {
    answer.forfeit = Outcome::kBotError;
    answer.error = moves.ok() ? "the answer has no move"
                              : std::string(moves.status().message());
  }
  return answer;
}

size_t WriteTurn(CustomRun::Turn turn, v1::Turn* message) {
  message->set_bot(turn.id.player);
  message->set_game(turn.id.game);
  if (turn.is_first) {
    Write(turn.game, message->mutable_start());
    message->set_bot_seed(turn.bot_seed);
  } else {
    WriteDelta(turn.apples_before, std::move(turn.moves), turn.game,
               message->mutable_delta());
  }
  return message->ByteSizeLong();
}

}  // namespace snakepit

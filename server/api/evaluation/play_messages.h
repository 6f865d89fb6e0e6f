// Converts the turns and answers of a custom solo bot.

#ifndef SNAKEPIT_SERVER_API_EVALUATION_PLAY_MESSAGES_H_
#define SNAKEPIT_SERVER_API_EVALUATION_PLAY_MESSAGES_H_

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "server/solo/runs/custom_run.h"
#include "snakepit/v1/evaluation.pb.h"

namespace snakepit {

// Unreadable moves are the bot's fault, and lose only their game. Other faults
// are the client's, and give an error. `counter_names` is as in ReadCounters.
absl::StatusOr<CustomRun::Answer> ReadAnswer(
    const v1::Answer& message, std::set<std::string>& counter_names);

// Returns the bytes that it takes.
size_t WriteTurn(CustomRun::Turn turn, v1::Turn* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_EVALUATION_PLAY_MESSAGES_H_

// Converts between the messages of results.proto and the evaluator's types.

#ifndef SNAKEPIT_SERVER_API_CONVERT_RESULTS_H_
#define SNAKEPIT_SERVER_API_CONVERT_RESULTS_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/mistake.h"
#include "server/common/seeds.h"
#include "server/runtime/limits.h"
#include "server/solo/play/match.h"
#include "server/solo/runs/game_result.h"
#include "server/stats/tally.h"
#include "snakepit/v1/analysis.pb.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit {

// Returns the seeds, which are 1 to 100 if the message is empty. Refuses more
// than --max-games of them.
absl::StatusOr<Seeds> ReadSeeds(const v1::Seeds& message, const Limits& limits);

// Returns the counters, and adds their names to `names`, which holds those that
// the bot has used so far. Refuses a malformed name, or too many of them.
absl::StatusOr<std::vector<Counter>> ReadCounters(
    const google::protobuf::RepeatedPtrField<v1::Counter>& list,
    std::set<std::string>& names);

void Write(Interval interval, v1::Interval* message);
void Write(const Distribution& values, v1::Distribution* message);

// Writes every field but the bot.
void WriteRun(const Setup& setup, const Seeds& seeds, v1::Run* message);

// Writes every field but the moves, which may need several messages.
void Write(const GameResult& result, v1::GameResult* message);

// The summary is marked partial if `tally` has fewer than `planned_games`.
void WriteSummary(const Tally& tally, uint64_t planned_games,
                  v1::Summary* message);

// `when` is as for Explain.
void Write(const Mistake& mistake, const char* when, v1::Mistake* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_RESULTS_H_

// Converts between the engine's types and the messages of a run of battles: its
// request, its results and its summary.

#ifndef SNAKEPIT_SERVER_API_BATTLES_RUN_MESSAGES_H_
#define SNAKEPIT_SERVER_API_BATTLES_RUN_MESSAGES_H_

#include <optional>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/battle/runs/run_spec.h"
#include "server/battle/runs/tally.h"
#include "snakepit/v1/battles.pb.h"

namespace snakepit {

// Returns the schedule for that many bots, if they can fill the seats.
absl::StatusOr<battle::Schedule> ReadSchedule(int bots,
                                              const battle::Rules& rules,
                                              uint32_t field_size);

// If a limit was passed because a round robin has so many groups, says that in
// place of the limit. Returns any other status as it is.
absl::Status BlameSeats(const battle::Schedule& schedule,
                        const absl::Status& status);

// Returns an empty tally for a run, with its sequential test if it has one.
absl::StatusOr<battle::Tally> ReadTally(const v1::BattleRun& run,
                                        const battle::Schedule& schedule,
                                        const v1::SprtProgress& progress = {});
void Write(const Sprt::Samples& samples, v1::SprtProgress* message);

// Returns what to play, and describes it in `run`.
absl::StatusOr<battle::RunSpec> ReadBattleRun(
    const v1::RunBattlesRequest& request, const CallContext& call,
    v1::BattleRun* run);

// Reads all but the moves.
absl::StatusOr<battle::Result> ReadBattleResult(
    const v1::BattleResult& message);

void Write(const battle::Result& result, v1::BattleResult* message);

void WriteBattleSummary(const battle::Tally& tally, uint64_t planned_games,
                        v1::BattleSummary* message);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BATTLES_RUN_MESSAGES_H_

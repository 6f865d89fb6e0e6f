#include "server/api/battles/battle_writer.h"

#include <algorithm>
#include <utility>

#include "server/api/battles/run_messages.h"
#include "server/api/convert/result_writer.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {

absl::StatusOr<BattleWriter> BattleWriter::Start(
    v1::BattleRun run, const battle::RunSpec& spec,
    const v1::RunBattlesRequest& request, const CallContext& call) {
  ASSIGN_OR_RETURN(battle::Tally tally,
                   ReadTally(run, spec.schedule, request.sprt_progress()));
  RETURN_IF_ERROR(CheckRange("the number of games on one seed",
                             spec.schedule.games_per_seed(), 1, UINT32_MAX));
  BattleWriter writer(std::move(run), std::move(tally), call);
  writer.with_running_summary_ = request.include_running_summary();
  writer.end_ -= spec.first_game;
  writer.seed_bytes_ =
      spec.schedule.games_per_seed() * battle::ResultBytes(spec.rules, false);
  RETURN_IF_ERROR(
      BlameSeats(spec.schedule, writer.memory_.Resize(writer.seed_bytes_)));
  return writer;
}

BattleWriter::BattleWriter(v1::BattleRun run, battle::Tally tally,
                           const CallContext& call)
    : run_(std::move(run)),
      tally_(std::move(tally)),
      metrics_(&call.metrics),
      memory_(call.LeaseMemory()),
      end_(run_.planned_games()) {}

void BattleWriter::Add(battle::Result game) {
  games_bytes_ += game.bytes();
  games_.push_back(std::move(game));
}

bool BattleWriter::has_games() const {
  const uint64_t per_seed = run_.games_per_seed();
  return !tally_.is_decided() &&
         games_.size() >= per_seed - tally_.games() % per_seed;
}

absl::StatusOr<bool> BattleWriter::WriteNext(v1::RunBattlesResponse& response) {
  if (!std::exchange(run_sent_, true)) {
    *response.mutable_run() = run_;
    return true;
  }
  if (has_games()) {
    WriteBatch(response.mutable_batch());
    return true;
  }
  if (tally_.games() < end_ && !tally_.is_decided()) {
    // The run's own lease covers the games that are only passing through.
    RETURN_IF_ERROR(
        memory_.Resize(tally_.bytes() + std::max(seed_bytes_, games_bytes_)));
    return false;
  }
  if (std::exchange(summary_sent_, true)) return false;
  WriteBattleSummary(tally_, run_.planned_games(), response.mutable_summary());
  return true;
}

void BattleWriter::WriteBatch(v1::BattleBatch* batch) {
  // A run on hidden seeds can be resumed only after a whole seed.
  const auto room = [&] {
    return kFullMessageBytes *
           (tally_.games() % run_.games_per_seed() == 0 ? 1 : 2);
  };
  for (size_t bytes = 0; has_games() && bytes < room(); games_.pop_front()) {
    const battle::Result& game = games_.front();
    v1::BattleResult* const message = batch->add_games();
    Write(game, message);
    tally_.Add(game);
    metrics_->CountGame(game.turns);
    games_bytes_ -= game.bytes();
    bytes += message->ByteSizeLong();
  }
  if (with_running_summary_)
    WriteBattleSummary(tally_, run_.planned_games(), batch->mutable_summary());
}

}  // namespace snakepit

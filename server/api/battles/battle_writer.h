// Converts finished battles into the stream of messages that reports their run:
// its description, then batches of games, then a summary.

#ifndef SNAKEPIT_SERVER_API_BATTLES_BATTLE_WRITER_H_
#define SNAKEPIT_SERVER_API_BATTLES_BATTLE_WRITER_H_

#include <cstdint>
#include <deque>

#include "absl/status/statusor.h"
#include "server/api/call.h"
#include "server/battle/runs/run_spec.h"
#include "server/battle/runs/tally.h"
#include "snakepit/v1/battles.pb.h"

namespace snakepit {

// It holds a game back until all games of its seed have been added, and ends
// the stream as soon as a sequential test is decided. Not thread-safe.
class BattleWriter {
 public:
  // `run` describes `spec`. Returns RESOURCE_EXHAUSTED if one seed's results
  // cannot be held.
  static absl::StatusOr<BattleWriter> Start(
      v1::BattleRun run, const battle::RunSpec& spec,
      const v1::RunBattlesRequest& request, const CallContext& call);

  const v1::BattleRun& run() const { return run_; }

  // Queues a game. Games must be added in the order of their indexes.
  void Add(battle::Result game);
  // Ends the run after the games that have been added, which are whole seeds.
  void CutShort() { end_ = tally_.games() + games_.size(); }

  // Returns whether some games are ready to be sent.
  bool has_games() const;
  bool has_ended() const { return summary_sent_; }

  // Fills in the next message, or returns false if there is none to send now.
  // Returns RESOURCE_EXHAUSTED if what it holds has outgrown the limits.
  absl::StatusOr<bool> WriteNext(v1::RunBattlesResponse& response);

 private:
  BattleWriter(v1::BattleRun run, battle::Tally tally, const CallContext& call);

  void WriteBatch(v1::BattleBatch* batch);

  v1::BattleRun run_;
  battle::Tally tally_;
  Metrics* metrics_;
  Lease memory_;
  uint64_t seed_bytes_ = 0;  // The least that one seed's results take.
  bool with_running_summary_ = false;
  uint64_t end_;  // The games that this call is to send.
  bool run_sent_ = false;
  bool summary_sent_ = false;
  std::deque<battle::Result> games_;
  uint64_t games_bytes_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_BATTLES_BATTLE_WRITER_H_

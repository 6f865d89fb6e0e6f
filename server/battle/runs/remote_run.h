// Plays a run in which some bots live in one client. The run reports a Turn
// whenever one of them must move, and that seat then waits for an Answer.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "server/battle/runs/live_matches.h"
#include "server/battle/runs/run_spec.h"

namespace snakepit::battle {

// Not thread-safe, though its built-in bots think on other threads.
class RemoteRun {
 public:
  // `clock` and `wake` are as for LiveMatches.
  RemoteRun(RunSpec spec, uint32_t games_at_once, const TurnClock& clock,
            std::optional<TurnClock::Duration> move_timeout,
            WorkerPool::Share& pool, std::function<void()> wake);

  const RunSpec& spec() const { return *spec_; }

  // As in LiveMatches.
  absl::Status Take(TurnId id, uint32_t turn, Answer answer);
  void TimeOutOverdue() { matches_.TimeOutOverdue(); }

  // These play on with a game, or start one. They return false if they cannot.
  bool PlayNext() { return matches_.PlayNext(); }
  bool StartGame();
  // Returns the turns that those have made since the last call.
  std::vector<Turn> TakeTurns() { return std::exchange(turns_, {}); }

  // Makes the remote bots miss all further moves, and begins no more seeds.
  void Abandon();

  // Returns the next result in order, if that game has finished.
  std::optional<Result> TakeFinished();
  // Returns whether every result has been taken.
  bool is_done() const { return next_to_take_ == end_index_; }
  // Returns roughly how much memory this takes once all its games are open.
  uint64_t bytes() const;

 private:
  void Follow(uint64_t game, Match& match, std::span<Turn> turns);
  void LeaveSeats(uint64_t game);

  const std::shared_ptr<const RunSpec> spec_;
  const std::shared_ptr<Lanes> lanes_;
  const uint32_t games_at_once_;
  uint64_t next_to_start_;
  uint64_t next_to_take_;
  uint64_t end_index_;
  bool is_abandoned_ = false;
  LiveMatches matches_;
  std::vector<Turn> turns_;
  std::map<uint64_t, Result> finished_;
  size_t finished_bytes_ = 0;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_

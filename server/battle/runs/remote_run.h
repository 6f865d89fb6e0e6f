// Plays a run in which some bots live in one client. The run reports a Turn
// whenever one of them must move, and that seat then waits for an Answer.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "server/battle/runs/live_match.h"
#include "server/battle/runs/run_spec.h"

namespace snakepit::battle {

// Not thread-safe, though its built-in bots think on other threads.
class RemoteRun {
 public:
  using Clock = std::chrono::steady_clock;

  // `on_news` is called from any thread when NextTurn may have something new.
  // It must not call the run.
  RemoteRun(RunSpec spec, uint32_t games_at_once,
            std::optional<Clock::duration> move_timeout,
            WorkerPool::Share& pool, std::function<void()> on_news);
  ~RemoteRun();

  const RunSpec& spec() const;

  // Starts a game, if there is room for one. Returns whether it did.
  bool StartGame();

  // Returns the next turn to send, if any, and starts its clock. It also
  // notices finished games, each after its last turn.
  std::optional<Turn> NextTurn();

  // As LiveMatch::Take. An answer for a finished game is ignored.
  absl::Status Take(uint64_t game, uint32_t seat, uint32_t turn, Answer answer);

  // Returns when the next answer is due, if any turn has a time limit.
  std::optional<Clock::time_point> Deadline() const;
  // Makes the seats whose answers are overdue miss their moves.
  void TimeOutOverdue(Clock::time_point now);

  // Makes the remote bots miss all further moves, and begins no more seeds.
  void Abandon();

  // Returns the next result in order, if that game has finished.
  std::optional<Result> TakeFinished();
  // Returns whether every result has been taken.
  bool is_done() const { return next_to_take_ == end_index_; }
  // Returns roughly how much memory this takes once all its games are open.
  uint64_t bytes() const;

 private:
  // What the matches share with the run, and may hold for longer.
  struct Inbox;

  struct OpenGame {
    std::shared_ptr<LiveMatch> match;
    std::optional<uint32_t> sent_turn = {};
    std::optional<Clock::time_point> deadline = {};
  };

  void LeaveSeats(LiveMatch& match) const;

  const std::shared_ptr<Inbox> inbox_;
  const std::shared_ptr<Thinkers> thinkers_;
  const uint32_t games_at_once_;
  const std::optional<Clock::duration> move_timeout_;
  uint64_t next_to_start_ = 0;
  uint64_t next_to_take_ = 0;
  uint64_t end_index_;
  bool is_abandoned_ = false;
  std::map<uint64_t, OpenGame> open_;
  std::map<uint64_t, Result> finished_;
  size_t finished_bytes_ = 0;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_REMOTE_RUN_H_

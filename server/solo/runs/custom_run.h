// Plays a run for custom bots, which live in a client. The run reports a Turn
// whenever a game needs moves, and that game then waits for an Answer.

#ifndef SNAKEPIT_SERVER_SOLO_RUNS_CUSTOM_RUN_H_
#define SNAKEPIT_SERVER_SOLO_RUNS_CUSTOM_RUN_H_

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/common/seeds.h"
#include "server/runtime/open_turns.h"
#include "server/solo/play/match.h"
#include "server/solo/runs/game_result.h"

namespace snakepit {

// Several bots can play the same seeds side by side. Not thread-safe.
class CustomRun {
 public:
  struct Spec {
    Setup setup;
    Seeds seeds;
    uint64_t first_index;
    std::vector<uint32_t> games_at_once;  // For each bot.
    Recording recording;
    uint64_t max_moves;
    // A client may work through its turns one by one, so each turn gets this
    // once for every open game.
    std::optional<TurnClock::Duration> move_timeout = {};
    // Is added to it for a game's first turn.
    TurnClock::Duration warm_up = {};
    // If set, it sees each result as soon as its game ends, in any order.
    std::function<void(const GameResult&)> on_result = {};
  };

  // A bot's reply to a turn: one or more moves, or a forfeit and its cause.
  struct Answer {
    std::vector<Direction> moves = {};
    std::optional<Outcome> forfeit = {};
    std::string error = {};
    std::vector<Counter> counters = {};
  };

  // A request for a bot's moves. Its references are valid only while it is
  // reported.
  struct Turn {
    TurnId id;
    const Game& game;
    const GameMoves& recorded;  // All moves so far, if they are recorded.
    bool is_first;
    uint64_t bot_seed = 0;  // Only in the first.
    // The apples at the game's previous turn, and each snake's moves since.
    std::vector<Cell> apples_before = {};
    std::array<std::string, kMaxSnakes> moves = {};
  };

  // `clock` must outlive the run.
  CustomRun(Spec spec, const TurnClock& clock);

  // Queues the answer to a turn. One that comes too late is ignored, and one
  // that nobody asked for is an error.
  absl::Status Take(TurnId id, Answer answer);

  // Plays a queued answer, or else starts a game, and reports the turn that
  // this makes. Returns false if there was nothing to do.
  absl::StatusOr<bool> Advance(absl::FunctionRef<void(Turn)> report);

  // Queues a timeout for each overdue turn, and returns whether there was one.
  bool TimeOutOverdue();
  // While this is set, no game starts.
  void set_is_on_hold(bool is_on_hold) { is_on_hold_ = is_on_hold; }

  // Forfeits the open games. After this a bot starts a game only if another bot
  // has started it, so that all end with the same number of results.
  void Abandon();

  // Returns each bot's result for the next seed, or an empty list until all of
  // them have finished it.
  std::vector<GameResult> TakeFinished();
  // Returns roughly how much memory this takes once all its games are open.
  uint64_t bytes() const;
  // Returns whether every result has been taken.
  bool is_done() const { return next_to_take_ == end_index_; }

 private:
  struct OpenGame {
    Match match;
    std::vector<Counter> counters = {};
    bool is_forfeited = false;  // By the server, so its answer may yet come.
  };

  // One seed of the run, which all bots play.
  struct Round {
    uint64_t seed;
    std::vector<GameResult> results;
    size_t unfinished;
  };

  // Returns how many games are open, or about to be.
  uint64_t GamesInPlay() const;
  bool MayStartGame(uint32_t bot) const;
  absl::Status StartGame(uint32_t bot, absl::FunctionRef<void(Turn)> report);
  absl::Status Play(TurnId id, Answer answer,
                    absl::FunctionRef<void(Turn)> report);
  void AwaitOrFinish(TurnId id, std::string error);
  void Forfeit(TurnId id, Outcome outcome, std::string error);

  const Spec spec_;
  std::vector<uint64_t> next_to_start_;  // For each bot.
  std::vector<uint32_t> open_count_;     // For each bot.
  uint64_t next_to_take_;
  uint64_t end_index_;
  bool is_abandoned_ = false;
  bool is_on_hold_ = false;
  std::map<TurnId, OpenGame> open_;
  OpenTurns turns_;
  std::deque<std::pair<TurnId, Answer>> answers_;
  size_t answer_bytes_ = 0;
  std::deque<Round> rounds_;  // From `next_to_take_` on.
  size_t finished_bytes_ = 0;
  uint64_t open_steps_ = 0;  // Of all open games together.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_RUNS_CUSTOM_RUN_H_

// Plays a run for custom bots, which live in a client. The run reports a Turn
// whenever a game needs moves, and that game then waits for an Answer.

#ifndef SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_
#define SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_

#include <array>
#include <chrono>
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
#include "server/eval/game_result.h"
#include "server/eval/seeds.h"
#include "server/play/match.h"

namespace snakepit {

// Several bots can play the same seeds side by side. Not thread-safe.
class CustomRun {
 public:
  using Clock = std::chrono::steady_clock;

  struct Spec {
    Setup setup;
    Seeds seeds;
    uint64_t first_index;
    std::vector<uint32_t> games_at_once;  // For each bot.
    Recording recording;
    uint64_t max_moves;
    std::optional<Clock::duration> move_timeout;
    // Is added to it for the first move of the games that are open at first.
    Clock::duration warm_up = {};
    // If set, it sees each result as soon as its game ends, in any order.
    std::function<void(const GameResult&)> on_result = {};
  };

  struct GameId {
    uint32_t bot;
    uint64_t index;

    friend auto operator<=>(const GameId&, const GameId&) = default;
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
    GameId id;
    const Game& game;
    const GameMoves& recorded;  // All moves so far, if they are recorded.
    bool is_first;
    uint64_t bot_seed = 0;  // Only in the first.
    // The apples at the game's previous turn, and each snake's moves since.
    std::vector<Cell> apples_before = {};
    std::array<std::string, kMaxSnakes> moves = {};
  };

  explicit CustomRun(Spec spec);

  // Queues the answer to a turn. An answer for a finished game is ignored, and
  // one for any other game that awaits none is an error.
  absl::Status Take(GameId id, Answer answer);

  // Plays a queued answer, or else starts a game, and reports the turn that
  // this makes. Returns false if there was nothing to do.
  absl::StatusOr<bool> Advance(absl::FunctionRef<void(Turn)> report);

  // Starts the clocks of the turns that were reported since the last call.
  void StartClocks(Clock::time_point now);
  // Returns when the next answer is due, if any turn has a time limit.
  std::optional<Clock::time_point> Deadline() const;
  // Ends each game whose answer is overdue with a timeout.
  void ForfeitOverdue(Clock::time_point now);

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
    bool awaits_answer = false;
    std::optional<Clock::time_point> deadline = {};
  };

  // One seed of the run, which all bots play.
  struct Round {
    uint64_t seed;
    std::vector<GameResult> results;
    size_t unfinished;
  };

  bool MayStartGame(uint32_t bot) const;
  absl::Status StartGame(uint32_t bot, absl::FunctionRef<void(Turn)> report);
  absl::Status Play(GameId id, Answer answer,
                    absl::FunctionRef<void(Turn)> report);
  void AwaitOrFinish(GameId id, std::string error);
  void Forfeit(GameId id, Outcome outcome, std::string error);

  const Spec spec_;
  std::vector<uint64_t> next_to_start_;  // For each bot.
  std::vector<uint32_t> open_count_;     // For each bot.
  uint64_t next_to_take_;
  uint64_t end_index_;
  bool is_abandoned_ = false;
  std::map<GameId, OpenGame> open_;
  std::deque<std::pair<GameId, Answer>> answers_;
  size_t answer_bytes_ = 0;
  std::deque<Round> rounds_;  // From `next_to_take_` on.
  size_t finished_bytes_ = 0;
  uint64_t open_steps_ = 0;  // Of all open games together.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_

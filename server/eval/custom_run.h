// The games of a run whose bots are elsewhere, and move when they are asked.

#ifndef SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_
#define SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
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

// Not thread-safe.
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
  };

  struct GameId {
    uint32_t bot;
    uint64_t index;

    friend auto operator<=>(const GameId&, const GameId&) = default;
  };

  struct Answer {
    std::vector<Direction> moves = {};
    std::optional<Outcome> forfeit = {};
    std::string error = {};
    std::vector<Counter> counters = {};
  };

  // What to tell a bot.
  struct Turn {
    GameId id;
    const Game& game;
    bool is_first;
    // Since the game's previous turn, as WriteDelta takes them.
    std::vector<Cell> apples_before = {};
    std::array<std::string, kMaxSnakes> moves = {};
  };

  explicit CustomRun(Spec spec);

  // Queues the answer to a turn. One for a finished game is ignored.
  absl::Status Take(GameId id, Answer answer);

  // Plays a queued answer, or else starts a game, and reports the turn that
  // this makes. Returns false if there was nothing to do.
  absl::StatusOr<bool> Advance(absl::FunctionRef<void(Turn)> report);

  // Starts the clocks of the turns that were reported since the last call.
  void StartClocks(Clock::time_point now);
  std::optional<Clock::time_point> Deadline() const;
  void ForfeitOverdue(Clock::time_point now);

  // Forfeits the open games, and starts no others but to even up the bots.
  void Abandon();

  // The next game that every bot has finished, a result for each; or nothing.
  std::vector<GameResult> TakeFinished();
  // Roughly, the memory that it takes once all its games are open.
  uint64_t bytes() const;
  bool is_done() const { return next_to_take_ == end_index_; }

 private:
  struct OpenGame {
    Match match;
    std::vector<Counter> counters = {};
    bool awaits_answer = false;
    std::optional<Clock::time_point> deadline = {};
  };

  // One game of the run, which all bots play.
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
  std::deque<Round> rounds_;  // From `next_to_take_` on.
  size_t finished_bytes_ = 0;
  uint64_t open_steps_ = 0;  // Of all open games together.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_EVAL_CUSTOM_RUN_H_

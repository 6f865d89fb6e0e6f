// The rules engine: a pure function of rules, seed and moves.

#ifndef SNAKEPIT_SERVER_GAME_GAME_H_
#define SNAKEPIT_SERVER_GAME_GAME_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "server/game/position.h"
#include "server/game/random.h"
#include "server/game/rules.h"
#include "server/game/score.h"
#include "server/game/vocabulary.h"

namespace snakepit {

// A copyable value. It runs no bot: the caller names every snake's move.
class Game {
 public:
  static absl::StatusOr<Game> Start(const Rules& rules, uint64_t seed);

  const Position& position() const { return position_; }
  const Score& score() const { return score_; }
  bool is_over() const { return score_.outcome != Outcome::kInProgress; }
  uint64_t steps_since_apple() const { return steps_since_apple_; }

  // Steps that moved the snakes, which a fatal one does not.
  uint64_t steps_moved() const;

  // Plays one step. `rival` is ignored without one. Requires !is_over().
  void Step(Direction player, Direction rival = Direction::kUp);

  // The same as Step for each move, but faster. Stops after a move that eats or
  // ends the game, and may stop sooner. Returns the number of
  // steps played. Requires !is_over() and no living rival.
  size_t Run(std::span<const Direction> moves);

  // Ends the game for a reason outside the rules: kTimeout or kBotError.
  // Requires !is_over().
  void Forfeit(Outcome outcome) { score_.outcome = outcome; }

 private:
  Game(const Rules& rules, uint64_t seed, Position position);

  void StepAlone(Direction direction);
  void StepWithRival(Direction player, Direction rival);
  void CountStep(Direction direction);
  void MovePlayer(Cell target);
  void PlaceApplesAndJudge();

  Position position_;
  Random apple_stream_;
  size_t apple_count_;
  uint64_t starve_steps_;
  uint64_t max_steps_;
  Score score_;
  uint64_t steps_since_apple_ = 0;
  Direction heading_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GAME_GAME_H_

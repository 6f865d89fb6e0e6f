// The rules engine of the solo game. The same rules, seed and moves always give
// the same game.
//
//   ASSIGN_OR_RETURN(Game game, Game::Start(Rules(), /*seed=*/1));
//   while (!game.is_over()) game.Step(Direction::kRight);
//   // game.score().outcome is now Outcome::kHitWall.

#ifndef SNAKEPIT_SERVER_SOLO_RULES_GAME_H_
#define SNAKEPIT_SERVER_SOLO_RULES_GAME_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "server/common/random.h"
#include "server/common/score.h"
#include "server/common/vocabulary.h"
#include "server/solo/rules/position.h"
#include "server/solo/rules/rules.h"

namespace snakepit {

// A copyable value. It runs no bot: the caller names every snake's move.
class Game {
 public:
  // Returns the game before its first step, with random walls and apples drawn
  // from `seed`. It fails if the rules are invalid or their walls do not fit.
  static absl::StatusOr<Game> Start(const Rules& rules, uint64_t seed);

  // Does the same in place, without allocating. `layout` is LayOut(rules).
  // After a failure, the game must be restarted before it is used.
  absl::Status Restart(const Rules& rules, const Position& layout,
                       uint64_t seed);

  const Position& position() const { return position_; }
  const Score& score() const { return score_; }
  bool is_over() const { return score_.outcome != Outcome::kInProgress; }
  uint64_t steps_since_apple() const { return steps_since_apple_; }

  // Returns the number of steps that moved the snakes, which leaves out a fatal
  // last step.
  uint64_t steps_moved() const;

  // Plays one step. `rival` is ignored if no rival is alive. The game must not
  // be over.
  void Step(Direction player, Direction rival = Direction::kUp);

  // Does the same as calling Step for each move, but faster, and returns the
  // number of steps played. It stops after a move that eats or ends the game,
  // and may stop sooner. The game must not be over, and no rival may be alive.
  size_t Run(std::span<const Direction> moves);

  // For a game that began from a position in the middle of another: goes on
  // counting from that one's figures, and ends the game if they reach a limit.
  void TakeUpCounts(uint64_t steps, uint64_t steps_since_apple);

  // Places no more apples, so that a copy can look ahead without foreseeing
  // any.
  void StopApples() { apple_count_ = 0; }

  // Ends the game for a reason outside the rules: kTimeout or kBotError. The
  // game must not be over.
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

#endif  // SNAKEPIT_SERVER_SOLO_RULES_GAME_H_

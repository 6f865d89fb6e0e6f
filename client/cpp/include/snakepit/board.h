// A game as a bot sees it.

#ifndef SNAKEPIT_BOARD_H_
#define SNAKEPIT_BOARD_H_

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "snakepit/v1/battles.pb.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::client {

// Clockwise.
enum class Direction : uint8_t { kUp, kRight, kDown, kLeft };

// "up", "right", "down" or "left".
const char* Name(Direction direction);
// U, R, D or L.
char Letter(Direction direction);
// As the rules spell it: "filled", "hit_wall" and so on.
std::string OutcomeName(v1::Outcome outcome);

// (0, 0) is top left, and y grows downward.
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
};

Cell Neighbor(Cell cell, Direction direction);

// Head first. In a battle, a tail that is about to grow has several segments on
// one cell.
using Body = std::deque<Cell>;

// The snake of one seat in a battle.
struct Snake {
  Body body;
  int health = 0;
  // Why it was removed, if it was.
  v1::DeathCause cause = v1::DEATH_CAUSE_UNSPECIFIED;

  bool is_alive() const { return cause == v1::DEATH_CAUSE_UNSPECIFIED; }
  friend bool operator==(const Snake&, const Snake&) = default;
};

// The position and the counters of one game, as a copyable value. It does not
// hold the seed, so a bot cannot foresee apples.
//
// A battle is shown in the same words, so that a solo bot can play it: food is
// apples, turns are steps, and the bot's own snake is the player.
class Board {
 public:
  // `rules` and `state` must be as the server sent them; they are not checked.
  Board(const v1::Rules& rules, const v1::GameState& state, uint64_t game = 0);
  // Shows a battle to the seat that `turn` is for. Likewise unchecked.
  Board(const v1::BattleRules& rules, const v1::BattleTurn& turn);

  int width() const { return width_; }
  int height() const { return height_; }
  Cell head() const { return body_.front(); }
  const Body& body() const { return body_; }
  // The other living snakes.
  const std::vector<Body>& rivals() const { return rivals_; }
  // Oldest first.
  const std::vector<Cell>& apples() const { return apples_; }
  const std::vector<Cell>& walls() const { return walls_; }
  // The way of the last move. Up, while all segments are on one cell.
  Direction heading() const;

  bool is_battle() const { return !snakes_.empty(); }
  // Unspecified in a solo game.
  v1::BattleMode mode() const { return mode_; }
  // Whether opposite edges join.
  bool is_wrapped() const {
    return mode_ == v1::BATTLE_MODE_WRAPPED ||
           mode_ == v1::BATTLE_MODE_WRAPPED_CONSTRICTOR;
  }
  // Empty in a solo game, and for the mode's own map.
  const std::string& map() const { return map_; }
  // A battle's snakes by seat, removed ones too. Empty in a solo game.
  const std::vector<Snake>& snakes() const { return snakes_; }
  // The bot's own index into snakes().
  uint32_t seat() const { return seat_; }
  // Up to 100. In a solo game, the share that is left of the steps that the
  // snake may go without an apple.
  int health() const;
  // A head on one of these loses hazard_damage() for each time it is listed.
  // Below 0, that heals.
  const std::vector<Cell>& hazards() const { return hazards_; }
  int hazard_damage() const { return hazard_damage_; }

  // As Neighbor, but across the edge if the board is wrapped.
  Cell Next(Cell cell, Direction direction) const;

  // Whether the move does not die at once, ignoring where a rival may go next.
  // In a battle, that includes dying of hunger or of a hazard.
  bool IsSafe(Direction direction) const;
  std::vector<Direction> safe_moves() const;

  // The game's index in its run.
  uint64_t game() const { return game_; }
  uint64_t step() const { return step_; }
  uint64_t steps_since_apple() const { return steps_since_apple_; }
  uint64_t starve_steps() const { return starve_steps_; }
  // Without an apple, the game ends after this many more steps.
  uint64_t steps_left() const;
  // At the end of a battle, the nearest solo outcome: a survivor's is the step
  // limit. snakes() has the exact cause.
  v1::Outcome outcome() const { return outcome_; }
  bool is_over() const { return outcome_ != v1::OUTCOME_IN_PROGRESS; }

  // Makes the move and returns true, unless only the server can tell what it
  // leads to: it eats, it may end the game, there is a rival, or it is a
  // battle.
  bool Foresee(Direction direction);

  // Catches up with the server. The delta includes the moves that were
  // foreseen since the last one, unless the game has ended without them.
  // DATA_LOSS if it does not fit.
  absl::Status Apply(const v1::GameDelta& delta);

  // A row a line: @ head, o body, X and x the rival, * apple, # wall,
  // ~ hazard.
  std::string Draw() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  bool Contains(Cell cell) const;
  bool IsSafeInBattle(Cell target) const;
  void Cover(Cell cell, int change);
  bool MoveSnake(const std::string& moves, size_t length, Body& body);

  int width_;
  int height_;
  Body body_;
  std::vector<Body> rivals_;
  std::vector<Cell> apples_;
  std::vector<Cell> walls_;
  // How many walls and snakes are on each cell; more than one only mid-update.
  std::vector<int> cover_;
  uint64_t game_;
  uint64_t step_;
  uint64_t steps_since_apple_;
  uint64_t starve_steps_;
  uint64_t max_steps_;
  v1::Outcome outcome_;
  // Where the tail was before each move that the server has yet to confirm.
  std::vector<Cell> foreseen_tails_;
  v1::BattleMode mode_ = v1::BATTLE_MODE_UNSPECIFIED;
  std::string map_;
  std::vector<Snake> snakes_;
  uint32_t seat_ = 0;
  std::vector<Cell> hazards_;
  int hazard_damage_ = 0;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_BOARD_H_

// Questions about one snake's ways across a position.

#ifndef SNAKEPIT_SERVER_BOTS_SEARCH_PATHFINDER_H_
#define SNAKEPIT_SERVER_BOTS_SEARCH_PATHFINDER_H_

#include <optional>
#include <span>
#include <vector>

#include "server/game/bitboard.h"
#include "server/game/position.h"

namespace snakepit {

// Bodies count as standing still, but for the snake's own leaving tail.
// Does not allocate once its buffers have grown.
class Pathfinder {
 public:
  Pathfinder(const Grid& grid, int snake);

  // Comes before the questions. `position` must stay as it is during them.
  void Look(const Position& position);

  // The safe moves, less those that another snake could make fatal, if that
  // leaves any.
  std::span<const Direction> careful_moves() const { return careful_moves_; }

  // The shortest path to an apple that starts with a careful move, or empty.
  // Holds until the next call.
  std::span<const Direction> PathToApple();

  // Moves from head to tail once the snake has gone along `path`, or nothing if
  // the tail is then cut off. Only the last move may eat.
  std::optional<int> TailDistanceAfter(std::span<const Direction> path);

  // The careful move that leads to the most cells; straight on without any.
  Direction RoomiestMove();

 private:
  const Snake& snake() const { return position_->snakes()[snake_]; }
  bool IsContested(Cell cell) const;

  int snake_;
  const Position* position_ = nullptr;
  Flood flood_;
  Bitboard passable_;
  Bitboard scratch_;
  std::vector<Direction> careful_moves_;
  std::vector<Cell> apples_;
  std::vector<Direction> path_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BOTS_SEARCH_PATHFINDER_H_

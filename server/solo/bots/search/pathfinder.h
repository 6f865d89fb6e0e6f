// Finds one snake's safe moves, its path to an apple, and whether it can still
// reach its tail.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_PATHFINDER_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_PATHFINDER_H_

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "server/solo/bots/bot.h"
#include "server/solo/rules/bitboard.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// It treats all bodies as standing still, except that the snake's own tail
// leaves its cell. Does not allocate once its buffers have grown.
class Pathfinder {
 public:
  Pathfinder(const Grid& grid, int snake);

  // Sets the position that the other methods are about, and so must be called
  // first. `position` must not change while they are used.
  void Look(const Position& position);

  // Returns the safe moves that no other snake can make fatal, or all safe
  // moves if there are none of those.
  std::span<const Direction> careful_moves() const {
    return {careful_moves_.data(), careful_count_};
  }

  // Returns the shortest path to an apple that starts with a careful move, or
  // an empty one. It is valid until the next call.
  std::span<const Direction> PathToApple();
  // Returns whether that path is known to be the rest of the one before it, and
  // so to end in the same position.
  bool is_path_continued() const { return is_path_continued_; }

  // Returns the number of moves from head to tail once the snake has gone along
  // `path`, or nothing if the tail is then cut off. Only the last move may eat.
  std::optional<int> TailDistanceAfter(std::span<const Direction> path);

  // Returns the careful move from which the most cells can be reached, or
  // straight on if there is no careful move.
  Direction RoomiestMove();

  // Returns the plan for a move of a bot that does not take the last path to an
  // apple, with the reason.
  Plan PlanAside(Direction move);

 private:
  bool OnlyContestedWaysLeadToApples();
  const Snake& snake() const { return position_->snakes()[snake_]; }
  bool IsContested(Cell cell) const;
  bool CanContinuePath() const;
  void SearchForApple();

  int snake_;
  const Position* position_ = nullptr;
  Flood flood_;
  Bitboard open_;
  std::array<Direction, 4> careful_moves_ = {};
  size_t careful_count_ = 0;
  size_t safe_count_ = 0;

  // The last search for an apple, which often serves for many steps.
  Flood apple_flood_;
  std::vector<Cell> apples_;
  std::vector<Direction> path_;
  size_t path_moves_made_ = 0;
  bool is_path_continued_ = false;
  // The snake when a path was last asked for. The length is 0 if that answer
  // cannot be continued.
  Cell last_head_ = 0;
  int last_length_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_SEARCH_PATHFINDER_H_

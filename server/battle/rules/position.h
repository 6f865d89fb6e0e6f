// Everything that can be seen on a battle's board, and the part of a turn that
// involves no chance. A position holds no generator and no pointer, so a bot
// can copy it to look ahead, and learns nothing of the food to come:
//
//   Position next = position;
//   next.Play({Direction::kUp, Direction::kLeft});
//   if (!next.snake(1).is_alive()) ...

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_POSITION_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_POSITION_H_

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "server/battle/rules/board.h"
#include "server/battle/rules/rules.h"
#include "server/battle/rules/snake.h"
#include "server/common/vocabulary.h"

namespace snakepit::battle {

// A move for each seat. Those of removed snakes are ignored.
using Moves = std::array<Direction, kMaxSeats>;

inline constexpr int kNobody = -1;

class Position {
 public:
  // Lays out `rules.start`, or else an empty board. The rules must have passed
  // CheckRules.
  explicit Position(const Rules& rules);

  const Board& board() const { return board_; }
  Mode mode() const { return mode_; }
  int hazard_damage() const { return hazard_damage_; }
  // The number of the last turn that was played.
  uint32_t turn() const { return turn_; }

  int seats() const { return static_cast<int>(snakes_.size()); }
  int living() const { return living_; }
  const Snake& snake(int seat) const { return snakes_[seat]; }
  // Returns every segment of a snake, head first. A removed snake keeps the
  // body that it had after its fatal move.
  std::vector<Point> Body(int seat) const;

  // Returns the seat of the living snake that is on a cell, or kNobody.
  int SeatAt(Cell cell) const { return occupants_[cell] - 1; }
  bool HasFood(Cell cell) const { return has_food_[cell] != 0; }
  // Returns how many times a cell does its damage.
  int HazardsAt(Cell cell) const { return hazards_[cell]; }
  // The cells with food, oldest first.
  std::span<const uint16_t> food() const {
    return {food_.data(), food_.size()};
  }

  // Returns whether a head that moves to `point` on the next turn meets neither
  // a wall nor a body, if no snake is removed first. It may still meet a head.
  // On a map other than the mode's own, a hazard that kills at any health
  // counts as a wall.
  bool IsOpen(Point point) const {
    if (!board_.Contains(point)) return false;
    const Cell cell = board_.CellAt(point);
    if (IsWall(cell)) return false;
    const int seat = SeatAt(cell);
    return seat == kNobody ||
           (snakes_[seat].tail() == point && snakes_[seat].stacked() == 0);
  }
  // Returns the moves of a living snake that lead to such a point, as a bit for
  // each Index.
  uint32_t OpenMoves(int seat) const;
  bool IsWall(Cell cell) const {
    return hazards_[cell] >= hazards_in_a_wall_ && !HasFood(cell);
  }

  // Returns whether a snake plays only to last: it has one seat, or is solo.
  bool is_solo() const { return seats() == 1 || mode_ == Mode::kSolo; }
  // Returns whether at most one snake lives, or none if it is solo.
  bool IsDecided() const { return living_ < (is_solo() ? 1 : 2); }
  // Returns 1 plus the number of snakes that have outlived this one.
  int Place(int seat) const;

  // Plays steps 1 to 6 of a turn: all but new food and new hazards.
  void Play(const Moves& moves);

  // Gives the next seat a snake, whose body must be one that CheckRules allows.
  void AddSnake(std::span<const Point> body, int health);
  // Gives the only snake, which must be alive, such a body and full health.
  void RestartSnake(std::span<const Point> body);
  // The cell must have no food yet.
  void AddFood(Cell cell);
  void RemoveFood(Cell cell);
  void ClearFood();
  void AddHazard(Cell cell) { ++hazards_[cell]; }
  void SetHazards(Cell cell, int count) { hazards_[cell] = count; }
  void ClearHazards() { std::ranges::fill(hazards_, 0); }

  // For a caller that plays more duels than the cache holds: has the CPU fetch
  // what a turn on 11x11 reads. Unless it is inlined, GCC drops it.
  [[gnu::always_inline]] void Prefetch() const {
    const auto fetch = [](const auto& list,
                          size_t bytes) __attribute__((always_inline)) {
      const auto* const start = reinterpret_cast<const char*>(&list);
      for (size_t byte = 0; byte < bytes; byte += 64)
        __builtin_prefetch(start + byte);
      // Its size comes last.
      __builtin_prefetch(start + sizeof(list) - 1);
    };
    fetch(snakes_, 2 * sizeof(Snake));
    fetch(food_, 64);
    fetch(occupants_, 192);
    fetch(has_food_, 192);
    fetch(hazards_, 256);
  }

 private:
  template <typename Item>
  using ByCell = boost::container::static_vector<Item, kMaxArea>;

  void Move(int seat, Direction move);
  // Steps 2 to 4 for one snake. Returns whether it ate.
  bool FeedOrStarve(int seat);
  Cause Collision(int seat) const;
  void Remove(int seat, Cause cause);

  Board board_;
  Mode mode_;
  int hazard_damage_;
  int hazards_in_a_wall_ = std::numeric_limits<int>::max();
  uint32_t turn_ = 0;
  int living_ = 0;
  // A search copies a position at each node, and these copy only what they
  // hold.
  boost::container::static_vector<Snake, kMaxSeats> snakes_;
  boost::container::static_vector<uint16_t, kMaxArea> food_;
  // 1 plus the seat, or 0. During a turn, new heads are left out until they
  // have been judged.
  ByCell<uint8_t> occupants_;
  ByCell<uint8_t> has_food_;
  ByCell<uint16_t> hazards_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_POSITION_H_

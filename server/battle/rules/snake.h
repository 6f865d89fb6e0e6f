// One snake of a battle.

#ifndef SNAKEPIT_SERVER_BATTLE_RULES_SNAKE_H_
#define SNAKEPIT_SERVER_BATTLE_RULES_SNAKE_H_

#include <array>
#include <cstdint>

#include "server/battle/rules/board.h"
#include "server/common/vocabulary.h"

namespace snakepit::battle {

// Why a snake was removed, in the order in which the rules check.
enum class Cause : uint8_t {
  kNone,
  kHazard,
  kOutOfHealth,
  kWallCollision,
  kSelfCollision,
  kSnakeCollision,
  kHeadCollision,
};

inline constexpr int kCauseCount = static_cast<int>(Cause::kHeadCollision) + 1;

// The body is kept as its two ends and the moves that lead from the tail to the
// head, at two bits each, so that it is small. Position::Body lists its cells.
// Only Position changes a snake.
class Snake {
 public:
  bool is_alive() const { return cause_ == Cause::kNone; }
  Cause cause() const { return cause_; }
  // The turn that removed it. Requires that it is not alive.
  uint32_t last_turn() const { return last_turn_; }

  int health() const { return health_; }
  // Counts every segment, those that are stacked on the tail too.
  int length() const { return 1 + links() + stacked_; }
  // The extra segments on the tail's cell. The tail stays for as many turns.
  int stacked() const { return stacked_; }
  // Off the board after a wall collision.
  Point head() const { return head_; }
  Point tail() const { return tail_; }

  // Returns the number of moves from the tail to the head.
  int links() const { return static_cast<int>(end_link_ - first_link_); }
  // Returns one of those moves. Number 0 leaves the tail.
  Direction Link(int index) const {
    const uint32_t slot = (first_link_ + index) % kSlots;
    return static_cast<Direction>(
        (links_[slot / kPerWord] >> (slot % kPerWord * 2)) & 3);
  }

 private:
  friend class Position;

  static constexpr uint32_t kPerWord = 32;
  static constexpr uint32_t kSlots = 1024;
  static_assert(kSlots > kMaxArea);

  void PushHead(Direction move, const Board& board) {
    const uint32_t slot = end_link_++ % kSlots;
    const uint32_t shift = slot % kPerWord * 2;
    uint64_t& word = links_[slot / kPerWord];
    word = (word & ~(uint64_t{3} << shift)) |
           (static_cast<uint64_t>(move) << shift);
    head_ = board.Neighbor(head_, move);
  }
  void PopTail(const Board& board) {
    tail_ = board.Neighbor(tail_, Link(0));
    ++first_link_;
  }

  Point head_;
  Point tail_;
  int health_ = 0;
  int stacked_ = 0;
  Cause cause_ = Cause::kNone;
  uint32_t last_turn_ = 0;
  // A ring buffer, in which link number n is in slot n % kSlots.
  uint32_t first_link_ = 0;
  uint32_t end_link_ = 0;
  std::array<uint64_t, kSlots / kPerWord> links_ = {};
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RULES_SNAKE_H_

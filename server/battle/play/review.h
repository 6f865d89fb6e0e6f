// Finds the mistakes of a battle. It values every move as the duelist would,
// and goes back from each defeat to the last move that could have averted it.

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_REVIEW_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_REVIEW_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "server/battle/rules/position.h"
#include "server/common/mistake.h"

namespace snakepit::battle {

// Not thread-safe.
class Review {
 public:
  // Roughly the most memory that it takes, besides a byte for each move.
  static constexpr size_t kBytes = size_t{3} << 20;

  // `moves` counts those of all seats in the whole battle. The more there are,
  // the less it searches each.
  Review(const Position& start, uint64_t moves);

  // Takes each turn in order, while it is not busy.
  void Note(const Position& before, const Moves& moves, const Position& after);
  // A defeat makes it busy. Work then looks at one turn before that.
  bool is_busy() const { return !losers_.empty(); }
  void Work();

  // These four are as in SeatEnding, of battles.proto.
  const std::optional<Mistake>& loss(int seat) const {
    return seats_[seat].loss;
  }
  std::vector<Mistake> Slips(int seat) const;
  const std::vector<int8_t>& values(int seat) const {
    return seats_[seat].values;
  }
  const std::vector<std::string>& expected_lines(int seat) const {
    return seats_[seat].expected_lines;
  }

 private:
  struct PastTurn {
    Position before;
    Moves moves;
  };
  struct Slip {
    int drop;
    Mistake mistake;
  };
  struct Seat {
    std::vector<int8_t> values = {};
    std::vector<std::string> expected_lines = {};
    std::vector<Slip> slips = {};  // The largest few, in falling order.
    std::optional<Mistake> loss = {};
    bool has_starved = false;
  };

  void Appraise(const Position& position, int seat, Direction played);
  // Returns nothing if the move was not yet fatal, and a mistake without better
  // moves if all were.
  std::optional<Mistake> Judge(const PastTurn& turn, int seat) const;

  int nodes_;
  std::vector<Seat> seats_;
  std::deque<PastTurn> history_;  // The latest first.
  std::vector<int> losers_;       // It works on the last.
  size_t turns_back_ = 0;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_REVIEW_H_

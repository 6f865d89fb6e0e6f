#include "server/battle/bots/simple_bots.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <tuple>

namespace snakepit::battle {
namespace {

class RandomBot final : public Bot {
 public:
  explicit RandomBot(const Seat& seat)
      : seat_(seat.index), random_(seat.random) {}

  Direction Think(const Position& position) override {
    return RandomMove(position, seat_, random_);
  }

 private:
  int seat_;
  Random random_;
};

class GreedyBot final : public Bot {
 public:
  explicit GreedyBot(const Seat& seat)
      : seat_(seat.index), random_(seat.random) {}

  Direction Think(const Position& position) override {
    MeasureDistancesToFood(position);
    // Ties go to the move that is tried first, so the order starts anywhere.
    std::array<Direction, 4> moves = kDirections;
    std::ranges::rotate(moves, moves.begin() + random_.Below(4));
    return std::ranges::min(
        moves, {}, [&](Direction move) { return Cost(position, move); });
  }

 private:
  enum class Danger : uint8_t { kNone, kHead, kDeath };
  static constexpr uint16_t kOutOfReach = kMaxArea;

  std::tuple<Danger, int> Cost(const Position& position, Direction move) const {
    const Snake& snake = position.snake(seat_);
    const Point to = position.board().Neighbor(snake.head(), move);
    if (!position.IsOpen(to)) return {Danger::kDeath, kOutOfReach};
    const Cell cell = position.board().CellAt(to);
    const int damage = 1 + position.HazardsAt(cell) * position.hazard_damage();
    if (!position.HasFood(cell) && damage >= snake.health())
      return {Danger::kDeath, 0};
    return {
        CanLoseHeadAt(position, to) ? Danger::kHead : Danger::kNone,
        distances_[cell] + (position.HasFood(cell) ? 0 : std::max(damage, 1))};
  }

  bool CanLoseHeadAt(const Position& position, Point point) const {
    return std::ranges::any_of(kDirections, [&](Direction direction) {
      const Point beside = position.board().Neighbor(point, direction);
      if (!position.board().Contains(beside)) return false;
      const int other = position.SeatAt(position.board().CellAt(beside));
      return other != kNobody && other != seat_ &&
             position.snake(other).head() == beside &&
             position.snake(other).length() >= position.snake(seat_).length();
    });
  }

  // A breadth-first search from all food at once.
  void MeasureDistancesToFood(const Position& position) {
    const Board& board = position.board();
    std::fill_n(distances_.begin(), board.area(), kOutOfReach);
    int queued = 0;
    for (const Cell cell : position.food()) {
      distances_[cell] = 0;
      queue_[queued++] = board.PointOf(cell);
    }
    for (int next = 0; next < queued; ++next) {
      const Point from = queue_[next];
      for (const Direction direction : kDirections) {
        const Point to = board.Neighbor(from, direction);
        if (!position.IsOpen(to) || distances_[board.CellAt(to)] != kOutOfReach)
          continue;
        distances_[board.CellAt(to)] = distances_[board.CellAt(from)] + 1;
        queue_[queued++] = to;
      }
    }
  }

  int seat_;
  Random random_;
  std::array<uint16_t, kMaxArea> distances_ = {};
  std::array<Point, kMaxArea> queue_;
};

}  // namespace

Direction RandomMove(const Position& position, int seat, Random& random) {
  const uint32_t moves = position.OpenMoves(seat);
  std::array<Direction, 4> open = {};
  uint32_t count = 0;
  for (const Direction move : kDirections) {
    open[count] = move;
    count += moves >> Index(move) & 1;
  }
  return count == 0 ? Direction::kUp : open[random.Below(count)];
}

absl::StatusOr<BotFactory> PrepareRandom(const Arguments& /*arguments*/) {
  return [](const Seat& seat) { return std::make_unique<RandomBot>(seat); };
}

absl::StatusOr<BotFactory> PrepareGreedy(const Arguments& /*arguments*/) {
  return [](const Seat& seat) { return std::make_unique<GreedyBot>(seat); };
}

}  // namespace snakepit::battle

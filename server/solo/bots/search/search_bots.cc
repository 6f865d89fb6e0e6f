#include "server/solo/bots/search/search_bots.h"

#include <memory>
#include <optional>

#include "server/solo/bots/search/pathfinder.h"

namespace snakepit {
namespace {

// Only the first move is handed over, since the tail may open a better way.
Plan StartAlong(std::span<const Direction> path) {
  Plan plan = Plan::Single(path.front(), Reason::kRoute);
  plan.route = path;
  return plan;
}

class GreedyBot final : public Bot {
 public:
  explicit GreedyBot(const Seat& seat)
      : pathfinder_(seat.position.grid(), seat.snake) {}

  Plan Think(const Position& position) override {
    pathfinder_.Look(position);
    const std::span<const Direction> path = pathfinder_.PathToApple();
    if (!path.empty()) return StartAlong(path);
    return pathfinder_.PlanAside(pathfinder_.RoomiestMove());
  }

 private:
  Pathfinder pathfinder_;
};

class SearchBot final : public Bot {
 public:
  explicit SearchBot(const Seat& seat)
      : pathfinder_(seat.position.grid(), seat.snake) {}

  Plan Think(const Position& position) override {
    pathfinder_.Look(position);
    const std::span<const Direction> path = pathfinder_.PathToApple();
    if (!pathfinder_.is_path_continued()) {
      is_path_safe_ =
          !path.empty() && pathfinder_.TailDistanceAfter(path).has_value();
    }
    if (is_path_safe_) return StartAlong(path);
    return pathfinder_.PlanAside(Stall());
  }

 private:
  // The move after which the tail is furthest away, yet within reach.
  Direction Stall() {
    const std::span<const Direction> moves = pathfinder_.careful_moves();
    if (moves.size() == 1) return moves.front();
    std::optional<Direction> best;
    int furthest = 0;
    for (const Direction move : moves) {
      const int distance =
          pathfinder_.TailDistanceAfter({&move, 1}).value_or(0);
      if (distance > furthest) {
        furthest = distance;
        best = move;
      }
    }
    return best.has_value() ? *best : pathfinder_.RoomiestMove();
  }

  Pathfinder pathfinder_;
  bool is_path_safe_ = false;
};

}  // namespace

absl::StatusOr<BotFactory> PrepareSearch(const Arguments& /*arguments*/) {
  return [](const Seat& seat) { return std::make_unique<SearchBot>(seat); };
}

absl::StatusOr<BotFactory> PrepareGreedy(const Arguments& /*arguments*/) {
  return [](const Seat& seat) { return std::make_unique<GreedyBot>(seat); };
}

}  // namespace snakepit

// docs/rules.md written down as plainly as possible, to check the engine.

#ifndef SNAKEPIT_TESTS_SERVER_SOLO_RULES_NAIVE_MODEL_H_
#define SNAKEPIT_TESTS_SERVER_SOLO_RULES_NAIVE_MODEL_H_

#include <algorithm>
#include <vector>

#include "server/solo/rules/game.h"

namespace snakepit {

class NaiveModel {
 public:
  using Body = std::vector<Point>;

  // `all_walls` includes the random ones.
  NaiveModel(Rules rules, std::vector<Point> all_walls, uint64_t seed)
      : rules_(std::move(rules)), walls_(std::move(all_walls)), random_(seed) {
    const int x = std::max(2, width() / 3);
    const int y = height() / 2;
    snakes_ = {{{x, y}, {x - 1, y}, {x - 2, y}}};
    if (rules_.has_rival) {
      snakes_.push_back({{width() - 1 - x, y - 1},
                         {width() - x, y - 1},
                         {width() + 1 - x, y - 1}});
    }
    if (rules_.start.has_value()) {
      snakes_ = rules_.start->snakes;
      apples_ = rules_.start->apples;
    }
    for (const Direction direction : kDirections) {
      if (Moved(snakes_[0][1], direction) == snakes_[0][0])
        heading_ = direction;
    }
    PlaceApples();
  }

  const std::vector<Body>& snakes() const { return snakes_; }
  const std::vector<Point>& apples() const { return apples_; }
  const Score& score() const { return score_; }

  void Step(Direction player, Direction rival) {
    ++score_.steps;
    if (player != heading_) ++score_.direction_changes;
    heading_ = player;

    std::vector<Point> targets;
    std::vector<Body> remaining = snakes_;
    for (size_t i = 0; i < snakes_.size(); ++i) {
      targets.push_back(Moved(snakes_[i].front(), i == 0 ? player : rival));
      if (!Has(apples_, targets[i])) remaining[i].pop_back();
    }
    score_.outcome = Fate(0, targets, remaining);
    if (score_.outcome != Outcome::kInProgress) return;

    const bool eats = Has(apples_, targets[0]);
    score_.apples += eats ? 1 : 0;
    hunger_ = eats ? 0 : hunger_ + 1;
    std::vector<Body> survivors;
    for (size_t i = 0; i < snakes_.size(); ++i) {
      if (Fate(i, targets, remaining) != Outcome::kInProgress) continue;
      survivors.push_back(remaining[i]);
      survivors.back().insert(survivors.back().begin(), targets[i]);
      std::erase(apples_, targets[i]);
    }
    snakes_ = survivors;
    PlaceApples();
    if (std::ssize(snakes_[0]) == width() * height() - std::ssize(walls_)) {
      score_.outcome = Outcome::kFilled;
    } else if (hunger_ ==
               rules_.starve_steps.value_or(10 * width() * height())) {
      score_.outcome = Outcome::kStarved;
    } else if (score_.steps == rules_.max_steps) {
      score_.outcome = Outcome::kStepLimit;
    }
  }

 private:
  static bool Has(const std::vector<Point>& points, Point point) {
    return std::ranges::find(points, point) != points.end();
  }

  static Point Moved(Point point, Direction direction) {
    if (direction == Direction::kUp) --point.y;
    if (direction == Direction::kDown) ++point.y;
    if (direction == Direction::kLeft) --point.x;
    if (direction == Direction::kRight) ++point.x;
    return point;
  }

  int width() const { return static_cast<int>(rules_.width); }
  int height() const { return static_cast<int>(rules_.height); }

  Outcome Fate(size_t snake, const std::vector<Point>& targets,
               const std::vector<Body>& remaining) const {
    const Point to = targets[snake];
    if (to.x < 0 || to.y < 0 || to.x >= width() || to.y >= height() ||
        Has(walls_, to)) {
      return Outcome::kHitWall;
    }
    if (to == snakes_[snake][1] || Has(remaining[snake], to))
      return Outcome::kHitSelf;
    if (snakes_.size() == 2 &&
        (Has(remaining[1 - snake], to) || targets[1 - snake] == to)) {
      return Outcome::kHitRival;
    }
    return Outcome::kInProgress;
  }

  void PlaceApples() {
    while (apples_.size() < rules_.apple_count) {
      std::vector<Point> free;
      for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
          const auto covers = [&](const Body& body) {
            return Has(body, {x, y});
          };
          if (!covers(walls_) && !covers(apples_) &&
              std::ranges::none_of(snakes_, covers)) {
            free.push_back({x, y});
          }
        }
      }
      if (free.empty()) return;
      apples_.push_back(free[random_.Below(free.size())]);
    }
  }

  Rules rules_;
  std::vector<Point> walls_;
  Random random_;
  std::vector<Body> snakes_;
  std::vector<Point> apples_;
  Score score_;
  Direction heading_ = Direction::kRight;
  uint64_t hunger_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_TESTS_SERVER_SOLO_RULES_NAIVE_MODEL_H_

// The rules of docs/battle-rules.md, written out step by step on plain lists,
// with no thought for speed. It shares only the generator with the engine.

#ifndef SNAKEPIT_TESTS_SERVER_BATTLE_RULES_NAIVE_BATTLE_H_
#define SNAKEPIT_TESTS_SERVER_BATTLE_RULES_NAIVE_BATTLE_H_

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"
#include "server/common/random.h"

namespace snakepit::battle {

struct NaiveBattle {
  struct NaiveSnake {
    std::vector<Point> body;
    int health;
    Cause cause = Cause::kNone;
    uint32_t last_turn = 0;

    bool lives() const { return cause == Cause::kNone; }
  };

  // `rules` must have a given start.
  NaiveBattle(const Rules& rules, uint64_t seed)
      : rules(rules),
        width(static_cast<int>(rules.width)),
        height(static_cast<int>(rules.height)),
        turn(rules.start->turn),
        hazards(rules.start->hazards),
        food_random(Random(seed ^ 0x666f6f64).Next()),
        hazard_random(Random(seed ^ 0x68617a61726473).Next()) {
    if (!IsConstrictor(rules.mode)) food = rules.start->food;
    for (const GivenSnake& snake : rules.start->snakes)
      snakes.push_back({snake.body, static_cast<int>(snake.health)});
    for (const Point point : AllCells()) {
      if (Has(hazards, point)) continue;
      left = std::min(left, point.x);
      right = std::max(right, point.x);
      top = std::min(top, point.y);
      bottom = std::max(bottom, point.y);
    }
  }

  static bool Has(const std::vector<Point>& list, Point point, int from = 0) {
    return std::find(list.begin() + from, list.end(), point) != list.end();
  }

  std::vector<Point> AllCells() const {
    std::vector<Point> cells;
    cells.reserve(width * height);
    for (int i = 0; i < width * height; ++i)
      cells.push_back({i % width, i / width});
    return cells;
  }

  bool IsDecided() const {
    const auto living = std::ranges::count_if(snakes, &NaiveSnake::lives);
    return living == 0 ||
           (living == 1 && snakes.size() > 1 && rules.mode != Mode::kSolo);
  }
  bool IsOver() const {
    return IsDecided() || turn - rules.start->turn == rules.max_turns;
  }

  int Place(const NaiveSnake& snake) const {
    return 1 + std::ranges::count_if(snakes, [&](const NaiveSnake& other) {
             return !snake.lives() &&
                    (other.lives() || other.last_turn > snake.last_turn);
           });
  }

  void Remove(NaiveSnake& snake, Cause cause) const {
    snake.cause = cause;
    snake.last_turn = turn;
  }

  void Move(NaiveSnake& snake, Direction move) const {
    Point head = snake.body[0];
    head.x += (move == Direction::kRight) - (move == Direction::kLeft);
    head.y += (move == Direction::kDown) - (move == Direction::kUp);
    if (IsWrapped(rules.mode))
      head = {(head.x + width) % width, (head.y + height) % height};
    snake.body.insert(snake.body.begin(), head);
    snake.body.pop_back();
    --snake.health;
    for (const Point hazard : hazards) {
      if (hazard != head || Has(food, head)) continue;
      snake.health = std::min(snake.health - rules.hazard_damage, 100);
      if (snake.health <= 0) Remove(snake, Cause::kHazard);
    }
  }

  void FeedAndStarve() {
    const std::vector<Point> food_before = food;
    for (NaiveSnake& snake : snakes) {
      if (!snake.lives()) continue;
      const Point head = snake.body[0];
      if (Has(food_before, head)) {
        snake.health = 100;
        snake.body.push_back(snake.body.back());
        std::erase(food, head);
      }
      if (snake.health <= 0) {
        Remove(snake, Cause::kOutOfHealth);
      } else if (head.x < 0 || head.x >= width || head.y < 0 ||
                 head.y >= height) {
        Remove(snake, Cause::kWallCollision);
      }
    }
  }

  Cause Collision(const NaiveSnake& snake) const {
    const Point head = snake.body[0];
    if (Has(snake.body, head, 1)) return Cause::kSelfCollision;
    for (const NaiveSnake& other : snakes) {
      if (other.lives() && Has(other.body, head, 1))
        return Cause::kSnakeCollision;
    }
    for (const NaiveSnake& other : snakes) {
      if (&other != &snake && other.lives() && other.body[0] == head &&
          other.body.size() >= snake.body.size()) {
        return Cause::kHeadCollision;
      }
    }
    return Cause::kNone;
  }

  void AddFood() {
    std::vector<Point> cells = AllCells();
    std::erase_if(cells, [&](Point cell) {
      for (const NaiveSnake& snake : snakes) {
        const int distance = std::abs(snake.body[0].x - cell.x) +
                             std::abs(snake.body[0].y - cell.y);
        if (snake.lives() && (distance == 1 || Has(snake.body, cell)))
          return true;
      }
      return Has(food, cell);
    });
    if (!cells.empty()) food.push_back(cells[food_random.Below(cells.size())]);
  }

  void Shrink() {
    const int edge = hazard_random.Below(4);
    if (edge == 0) ++left;
    if (edge == 1) --right;
    if (edge == 2) ++top;
    if (edge == 3) --bottom;
    for (const Point cell : AllCells()) {
      if ((cell.x < left || cell.x > right || cell.y < top ||
           cell.y > bottom) &&
          !Has(hazards, cell)) {
        hazards.push_back(cell);
      }
    }
  }

  void Play(const Moves& moves) {
    ++turn;
    for (size_t i = 0; i < snakes.size(); ++i)
      if (snakes[i].lives()) Move(snakes[i], moves[i]);
    FeedAndStarve();
    std::vector<Cause> collisions(snakes.size());
    for (size_t i = 0; i < snakes.size(); ++i)
      if (snakes[i].lives()) collisions[i] = Collision(snakes[i]);
    for (size_t i = 0; i < snakes.size(); ++i)
      if (collisions[i] != Cause::kNone) Remove(snakes[i], collisions[i]);
    if (IsConstrictor(rules.mode)) {
      for (NaiveSnake& snake : snakes) {
        if (!snake.lives()) continue;
        snake.health = 100;
        if (std::ranges::count(snake.body, snake.body.back()) == 1)
          snake.body.push_back(snake.body.back());
      }
      return;
    }
    if (IsDecided()) return;
    const auto chance = static_cast<int>(rules.food_chance);
    if (food.size() < rules.minimum_food) {
      for (size_t i = food.size(); i < rules.minimum_food; ++i) AddFood();
    } else if (chance > 0 && food_random.Below(100) < chance - 1) {
      AddFood();
    }
    if (rules.mode == Mode::kRoyale && turn % rules.shrink_interval == 0)
      Shrink();
  }

  Rules rules;
  int width;
  int height;
  uint32_t turn;
  std::vector<NaiveSnake> snakes;
  std::vector<Point> food;
  std::vector<Point> hazards;
  Random food_random;
  Random hazard_random;
  int left = kMaxSide;
  int right = -1;
  int top = kMaxSide;
  int bottom = -1;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_TESTS_SERVER_BATTLE_RULES_NAIVE_BATTLE_H_

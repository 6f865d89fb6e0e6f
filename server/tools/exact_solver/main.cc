// Prints the least mean number of steps with which a bot can always fill a
// small empty board, from the usual start and with one apple.
//
//   exact_solver WIDTH HEIGHT
//
// It works from the longest bodies down. A body's value is the steps that are
// still needed just after an apple, before the next one appears. It is infinite
// if some run of apples defeats every bot.

#include <algorithm>
#include <cstdio>
#include <limits>
#include <vector>

#include "absl/strings/numbers.h"
#include "server/game/rules.h"
#include "server/tools/exact_solver/bodies.h"

namespace snakepit::exact {
namespace {

// Beyond 6x6, the bodies fit in no memory.
constexpr int kMostCells = 36;
constexpr float kLost = std::numeric_limits<float>::infinity();

// Returns the steps that each body of a length needs, once the apple is known.
// The figure for a body that lies on the apple means nothing.
std::vector<float> StepsWithApple(const Bodies& bodies, int length, int apple,
                                  const std::vector<float>& longer_values) {
  const Bodies::Level& level = bodies.level(length);
  std::vector<float> steps(level.head.size(), kLost);
  for (uint32_t body = 0; body < steps.size(); ++body) {
    for (uint32_t child = level.first_child[body];
         child < level.first_child[body + 1]; ++child) {
      if (bodies.level(length + 1).head[child] == apple)
        steps[body] = 1 + longer_values[child];
    }
  }
  // A move drops the tail and then takes a child. So it is enough to know the
  // best child of each shorter body.
  const Bodies::Level& shorter = bodies.level(length - 1);
  std::vector<float> best_child(shorter.head.size(), kLost);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t parent = 0; parent < best_child.size(); ++parent) {
      for (uint32_t body = shorter.first_child[parent];
           body < shorter.first_child[parent + 1]; ++body) {
        if (level.head[body] == apple) continue;
        steps[body] =
            std::min(steps[body], 1 + best_child[level.without_tail[body]]);
        has_changed |= steps[body] < best_child[parent];
        best_child[parent] = std::min(best_child[parent], steps[body]);
      }
    }
  }
  return steps;
}

// Apples that a symmetry maps to each other need to be solved only once.
std::vector<float> Values(const Bodies& bodies, int length,
                          const std::vector<float>& longer_values) {
  const size_t count = bodies.level(length).head.size();
  std::vector<uint64_t> cells_of(count);
  bodies.ForEach(length, [&](const Bodies::Images& images, uint64_t cells) {
    cells_of[images[0]] = cells;
  });
  std::vector<float> sums(count);
  for (int apple = 0; apple < bodies.area(); ++apple) {
    int fixing_symmetries = 0;
    bool is_first_of_its_kind = true;
    for (const Bodies::Symmetry& symmetry : bodies.symmetries()) {
      fixing_symmetries += symmetry[apple] == apple ? 1 : 0;
      is_first_of_its_kind &= symmetry[apple] >= apple;
    }
    if (!is_first_of_its_kind) continue;
    const std::vector<float> steps =
        StepsWithApple(bodies, length, apple, longer_values);
    for (size_t body = 0; body < count; ++body) {
      if ((cells_of[body] >> apple & 1) == 0)
        sums[body] += steps[body] / fixing_symmetries;
    }
  }
  std::vector<float> values(count);
  bodies.ForEach(length, [&](const Bodies::Images& images, uint64_t) {
    double sum = 0;
    for (size_t i = 0; i < bodies.symmetries().size(); ++i)
      sum += sums[images[i]];
    values[images[0]] = sum / (bodies.area() - length);
  });
  return values;
}

double LeastMeanSteps(const Position& start) {
  const Grid& grid = start.grid();
  const Snake& snake = start.player();
  const Bodies bodies(grid.width(), grid.height());
  std::vector<float> values(bodies.level(grid.area()).head.size());
  for (int length = grid.area() - 1; length >= snake.length(); --length)
    values = Values(bodies, length, values);
  uint32_t body = 0;
  for (int length = 0; length < snake.length(); ++length) {
    const Point point = grid.PointOf(snake.FromTail(length));
    body = bodies.Child(length, body, point.y * grid.width() + point.x);
  }
  return values[body];
}

}  // namespace
}  // namespace snakepit::exact

int main(int argc, char** argv) {
  snakepit::Rules rules;
  const bool has_size = argc == 3 && absl::SimpleAtoi(argv[1], &rules.width) &&
                        absl::SimpleAtoi(argv[2], &rules.height);
  const absl::StatusOr<snakepit::Position> start = snakepit::LayOut(rules);
  if (!has_size || !start.ok() ||
      start->grid().area() > snakepit::exact::kMostCells) {
    std::fprintf(stderr,
                 "usage: exact_solver WIDTH HEIGHT\n"
                 "Each side is at least 4, and there are at most 36 cells.\n");
    return 2;
  }
  std::printf("%.3f\n", snakepit::exact::LeastMeanSteps(*start));
  return 0;
}

// Prints the least mean number of steps with which a bot can always fill a
// small empty board, from the usual start and with one apple.
//
//   exact_solver WIDTH HEIGHT
//
// It works from the longest bodies down. A body's value is the steps that are
// still needed just after an apple, before the next one appears. It is infinite
// if some run of apples defeats every bot.

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "absl/strings/numbers.h"
#include "server/solo/rules/rules.h"
#include "server/tools/exact_solver/bodies.h"

namespace snakepit::exact {
namespace {

// Beyond 6x6, the bodies fit in no memory.
constexpr int kMostCells = 36;
constexpr float kLost = std::numeric_limits<float>::infinity();

// Apples are solved for several at a time, since that costs little more than
// one. 6x6 has this many kinds of cell.
constexpr size_t kApplesAtOnce = 6;
using StepsByApple = std::array<float, kApplesAtOnce>;
constexpr StepsByApple kAllLost = {kLost, kLost, kLost, kLost, kLost, kLost};

// The steps that each body of one length needs once the apple is known, for a
// few places of the apple.
//
// A move drops the tail, which leaves a "stump", and then takes one of the
// stump's children. So it is enough to keep the best child of each stump.
class StepsWithApples {
 public:
  StepsWithApples(const Bodies& bodies, int length, std::span<const int> apples,
                  std::span<const float> longer_values)
      : stumps_(bodies.level(length - 1)),
        level_(bodies.level(length)),
        longer_(bodies.level(length + 1)),
        longer_values_(longer_values),
        lost_if_on_apple_(bodies.area()),
        apple_at_(bodies.area(), -1),
        best_child_(stumps_.head.size(), kAllLost) {
    for (size_t i = 0; i < apples.size(); ++i) {
      lost_if_on_apple_[apples[i]][i] = kLost;
      apple_at_[apples[i]] = static_cast<int>(i);
    }
    Relax();
  }

  // The figure for an apple that the body lies on means nothing.
  StepsByApple Of(uint32_t body) const {
    StepsByApple steps = AfterMoving(body);
    for (uint32_t child = level_.first_child[body];
         child < level_.first_child[body + 1]; ++child) {
      const int apple = apple_at_[longer_.head[child]];
      if (apple >= 0)
        steps[apple] = std::min(steps[apple], 1 + longer_values_[child]);
    }
    return steps;
  }

 private:
  StepsByApple AfterMoving(uint32_t body) const {
    StepsByApple steps = best_child_[level_.without_tail[body]];
    for (float& figure : steps) ++figure;
    return steps;
  }

  // Returns whether `body` beats its stump's other children for some apple.
  bool Offer(uint32_t stump, uint32_t body, const StepsByApple& steps) {
    const StepsByApple& penalty = lost_if_on_apple_[level_.head[body]];
    StepsByApple& best = best_child_[stump];
    const StepsByApple before = best;
    for (size_t i = 0; i < kApplesAtOnce; ++i)
      best[i] = std::min(best[i], steps[i] + penalty[i]);
    return best != before;
  }

  // Passes over the bodies until nothing improves. After the first pass, a
  // body matters only if the stump that it leaves has lately improved.
  void Relax() {
    std::vector<uint8_t> passes_of_interest(best_child_.size());
    for (bool is_first = true, has_improved = true; has_improved;
         is_first = false) {
      has_improved = false;
      uint32_t stump = 0;
      for (uint32_t body = 0; body < level_.head.size(); ++body) {
        if (!is_first && passes_of_interest[level_.without_tail[body]] == 0)
          continue;
        while (stumps_.first_child[stump + 1] <= body) ++stump;
        if (Offer(stump, body, is_first ? Of(body) : AfterMoving(body))) {
          passes_of_interest[stump] = 2;  // The rest of this one, and the next.
          has_improved = true;
        }
      }
      for (uint8_t& passes : passes_of_interest) passes /= 2;
    }
  }

  const Bodies::Level& stumps_;
  const Bodies::Level& level_;
  const Bodies::Level& longer_;
  std::span<const float> longer_values_;
  // These two are by cell. The second is an index into the apples, or -1.
  std::vector<StepsByApple> lost_if_on_apple_;
  std::vector<int> apple_at_;
  std::vector<StepsByApple> best_child_;
};

// Returns what `apples`, and the cells that mirror them, add to the value of
// each body of a length.
std::vector<float> ShareOfValues(const Bodies& bodies, int length,
                                 std::span<const int> apples,
                                 std::span<const float> longer_values) {
  const StepsWithApples steps(bodies, length, apples, longer_values);
  // A family meets an apple once for each symmetry that leaves it in place.
  std::vector<double> weights;
  for (const int apple : apples) {
    const int64_t repeats = std::ranges::count_if(
        bodies.symmetries(), [&](const Bodies::Symmetry& symmetry) {
          return symmetry[apple] == apple;
        });
    weights.push_back(1.0 / repeats / (bodies.area() - length));
  }
  std::vector<float> shares(bodies.level(length).head.size());
  bodies.ForEachFamily(length, [&](std::span<const Bodies::Image> family) {
    double share = 0;
    for (const Bodies::Image& image : family) {
      const StepsByApple needed = steps.Of(image.body);
      for (size_t i = 0; i < apples.size(); ++i) {
        if ((image.cells >> apples[i] & 1) == 0)
          share += weights[i] * needed[i];
      }
    }
    for (const Bodies::Image& image : family) shares[image.body] = share;
  });
  return shares;
}

std::vector<float> Values(const Bodies& bodies, int length,
                          std::span<const float> longer_values) {
  std::vector<int> apples;
  for (int cell = 0; cell < bodies.area(); ++cell) {
    if (bodies.IsFirstOfItsKind(cell)) apples.push_back(cell);
  }
  std::vector<float> values(bodies.level(length).head.size());
  for (size_t first = 0; first < apples.size(); first += kApplesAtOnce) {
    const std::span<const int> some = std::span(apples).subspan(
        first, std::min(kApplesAtOnce, apples.size() - first));
    std::ranges::transform(values,
                           ShareOfValues(bodies, length, some, longer_values),
                           values.begin(), std::plus());
  }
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

#include "server/solo/bots/champion/lookahead.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace snakepit::champion {
namespace {

// A route this far behind the best is not worth a trial.
constexpr int64_t kMargin = 3 * kStepCost;
// With so few empty cells, trials are few, and the first estimates rough.
constexpr int kFewCells = 12;
constexpr int64_t kLateMargin = 15 * kStepCost;
// Trials times cells for each finalist: 52 trials on 10x10, 16 on 18x18, and
// too few to tell anything from 26x26 up.
constexpr int kCellBudget = 5200;
// The finalists that have fallen behind are dropped after every so many trials.
constexpr int kRound = 8;
// A finalist is dropped when it is this far behind, summed over its trials.
constexpr int64_t kCut = 24 * kStepCost;
// The first estimate counts as much as this many trials.
constexpr int kPriorTrials = 6;

}  // namespace

Lookahead::Lookahead(Streets& streets, const Planning& trials, int finalists)
    : streets_(streets),
      trials_(kCellBudget / streets.cell_count()),
      planner_(streets, trials),
      finalists_(finalists),
      covered_(streets.grid().size()) {}

Route Lookahead::Pick(std::span<const Cell> body,
                      std::span<const RankedRoute> choices) {
  const int empty = streets_.cell_count() - static_cast<int>(body.size()) - 1;
  if (trials_ < kRound || empty < 2) return choices[0].route;
  const int64_t margin = empty < kFewCells ? kLateMargin : kMargin;
  size_t count = 0;
  for (const RankedRoute& choice : choices) {
    if (count == finalists_.size() || choice.cost > choices[0].cost + margin)
      break;
    Finalist& finalist = finalists_[count];
    finalist.choice = &choice;
    finalist.body.assign(body.begin(), body.end());
    finalist.body.insert(finalist.body.end(), choice.route.begin(),
                         choice.route.end());
    finalist.body.erase(finalist.body.begin(),
                        finalist.body.end() - std::ssize(body) - 1);
    finalist.total = kPriorTrials * choice.cost;
    // Routes that measure the same are all but the same.
    if (count == 0 || choice.cost != finalists_[count - 1].choice->cost)
      ++count;
  }
  std::span<Finalist> remaining = std::span(finalists_).first(count);
  ListEmptyCells(remaining);

  // A stride that is coprime to the count, and near its golden section, spreads
  // any number of trials evenly.
  int stride = empty * 618 / 1000;
  while (std::gcd(stride, empty) != 1) ++stride;
  const int trials = std::min(trials_, empty);
  for (int trial = 1; trial <= trials && remaining.size() > 1; ++trial) {
    for (Finalist& finalist : remaining) {
      finalist.total +=
          std::ssize(finalist.choice->route) * kStepCost +
          CostOfApple(finalist, finalist.empty[trial * stride % empty]);
    }
    if (trial % kRound != 0 && trial != trials) continue;
    std::ranges::sort(remaining, {}, [](const Finalist& finalist) {
      return std::pair(finalist.total, finalist.choice);
    });
    while (remaining.back().total > remaining[0].total + kCut)
      remaining = remaining.first(remaining.size() - 1);
  }
  return remaining[0].choice->route;
}

// So that the finalists are tried on the same apples, as far as they can be.
void Lookahead::ListEmptyCells(std::span<Finalist> finalists) {
  std::ranges::fill(covered_, 0);
  for (size_t i = 0; i < finalists.size(); ++i) {
    for (const Cell cell : finalists[i].body) covered_[cell] |= 1U << i;
  }
  for (size_t i = 0; i < finalists.size(); ++i) {
    finalists[i].empty.clear();
    for (const bool shared : {true, false}) {
      for (Cell cell = 0; cell < std::ssize(covered_); ++cell) {
        if (streets_.IsStreet(cell) && (covered_[cell] >> i & 1) == 0 &&
            (covered_[cell] == 0) == shared)
          finalists[i].empty.push_back(cell);
      }
    }
  }
}

int64_t Lookahead::CostOfApple(const Finalist& finalist, Cell apple) {
  const auto choices = planner_.Rank(finalist.body, {&apple, 1});
  if (!choices.empty()) return choices[0].cost;
  // The narrow search failed, which is a sign of an awkward apple.
  const int extra =
      std::min<int>(streets_.cell_count() - std::ssize(finalist.body),
                    streets_.grid().width() + streets_.grid().height());
  return finalist.choice->cost +
         (extra - std::ssize(finalist.choice->route)) * kStepCost;
}

}  // namespace snakepit::champion

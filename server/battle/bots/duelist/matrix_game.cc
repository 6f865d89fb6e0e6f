#include "server/battle/bots/duelist/matrix_game.h"

#include <algorithm>
#include <vector>

namespace snakepit::battle::duelist {

// Fictitious play (Brown, 1951): each answers all that the other has played.
std::array<float, 4> SolveMatrixGame(std::span<const float> payoffs, int rows) {
  constexpr int kRounds = 64;
  const size_t columns = payoffs.size() / rows;
  std::vector<float> row_sums(rows);
  std::vector<float> column_sums(columns);
  // Starting from the safest row, it stays there if that is best.
  const auto worst_of = [&](size_t row) {
    return std::ranges::min(payoffs.subspan(row * columns, columns));
  };
  size_t row = 0;
  for (int other = 1; other < rows; ++other) {
    if (worst_of(other) > worst_of(row)) row = other;
  }
  std::array<float, 4> chances = {};
  for (int round = 0; round < kRounds; ++round) {
    chances[row] += 1.0F / kRounds;
    for (size_t i = 0; i < columns; ++i)
      column_sums[i] += payoffs[row * columns + i];
    const size_t column =
        std::ranges::min_element(column_sums) - column_sums.begin();
    for (int i = 0; i < rows; ++i) row_sums[i] += payoffs[i * columns + column];
    row = std::ranges::max_element(row_sums) - row_sums.begin();
  }
  return chances;
}

}  // namespace snakepit::battle::duelist

#include "server/solo/bots/loop/loop_count.h"

#include <utility>

#include "absl/container/flat_hash_map.h"

// Sweeps the board a cell at a time. All that matters of the part behind is
// where its paths cross into the part ahead, and which crossings are ends of
// the same path. Paths cannot cross, so the ends pair up like brackets.

namespace snakepit {
namespace {

// Two bits for each of the width + 1 edges between the two parts.
using Boundary = uint32_t;
using Ways = absl::flat_hash_map<Boundary, uint64_t>;

constexpr Boundary kNone = 0;
constexpr Boundary kOpening = 1;
constexpr Boundary kClosing = 2;

Boundary At(Boundary boundary, int edge) {
  return (boundary >> (2 * edge)) & 3;
}
Boundary Only(Boundary bracket, int edge) { return bracket << (2 * edge); }

int PartnerOf(Boundary boundary, int edge) {
  const Boundary own = At(boundary, edge);
  const int step = own == kOpening ? 1 : -1;
  for (int depth = 1; depth > 0;) {
    edge += step;
    if (At(boundary, edge) != kNone)
      depth += At(boundary, edge) == own ? 1 : -1;
  }
  return edge;
}

// Before the cell, edge x enters from its left and x + 1 from above. After it,
// edge x leaves downward and x + 1 to the right.
Ways CoverCell(const Ways& before, int x, bool can_go_down, bool can_go_right) {
  Ways after;
  for (const auto& [boundary, ways] : before) {
    const Boundary left = At(boundary, x);
    const Boundary above = At(boundary, x + 1);
    const Boundary rest = boundary & ~Only(15, x);
    if (left == kNone && above == kNone) {
      if (can_go_down && can_go_right)
        after[rest | Only(kOpening, x) | Only(kClosing, x + 1)] += ways;
    } else if (left == kNone || above == kNone) {
      if (can_go_down) after[rest | Only(left | above, x)] += ways;
      if (can_go_right) after[rest | Only(left | above, x + 1)] += ways;
    } else if (left == above) {
      // Two paths join, and the far end of the inner one changes its role.
      after[rest ^
            Only(3, PartnerOf(boundary, left == kOpening ? x + 1 : x))] += ways;
    } else if (left == kClosing || (!can_go_down && !can_go_right)) {
      // A path may meet its own other end only in the last cell.
      after[rest] += ways;
    }
  }
  return after;
}

}  // namespace

uint64_t CountLoops(int width, int height) {
  Ways ways = {{0, 1}};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      ways = CoverCell(ways, x, y + 1 < height, x + 1 < width);
    Ways next_row;
    for (const auto& [boundary, count] : ways) next_row[boundary << 2] = count;
    ways = std::move(next_row);
  }
  return ways[0];
}

}  // namespace snakepit

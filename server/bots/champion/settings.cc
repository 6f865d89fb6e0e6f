#include "server/bots/champion/settings.h"

#include <algorithm>

#include "server/bots/champion/value/tables.h"

namespace snakepit::champion {
namespace {

// From here on, long routes need a wider beam.
constexpr int kLargeSide = 24;
// Up to these sizes, revision 2 plays whole games on two-way streets.
constexpr int kTinyBoardCells = 6 * 6;
constexpr int kSmallOddBoardCells = 13 * 13;
// Beyond this length, two-way streets cost more time than they save steps.
constexpr int kLongestOpening = 36;

int ShorterSide(const Grid& grid) {
  return std::min(grid.width(), grid.height());
}

// Its witness has no gaps.
Settings FirstRevision(Effort effort, const Position& position) {
  const int cells = position.open_count();
  const Weights* weights = cells <= 10 * 18 ? &kGaplessSide10 : &kGaplessSide18;
  const int opening_length = 2 * ShorterSide(position.grid()) - 4;
  if (effort == Effort::kLow)
    return {.one_way = {{weights, {4, 2, 1, 1}}}, .open = {8, 2, 2, 2}};
  if (effort == Effort::kHigh) {
    return {.one_way = {{weights, {64, 6, 6, 16}}, 5, {weights, {10, 2, 3, 5}}},
            .open = {32, 2, 3, 8},
            .opening_length = opening_length};
  }
  const Breadth breadth = cells >= kLargeSide * kLargeSide
                              ? Breadth{32, 4, 5, 6}
                              : Breadth{12, 2, 3, 5};
  return {.one_way = {{weights, breadth}},
          .open = {8, 2, 2, 3},
          .opening_length = opening_length};
}

int MeanSide(const Grid& grid) { return (grid.width() + grid.height()) / 2; }

Routing SmallOneWayRouting(Effort effort, int side) {
  const auto planning = [](Breadth no_rings, Breadth rings, int ring_steps) {
    return Planning{.weights = &kOneWaySide10,
                    .breadth = no_rings,
                    .ring_breadth = rings,
                    .ring_steps = ring_steps,
                    .net = &kOneWaySide10Net};
  };
  if (effort == Effort::kLow) return {planning({}, {4, 2, 1, 1}, side)};
  const Planning usual = planning({8, 2, 1, 4}, {12, 2, 3, 4}, 2 * side);
  if (effort == Effort::kNormal) return {usual};
  return {planning({32, 4, 2, 8}, {64, 6, 5, 16}, 2 * side), 5, usual};
}

Routing OneWayRouting(Effort effort, const Position& position) {
  const int side = MeanSide(position.grid());
  if (position.open_count() <= 10 * 18) return SmallOneWayRouting(effort, side);
  const auto planning = [side](Breadth no_rings, Breadth rings,
                               Breadth long_rings) {
    return Planning{.weights = &kOneWaySide18,
                    .breadth = no_rings,
                    .ring_breadth = rings,
                    .ring_steps = side * 5 / 2,
                    .long_ring_breadth = long_rings,
                    .long_ring_steps = side * 29 / 4,
                    .net = &kOneWaySide18Net};
  };
  if (effort == Effort::kLow) {
    Planning quick = planning({}, {4, 2, 1, 1}, {});
    quick.ring_steps = side;
    return {quick};
  }
  const Planning usual = planning({3, 1, 1, 2}, {6, 1, 3, 3}, {4, 1, 1, 2});
  if (effort == Effort::kHigh)
    return {planning({32, 2, 2, 8}, {64, 2, 5, 16}, {32, 2, 3, 8}), 5, usual};
  if (side < kLargeSide) return {usual};
  return {planning({8, 1, 1, 3}, {24, 2, 4, 5}, {16, 1, 3, 3})};
}

Routing TwoWayRouting(Effort effort, const Position& position,
                      bool is_whole_game) {
  const int cells = position.open_count();
  const bool is_tiny = cells <= kTinyBoardCells;
  // A network is no help in games that are unlike those it learned from.
  const bool has_net = is_whole_game && cells >= kTinyBoardCells - 1;
  const ValueNet* net = is_tiny ? &kTwoWaySide6Net : &kTwoWaySide11Net;
  const auto planning = [&](Breadth breadth) {
    return Planning{.weights = is_tiny ? &kTwoWaySide6 : &kTwoWaySide11,
                    .breadth = breadth,
                    .ring_steps = 3 * MeanSide(position.grid()),
                    .net = has_net ? net : nullptr};
  };
  const Planning quick = planning({8, 2, 3, 4});
  if (effort == Effort::kLow) return {quick};
  // Late in a game, a longer route often pays by tidying up.
  const Planning usual =
      is_whole_game ? planning({16, 3, is_tiny ? 7 : 9, 4}) : quick;
  if (effort == Effort::kNormal) return {usual};
  return {planning({40, 6, 9, 6}), 5, usual};
}

Settings SecondRevision(Effort effort, const Position& position) {
  const Grid& grid = position.grid();
  const int cells = position.open_count();
  // One-way streets keep a long body tidy, but they cost too much on a tiny
  // board, and fit a small one with two odd sides badly.
  const bool has_odd_sides = grid.area() % 2 != 0;
  if (cells <= (has_odd_sides ? kSmallOddBoardCells : kTinyBoardCells))
    return {.two_way = TwoWayRouting(effort, position, /*is_whole_game=*/true)};
  return {
      .one_way = OneWayRouting(effort, position),
      .two_way = TwoWayRouting(effort, position, /*is_whole_game=*/false),
      .opening_length = effort == Effort::kLow
                            ? 0
                            : std::min(3 * ShorterSide(grid), kLongestOpening)};
}

}  // namespace

Settings SettingsFor(int revision, Effort effort, const Position& position) {
  return revision == 1 ? FirstRevision(effort, position)
                       : SecondRevision(effort, position);
}

}  // namespace snakepit::champion

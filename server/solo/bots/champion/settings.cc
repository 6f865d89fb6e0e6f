#include "server/solo/bots/champion/settings.h"

#include <algorithm>
#include <utility>

#include "server/solo/bots/champion/value/tables.h"

namespace snakepit::champion {
namespace {

// From here on, long routes need a wider beam.
constexpr int kLargeSide = 24;
// Up to these sizes, it plays whole games on two-way streets.
constexpr int kTinyBoardCells = 6 * 6;
constexpr int kSmallOddBoardCells = 13 * 13;
// Beyond this length, two-way streets cost more time than they save steps.
constexpr int kLongestOpening = 36;
// One-way streets fit a board with two odd sides less well. There it joins them
// later, and leaves them when so few cells are empty.
constexpr int kLongestOddOpening = 60;
constexpr int kEndingCells = 12;

// Boards of up to so many cells use the tables that were learned on 10x10.
constexpr int kSmallBoardCells = 10 * 18;
// How many of the best routes the Lookahead compares at high effort.
constexpr int kFinalists = 5;

// The three searches on one-way streets: see Planning.
struct Searches {
  Breadth no_rings = {};
  Breadth rings = {};
  Breadth long_rings = {};
};

constexpr Searches kLowEffort = {
    .rings = {.beam = 4, .per_cell = 2, .lengths = 1, .routes = 1}};
constexpr Searches kUsualOnSmallBoard = {
    .no_rings = {.beam = 8, .per_cell = 2, .lengths = 1, .routes = 4},
    .rings = {.beam = 12, .per_cell = 2, .lengths = 3, .routes = 4}};
constexpr Searches kHighEffortOnSmallBoard = {
    .no_rings = {.beam = 32, .per_cell = 4, .lengths = 2, .routes = 8},
    .rings = {.beam = 64, .per_cell = 6, .lengths = 5, .routes = 16}};
constexpr Searches kUsual = {
    .no_rings = {.beam = 3, .per_cell = 1, .lengths = 1, .routes = 2},
    .rings = {.beam = 6, .per_cell = 1, .lengths = 3, .routes = 3},
    .long_rings = {.beam = 4, .per_cell = 1, .lengths = 1, .routes = 2}};
constexpr Searches kUsualOnLargeBoard = {
    .no_rings = {.beam = 8, .per_cell = 1, .lengths = 1, .routes = 3},
    .rings = {.beam = 24, .per_cell = 2, .lengths = 4, .routes = 5},
    .long_rings = {.beam = 16, .per_cell = 1, .lengths = 3, .routes = 3}};
constexpr Searches kHighEffort = {
    .no_rings = {.beam = 32, .per_cell = 2, .lengths = 2, .routes = 8},
    .rings = {.beam = 64, .per_cell = 2, .lengths = 5, .routes = 16},
    .long_rings = {.beam = 32, .per_cell = 2, .lengths = 3, .routes = 8}};

constexpr Breadth kQuickTwoWay = {
    .beam = 8, .per_cell = 2, .lengths = 3, .routes = 4};
constexpr Breadth kHighEffortTwoWay = {
    .beam = 40, .per_cell = 6, .lengths = 9, .routes = 6};

Routing OneWayRouting(Effort effort, const Position& position) {
  const int side = MeanSide(position.grid());
  const bool is_small = position.open_count() <= kSmallBoardCells;
  const int usual_ring_steps = is_small ? 2 * side : side * 5 / 2;
  const auto planning = [&](const Searches& searches) {
    return Planning{
        .weights = is_small ? &kOneWaySide10 : &kOneWaySide18,
        .breadth = searches.no_rings,
        .ring_breadth = searches.rings,
        .ring_steps = effort == Effort::kLow ? side : usual_ring_steps,
        .long_ring_breadth = searches.long_rings,
        .long_ring_steps = is_small ? 0 : side * 29 / 4,
        .net = &LearnedNet(is_small ? Net::kOneWay10 : Net::kOneWay18)};
  };
  if (effort == Effort::kLow) return {planning(kLowEffort)};
  const Planning usual = planning(is_small ? kUsualOnSmallBoard : kUsual);
  if (effort == Effort::kHigh) {
    return {
        .planning = planning(is_small ? kHighEffortOnSmallBoard : kHighEffort),
        .finalists = kFinalists,
        .trials = usual};
  }
  return {is_small || side < kLargeSide ? usual : planning(kUsualOnLargeBoard)};
}

// Returns the network that learned on the board most like this one, and the
// weights that it corrects.
std::pair<Net, const Weights*> TwoWayTables(int cells) {
  if (cells % 2 == 0 && cells <= kTinyBoardCells)
    return {cells <= 4 * 6 ? Net::kTwoWay4 : Net::kTwoWay6, &kTwoWaySide6};
  if (cells == 5 * 5) return {Net::kTwoWay5, &kTwoWaySide6};
  if (cells < 9 * 9) return {Net::kTwoWay7, &kTwoWaySide11};
  return {cells <= kSmallOddBoardCells ? Net::kTwoWay11 : Net::kEnding,
          &kTwoWaySide11};
}

// `is_main` is false for an opening, or for a board that one-way streets turn
// out not to fit.
Routing TwoWayRouting(Effort effort, const Position& position, bool is_main) {
  const auto [name, weights] = TwoWayTables(position.open_count());
  const bool is_tiny = weights == &kTwoWaySide6;
  // A network is no help in games that are unlike those it learned from.
  const ValueNet* net = is_main ? &LearnedNet(name) : nullptr;
  const auto planning = [&](Breadth breadth) {
    return Planning{.weights = weights,
                    .breadth = breadth,
                    .ring_steps = 3 * MeanSide(position.grid()),
                    .net = net};
  };
  const Planning quick = planning(kQuickTwoWay);
  if (effort == Effort::kLow) return {quick};
  // Late in a game, a longer route often pays by tidying up.
  const Planning usual = is_main ? planning({.beam = 16,
                                             .per_cell = 3,
                                             .lengths = is_tiny ? 7 : 9,
                                             .routes = 4})
                                 : quick;
  if (effort == Effort::kNormal) return {usual};
  return {.planning = planning(kHighEffortTwoWay),
          .finalists = kFinalists,
          .trials = usual};
}

// A route may be as long as the board has cells. For each of its steps, a beam
// keeps nodes of 20 bytes, and each route found is held by the search and the
// planner. The buffers of the first two may be half empty.
size_t SearchBytesPerCell(const Searches& searches) {
  const auto& [no_rings, rings, long_rings] = searches;
  return 2 * 20 * rings.beam +
         3 * sizeof(Cell) *
             (no_rings.most_routes() + rings.most_routes() +
              long_rings.most_routes());
}

}  // namespace

Settings SettingsFor(Effort effort, const Position& position) {
  const Grid& grid = position.grid();
  const int cells = position.open_count();
  // One-way streets keep a long body tidy, but they cost too much on a tiny
  // board, and fit a small one with two odd sides badly.
  const bool has_odd_sides = grid.area() % 2 != 0;
  if (cells <= (has_odd_sides ? kSmallOddBoardCells : kTinyBoardCells))
    return {.two_way = TwoWayRouting(effort, position, /*is_main=*/true)};
  Settings settings = {
      .one_way = OneWayRouting(effort, position),
      .two_way = TwoWayRouting(effort, position, /*is_main=*/false)};
  if (effort == Effort::kLow) return settings;
  const int side = std::min(grid.width(), grid.height());
  settings.opening_length = std::min(3 * side, kLongestOpening);
  if (has_odd_sides) {
    settings.opening_length = std::min(4 * side, kLongestOddOpening);
    settings.ending_cells = kEndingCells;
    settings.ending = TwoWayRouting(effort, position, /*is_main=*/true);
  }
  return settings;
}

size_t BytesPerCell(Effort effort) {
  // The streets, timetables and surveys, which are made at the start.
  constexpr size_t kTableBytes = 1536;
  const bool is_high = effort == Effort::kHigh;
  const Searches& below_high =
      effort == Effort::kLow ? kLowEffort : kUsualOnLargeBoard;
  // One-way streets are laid each way round.
  return kTableBytes +
         2 * SearchBytesPerCell(is_high ? kHighEffort : below_high) +
         SearchBytesPerCell(
             {.rings = is_high ? kHighEffortTwoWay : kQuickTwoWay});
}

}  // namespace snakepit::champion

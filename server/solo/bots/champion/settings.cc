#include "server/solo/bots/champion/settings.h"

#include <algorithm>
#include <optional>

#include "server/solo/bots/champion/value/tables.h"

namespace snakepit::champion {
namespace {

// Beyond this length, two-way streets cost more steps than they save.
constexpr int kLongestOpening = 54;
// A board with two odd sides ends on two-way streets, with so many cells empty.
constexpr int kEndingCells = 12;
// Boards of up to so many cells use the one-way tables of 10x10.
constexpr int kSmallBoardCells = 10 * 18;
// From here on, long routes need a wider beam.
constexpr int kLargeSide = 24;
// How many of the best routes the Lookahead compares.
constexpr int kFinalists = 5;

// The two searches on one-way streets: see Planning.
struct Searches {
  Breadth rings = {};
  Breadth long_rings = {};
};

// Each is {beam, per_cell, shortest, passes, laps, longer}.
constexpr Searches kQuickOneWay = {{5, 1, 1}};
constexpr Searches kUsualOneWay = {{20, 1, 6, 2, 4, 2}, {6, 1, 2, 2, 4, 1}};
constexpr Searches kWideOneWay = {{32, 1, 8, 3, 4, 1}, {16, 1, 3, 2, 5, 1}};
constexpr Searches kWidestOneWay = {{96, 2, 16, 4, 3, 4}, {32, 1, 6, 3, 3, 2}};
constexpr Breadth kOpening = {8, 2, 4};
constexpr Breadth kQuickTwoWay = {8, 2, 4, 2, 2, 4};
constexpr Breadth kUsualTwoWay = {24, 3, 8, 5, 2, 4};
// Late in a game on an odd board, a long route often pays by moving the spare.
constexpr Breadth kLongTwoWay = {24, 4, 8, 6, 3, 4};
constexpr Breadth kWidestTwoWay = {48, 6, 12, 7, 3, 4};

bool HasOddSides(const Grid& grid) { return grid.area() % 2 != 0; }

Routing OneWayRouting(Effort effort, const Position& position) {
  const int side = MeanSide(position.grid());
  const bool is_small = position.open_count() <= kSmallBoardCells;
  const int usual_ring_steps = is_small ? 4 * side : side * 5 / 2;
  const auto planning = [&](const Searches& searches) {
    return Planning{
        .weights = is_small ? &kOneWaySide10 : &kOneWaySide18,
        .breadth = searches.rings,
        .ring_steps = effort == Effort::kLow ? side : usual_ring_steps,
        .long_ring_breadth = is_small ? Breadth{} : searches.long_rings,
        .long_ring_steps = is_small ? 0 : side * 29 / 4,
        .net = &LearnedNet(is_small ? Net::kOneWay10 : Net::kOneWay18)};
  };
  if (effort == Effort::kLow) return {planning(kQuickOneWay)};
  if (effort == Effort::kHigh)
    return {planning(kWidestOneWay), kFinalists, planning(kUsualOneWay)};
  // Long blocks allow more routes, too.
  const bool is_wide = side >= kLargeSide || HasOddSides(position.grid());
  return {planning(is_wide ? kWideOneWay : kUsualOneWay)};
}

// Returns the network for a whole game on two-way streets, if they are better.
// They shorten routes, but take longer to search, and a large body gets untidy.
std::optional<Net> WholeGameNet(Effort effort, const Position& position) {
  const Grid& grid = position.grid();
  const int cells = position.open_count();
  const bool is_odd = cells % 2 != 0;
  if (cells == 5 * 5) return Net::kTwoWay5;
  if (cells <= 6 * 6 && !is_odd)
    return cells <= 4 * 6 ? Net::kTwoWay4 : Net::kTwoWay6;
  if (cells < 9 * 9 && is_odd) return Net::kTwoWay7;
  // The larger networks mislead in games unlike those that they learned from.
  if (cells > 11 * 11 || std::max(grid.width(), grid.height()) > 15 ||
      position.has_walls() || position.apples().size() > 1)
    return std::nullopt;
  if (is_odd) return Net::kTwoWay11;
  return effort == Effort::kLow ? std::nullopt : std::optional(Net::kTwoWay10);
}

// Without a network, it is for where one-way streets turn out not to fit.
Routing TwoWayRouting(Effort effort, const Grid& grid, std::optional<Net> net) {
  const Weights* weights = &kTwoWaySide11;
  if (net == Net::kTwoWay10) weights = &kTwoWaySide10;
  if (net == Net::kTwoWay4 || net == Net::kTwoWay5 || net == Net::kTwoWay6)
    weights = &kTwoWaySide6;
  const auto planning = [&](Breadth breadth) {
    return Planning{.weights = weights,
                    .breadth = breadth,
                    .ring_steps = 3 * MeanSide(grid),
                    .net = net.has_value() ? &LearnedNet(*net) : nullptr};
  };
  const Planning usual =
      planning(effort == Effort::kLow || !net.has_value() ? kQuickTwoWay
               : HasOddSides(grid)                        ? kLongTwoWay
                                                          : kUsualTwoWay);
  if (effort == Effort::kHigh)
    return {planning(kWidestTwoWay), kFinalists, usual};
  if (effort == Effort::kNormal && net == Net::kEnding)
    return {usual, kFinalists, planning(kQuickTwoWay)};
  return {usual};
}

// A route may be as long as the board has cells. For each of its steps, a beam
// keeps nodes of 20 bytes, and each route found is held by the search and the
// planner. The buffers of the first two may be half empty.
size_t SearchBytesPerCell(const Searches& searches) {
  const auto& [rings, long_rings] = searches;
  return 2 * 20 * rings.beam +
         3 * sizeof(Cell) * (rings.most_routes() + long_rings.most_routes());
}

}  // namespace

Settings SettingsFor(Effort effort, const Position& position) {
  const Grid& grid = position.grid();
  const std::optional<Net> net = WholeGameNet(effort, position);
  Settings settings = {.two_way = TwoWayRouting(effort, grid, net)};
  if (net.has_value()) return settings;
  settings.one_way = OneWayRouting(effort, position);
  if (HasOddSides(grid)) {
    settings.ending_cells = kEndingCells;
    settings.ending = TwoWayRouting(effort, grid, Net::kEnding);
  }
  if (effort == Effort::kLow) return settings;
  settings.opening_length =
      std::min(3 * std::min(grid.width(), grid.height()), kLongestOpening);
  // The one-way weights favour shapes that are easy to take onto the streets.
  settings.opening.planning = {.weights = settings.one_way.planning.weights,
                               .breadth = kOpening,
                               .ring_steps = 3 * MeanSide(grid)};
  return settings;
}

size_t BytesPerCell(Effort effort) {
  // The streets, timetables and surveys, which are made at the start.
  constexpr size_t kTableBytes = 1536;
  const bool is_high = effort == Effort::kHigh;
  const Searches& below_high =
      effort == Effort::kLow ? kQuickOneWay : kWideOneWay;
  // One-way streets are laid each way round.
  return kTableBytes +
         2 * SearchBytesPerCell(is_high ? kWidestOneWay : below_high) +
         SearchBytesPerCell({is_high ? kWidestTwoWay : kQuickTwoWay});
}

}  // namespace snakepit::champion

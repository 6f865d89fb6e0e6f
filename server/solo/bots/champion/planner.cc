#include "server/solo/bots/champion/planner.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace snakepit::champion {

Planner::Planner(Streets& streets, const Planning& planning)
    : streets_(streets),
      planning_(planning),
      timetable_(streets),
      search_(streets),
      survey_(streets, planning.ring_steps, planning.long_ring_steps),
      patterns_(streets) {
  if (streets.is_two_way()) gap_finder_.emplace(streets);
}

std::span<const RankedRoute> Planner::Rank(std::span<const Cell> body,
                                           std::span<const Cell> apples,
                                           bool may_trail) {
  if (std::ssize(body) >= streets_.cell_count()) return {};
  timetable_.Set(streets_, body);
  const WeightSet weight_set = WeightsForLength(
      *planning_.weights, timetable_.length(), streets_.cell_count());
  FindRoutes(body, apples, weight_set.step, may_trail);
  choices_.clear();
  // The routes come shortest first, and nothing follows the last apple.
  if (!routes_.empty() && (planning_.breadth.most_routes() == 1 ||
                           std::ssize(body) + 1 == streets_.cell_count())) {
    choices_.push_back({routes_[0], std::ssize(routes_[0]) * kStepCost});
    return choices_;
  }
  std::optional<Correction> correction;
  if (planning_.net != nullptr) {
    correction.emplace(
        *planning_.net,
        ProgressAt(timetable_.length() + 1, streets_.cell_count()),
        survey_.side());
  }
  for (std::span<const Route> routes = routes_; !routes.empty();) {
    const auto batch = routes.first(std::min<size_t>(routes.size(), kLanes));
    const auto features = survey_.Measure(timetable_, apples, batch);
    std::span<const AlignedLanes> patterns;
    if (correction.has_value())
      patterns = patterns_.Find(timetable_, survey_, batch);
    for (size_t i = 0; i < batch.size(); ++i) {
      int64_t cost = std::inner_product(
          weight_set.value.begin(), weight_set.value.end(), features[i].begin(),
          std::ssize(batch[i]) * kStepCost, std::plus(),
          std::multiplies<int64_t>());
      if (correction.has_value())
        cost += correction->Of(features[i], patterns, i);
      // By insertion, so that equal routes stay in the order they were found.
      choices_.insert(
          std::ranges::upper_bound(choices_, cost, {}, &RankedRoute::cost),
          {batch[i], cost});
    }
    routes = routes.subspan(batch.size());
  }
  return choices_;
}

void Planner::FindRoutes(std::span<const Cell> body,
                         std::span<const Cell> apples,
                         const StepWeights& weights, bool may_trail) {
  routes_.clear();
  // The fewer cells are empty, the likelier an apple is to land in a ring.
  const int room = streets_.cell_count() - timetable_.length();
  RouteLimits limits = {
      .not_before = may_trail ? 0 : timetable_.steps_until_on_streets(),
      .ring_steps = std::min(planning_.ring_steps, room / 2)};
  // A long body will not find its way onto the streets in one route.
  const Grid& grid = streets_.grid();
  if (limits.not_before > 2 * (grid.width() + grid.height())) return;

  const auto is_wanted = [&](Route route) {
    return !gap_finder_.has_value() || room == 1 ||
           gap_finder_->Match(BodyAfter(body, route));
  };
  // The routes are copied, since the next search reuses their buffer.
  const auto add_routes = [&](Breadth breadth) {
    for (const Route route : search_.Find(timetable_, apples, breadth, weights,
                                          limits, is_wanted)) {
      if (route_cells_.size() == routes_.size()) route_cells_.emplace_back();
      std::vector<Cell>& cells = route_cells_[routes_.size()];
      cells.assign(route.begin(), route.end());
      routes_.emplace_back(cells);
    }
  };
  add_routes(planning_.breadth);
  if (planning_.long_ring_breadth.beam == 0) return;
  limits.ring_steps = planning_.long_ring_steps;
  if (!routes_.empty()) limits.shorter_than = std::ssize(routes_.front());
  add_routes(planning_.long_ring_breadth);
}

bool Planner::Prove(std::span<const Cell> body, Route route, Witness& witness) {
  if (!route.empty()) body = BodyAfter(body, route);
  if (gap_finder_.has_value()) return gap_finder_->Complete(body, witness);
  witness.spare = streets_.spare();
  witness.twin = streets_.twin();
  return streets_.CompleteLoop(body, witness.next) ||
         streets_.CompleteLoopWithGaps(body, witness.next);
}

std::span<const Cell> Planner::BodyAfter(std::span<const Cell> body,
                                         Route route) {
  trail_.assign(body.begin(), body.end());
  trail_.insert(trail_.end(), route.begin(), route.end());
  return Route(trail_).last(body.size() + 1);
}

}  // namespace snakepit::champion

// Chooses the route to the next apple along one set of streets, and builds the
// witness for its end.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_PLANNER_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_PLANNER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/solo/bots/champion/gap_finder.h"
#include "server/solo/bots/champion/route_search.h"
#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/timetable.h"
#include "server/solo/bots/champion/value/patterns.h"
#include "server/solo/bots/champion/value/survey.h"
#include "server/solo/bots/champion/value/value_net.h"
#include "server/solo/bots/champion/value/weights.h"
#include "server/solo/bots/champion/witness.h"

namespace snakepit::champion {

// How a planner searches.
struct Planning {
  // It must outlive the planner.
  const Weights* weights = nullptr;
  Breadth breadth = {};
  // The steps after the apple for which a route's rings may stay closed. On
  // two-way streets it is only the longest wait that the value allows for.
  int ring_steps = 0;
  // For a second search, whose rings may stay closed for longer. That is
  // costly, so it looks only for routes that are shorter than all others.
  Breadth long_ring_breadth = {};
  int long_ring_steps = 0;
  // Corrects the value, unless it is null. It must outlive the planner.
  const ValueNet* net = nullptr;
};

// A route, and how good it is.
struct RankedRoute {
  Route route;
  // Its steps plus a learned estimate of the steps that its end position will
  // cost later, times kStepCost. Lower is better.
  int64_t cost;
};
inline constexpr int64_t kStepCost = int64_t{kFeatureUnit} * kWeightUnit;

// Bodies are tail first, and they and apples are given in street cells. Does
// not allocate once its buffers have grown.
class Planner {
 public:
  // `streets` must outlive the planner.
  Planner(Streets& streets, const Planning& planning);

  // False only if no body has a witness on these streets.
  bool may_have_loop() const {
    return !gap_finder_.has_value() || gap_finder_->may_have_loop();
  }

  // Returns the routes found, if any, cheapest first. They are valid until the
  // next call. A lone route's end may be left unmeasured, and add no cost.
  // Their ends leave the whole body on the streets, unless it `may_trail`.
  std::span<const RankedRoute> Rank(std::span<const Cell> body,
                                    std::span<const Cell> apples,
                                    bool may_trail = false);

  // Builds the witness for `body` once it has eaten at the end of `route`, or
  // as it is if the route is empty. On two-way streets, that can fail even for
  // a ranked route. A failure spoils `witness`.
  bool Prove(std::span<const Cell> body, Route route, Witness& witness);

 private:
  void FindRoutes(std::span<const Cell> body, std::span<const Cell> apples,
                  const StepWeights& weights, bool may_trail);
  std::span<const Cell> BodyAfter(std::span<const Cell> body, Route route);

  Streets& streets_;
  Planning planning_;
  Timetable timetable_;
  RouteSearch search_;
  std::optional<GapFinder> gap_finder_;
  Survey survey_;
  Patterns patterns_;
  std::vector<Cell> trail_;
  // These point into `route_cells_`, which may have spare buffers at its end.
  std::vector<Route> routes_;
  std::vector<std::vector<Cell>> route_cells_;
  std::vector<RankedRoute> choices_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_PLANNER_H_

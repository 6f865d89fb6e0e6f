// Chooses the route to the next apple along the streets.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_PLANNER_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_PLANNER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/bots/champion/route_search.h"
#include "server/bots/champion/streets.h"
#include "server/bots/champion/survey.h"
#include "server/bots/champion/timetable.h"
#include "server/bots/champion/weights.h"

namespace snakepit::champion {

// A route that ends with the body on a loop, and how good it is.
struct RankedRoute {
  Route route;
  // Its steps plus a learned estimate of the steps that its end position will
  // cost later, times kStepCost. Lower is better.
  int64_t cost;
  Features features;
};
inline constexpr int64_t kStepCost = int64_t{kFeatureUnit} * kWeightUnit;

// Does not allocate once its buffers have grown.
class Planner {
 public:
  // `streets` and `weights` must outlive the planner.
  Planner(const Streets& streets, const Weights& weights, Breadth breadth);

  // Returns the routes found, if any, cheapest first. They are valid until the
  // next call. `body` is tail first; it and `apples` are street cells. If the
  // breadth allows only one route, its end is not measured and adds no cost.
  std::span<const RankedRoute> Rank(std::span<const Cell> body,
                                    std::span<const Cell> apples);

 private:
  const Streets& streets_;
  const Weights& weights_;
  Breadth breadth_;
  Timetable timetable_;
  RouteSearch search_;
  Survey survey_;
  std::vector<RankedRoute> choices_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_PLANNER_H_

#include "server/bots/champion/planner.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace snakepit::champion {

Planner::Planner(const Streets& streets, const Weights& weights,
                 Breadth breadth)
    : streets_(streets),
      weights_(weights),
      breadth_(breadth),
      timetable_(streets),
      search_(streets),
      survey_(streets) {}

std::span<const RankedRoute> Planner::Rank(std::span<const Cell> body,
                                           std::span<const Cell> apples) {
  timetable_.Set(streets_, body);
  // A long body will not find its way onto the streets in one route.
  const Grid& grid = streets_.grid();
  if (timetable_.length() >= streets_.cell_count() ||
      timetable_.steps_until_on_loop() > 2 * (grid.width() + grid.height())) {
    return {};
  }
  const WeightSet weight_set =
      WeightsForLength(weights_, timetable_.length(), streets_.cell_count());
  std::span<const Route> routes =
      search_.Find(timetable_, apples, breadth_, weight_set.step);
  choices_.clear();
  if (breadth_.lengths * breadth_.routes == 1 && !routes.empty()) {
    choices_.push_back({routes[0], std::ssize(routes[0]) * kStepCost, {}});
    return choices_;
  }
  while (!routes.empty()) {
    const auto batch =
        routes.first(std::min<size_t>(routes.size(), Survey::kLanes));
    const auto features = survey_.Measure(timetable_, apples, batch);
    for (size_t i = 0; i < batch.size(); ++i) {
      const int64_t cost = std::inner_product(
          weight_set.value.begin(), weight_set.value.end(), features[i].begin(),
          std::ssize(batch[i]) * kStepCost, std::plus(),
          std::multiplies<int64_t>());
      choices_.push_back({batch[i], cost, features[i]});
    }
    routes = routes.subspan(batch.size());
  }
  std::ranges::sort(choices_, {}, [](const RankedRoute& choice) {
    return std::pair(choice.cost, choice.route.data());
  });
  return choices_;
}

}  // namespace snakepit::champion

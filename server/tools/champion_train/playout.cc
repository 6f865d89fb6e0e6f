#include "server/tools/champion_train/playout.h"

#include <cmath>
#include <utility>

namespace snakepit::champion {
namespace {

// A fork takes one of this many routes.
constexpr size_t kNextBestRoutes = 8;
// The survey's distances are not quite the steps that an apple takes.
constexpr double kLuckShare = 0.9;

Streets StreetsOf(const Course& course) {
  const Position position({course.side, course.side});
  return course.is_two_way ? Streets::LayTwoWay(position)
                           : *Streets::Lay(position, /*clockwise=*/false);
}

void Advance(std::vector<Cell>& body, Route route, bool eats) {
  body.insert(body.end(), route.begin(), route.end());
  body.erase(body.begin(), body.begin() + std::ssize(route) - (eats ? 1 : 0));
}

}  // namespace

double Course::Share(int knot, int length) const {
  return std::max(
      0.0, 1 - std::abs(length * (kKnotCount - 1.0) / (side * side) - knot));
}

TrainingBoard::TrainingBoard(const Course& course)
    : streets_(StreetsOf(course)),
      planner_(streets_, course.planning),
      timetable_(streets_),
      survey_(streets_, course.planning.ring_steps,
              course.planning.long_ring_steps) {}

Playout TrainingBoard::Start() {
  const Grid& grid = streets_.grid();
  const Cell tail = grid.CellAt({0, grid.height() / 2 | 1});
  Playout playout;
  playout.body = {tail, tail + 1, tail + 2};
  playout.luck.resize(grid.size());
  planner_.Prove(playout.body, {}, playout.witness);
  return playout;
}

void TrainingBoard::Play(Playout& playout, Cell apple) {
  playout.steps = 0;
  other_routes_ = {};
  for (std::vector<Cell> leg;;) {
    const auto choices = planner_.Rank(playout.body, {&apple, 1});
    for (size_t i = 0; i < choices.size(); ++i) {
      if (!Take(playout, choices[i].route, apple)) continue;
      if (leg.empty()) other_routes_ = choices.subspan(i + 1);
      return;
    }
    FollowWitness(playout.witness, playout.body, {&apple, 1},
                  streets_.cell_count(), leg);
    if (leg.back() == apple) return Eat(playout, leg, apple);
    Advance(playout.body, leg, /*eats=*/false);
    playout.steps += std::ssize(leg);
  }
}

bool TrainingBoard::PlayAnotherRoute(Playout& playout, Cell apple,
                                     Random& random) {
  const size_t count = std::min(other_routes_.size(), kNextBestRoutes);
  playout.steps = 0;
  return count > 0 &&
         Take(playout, other_routes_[random.Below(count)].route, apple);
}

bool TrainingBoard::Take(Playout& playout, Route route, Cell apple) {
  if (!planner_.Prove(playout.body, route, proof_)) return false;
  std::swap(playout.witness, proof_);
  Eat(playout, route, apple);
  return true;
}

void TrainingBoard::Eat(Playout& playout, Route route, Cell apple) {
  playout.steps += std::ssize(route) - kLuckShare * playout.luck[apple];
  timetable_.Set(streets_, playout.body);
  playout.features = survey_.Measure(timetable_, {}, {&route, 1})[0];
  const float mean = 1.0F * playout.features[kTravel] / kFeatureUnit;
  for (Cell cell = 0; cell < std::ssize(playout.luck); ++cell)
    playout.luck[cell] = survey_.Steps(kLoose, 0, cell) - mean;
  Advance(playout.body, route, /*eats=*/true);
}

}  // namespace snakepit::champion

#include "server/tools/champion_train/playout.h"

#include <cmath>
#include <utility>

#include "server/solo/bots/champion/champion.h"
#include "server/solo/rules/game.h"

namespace snakepit::champion {
namespace {

// A fork takes one of this many routes.
constexpr size_t kNextBestRoutes = 8;
// The survey's distances are not quite the steps that an apple takes.
constexpr double kLuckShare = 0.9;

Streets StreetsOf(const Course& course) {
  const Position position(course.grid);
  return course.is_two_way ? Streets::LayTwoWay(position)
                           : *Streets::Lay(position, /*clockwise=*/false);
}

void Advance(std::vector<Cell>& body, Route route, bool eats) {
  body.insert(body.end(), route.begin(), route.end());
  body.erase(body.begin(), body.begin() + std::ssize(route) - (eats ? 1 : 0));
}

}  // namespace

double Course::Share(int knot, int length) const {
  return std::max(0.0,
                  1 - std::abs(length * (kKnotCount - 1.0) / cells() - knot));
}

TrainingBoard::TrainingBoard(const Course& course)
    : course_(course),
      streets_(StreetsOf(course)),
      planner_(streets_, course.planning),
      timetable_(streets_),
      survey_(streets_, course.planning.ring_steps,
              course.planning.long_ring_steps),
      patterns_(streets_) {}

Playout TrainingBoard::Start(Random& random) {
  const Grid& grid = streets_.grid();
  Playout playout;
  playout.luck.resize(grid.size());
  playout.waits.resize(grid.size());
  if (!course_.is_two_way) {
    const Cell tail = grid.CellAt({0, grid.height() / 2 | 1});
    playout.body = {tail, tail + 1, tail + 2};
    planner_.Prove(playout.body, {}, playout.witness);
    return playout;
  }
  // The champion itself plays up to the start.
  Rules rules;
  rules.width = grid.width();
  rules.height = grid.height();
  Game game = *Game::Start(rules, random.Next());
  const Position& position = game.position();
  Champion bot({position, kPlayer, 0, random},
               SettingsFor(Effort::kNormal, position));
  while (position.player().length() < course_.first_length) {
    for (const Direction move : bot.Think(position).moves) game.Step(move);
  }
  for (int i = 0; i < course_.first_length; ++i)
    playout.body.push_back(position.player().FromTail(i));
  playout.witness = bot.witness();
  return playout;
}

double TrainingBoard::CostOf(const Playout& playout, Cell apple) {
  const auto choices = planner_.Rank(playout.body, {&apple, 1});
  return choices.empty() ? 1e9 : 1.0 * choices[0].cost / kStepCost;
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
  const bool is_last = std::ssize(playout.body) + 1 == course_.cells();
  if (!is_last && !planner_.Prove(playout.body, route, proof_)) return false;
  std::swap(playout.witness, proof_);
  Eat(playout, route, apple);
  return true;
}

void TrainingBoard::Eat(Playout& playout, Route route, Cell apple) {
  playout.steps += std::ssize(route) - kLuckShare * playout.luck[apple];
  playout.wait = playout.waits[apple];
  timetable_.Set(streets_, playout.body);
  Sight sight = {survey_.Measure(timetable_, {}, {&route, 1})[0], {}};
  std::array<uint16_t, kPatternCount> counts = {};
  for (const AlignedLanes& pattern :
       patterns_.Find(timetable_, survey_, {&route, 1}))
    ++counts[pattern.lanes[0]];
  for (uint16_t pattern = 1; pattern < kPatternCount; ++pattern) {
    if (counts[pattern] > 0)
      sight.tallies.push_back({pattern, counts[pattern]});
  }
  const int mean =
      sight.features[course_.is_two_way ? kFirstGapFeature + kThroughTravel
                                        : kTravel];
  for (Cell cell = 0; cell < std::ssize(playout.luck); ++cell) {
    playout.luck[cell] =
        survey_.waits()[cell].lanes[0] - 1.0F * mean / kFeatureUnit;
    playout.waits[cell] = patterns_.WaitAt(cell);
  }
  playout.sight = std::make_shared<Sight>(sight);
  Advance(playout.body, route, /*eats=*/true);
}

}  // namespace snakepit::champion

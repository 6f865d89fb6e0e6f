#include "server/battle/bots/duelist/features.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <cstdlib>
#include <span>

#include "server/base/cpu_dispatch.h"
#include "server/battle/bots/duelist/territory.h"

namespace snakepit::battle::duelist {
namespace {

template <typename Set>
using Territories = boost::container::static_vector<Territory<Set>, kMaxSeats>;

// Returns the living snakes' territories, longest first.
template <typename Set>
Territories<Set> ShareOut(const World<Set>& world) {
  Territories<Set> all;
  for (const int snake : world.LongestFirst()) all.emplace_back(snake);
  const std::span any(all.data(), all.size());
  if (all.size() == 2) {
    Spread(world, any.template first<2>());
  } else if (all.size() == 3) {
    Spread(world, any.template first<3>());
  } else if (all.size() == 4) {
    Spread(world, any.template first<4>());
  } else {
    Spread(world, any);
  }
  return all;
}

template <typename Set>
const Territory<Set>& TerritoryOf(const Territories<Set>& all, int snake) {
  return *std::ranges::find(all, snake, &Territory<Set>::snake);
}

// Gives each measure its inputs.
class Encoder {
 public:
  Encoder(bool is_crowd, uint8_t kind, Features* ends)
      : features_{is_crowd, kind, {}}, ends_(ends) {}

  void Add(int measure, int least, int most) {
    features_.inputs[measures_] =
        first_input_ + std::clamp(measure, least, most) - least;
    first_input_ += most - least + 1;
    if (ends_ != nullptr) ends_->inputs[measures_] = first_input_;
    ++measures_;
  }
  // Adds two measures from 0 up as one, with an input for each pair.
  void AddPair(int major, int most_major, int minor, int most_minor) {
    Add(std::clamp(major, 0, most_major) * (most_minor + 1) +
            std::clamp(minor, 0, most_minor),
        0, (most_major + 1) * (most_minor + 1) - 1);
  }

  const Features& Finish() const {
    assert(measures_ == features_.count() && first_input_ <= kInputCount);
    return features_;
  }

 private:
  Features features_;
  Features* ends_;
  int measures_ = 0;
  int first_input_ = 0;
};

// Small amounts are told apart more finely.
int HealthRange(int health) {
  return health < 20 ? health / 2 : 8 + health / 10;
}

// Returns the territory's size, as if the board were 11x11.
template <typename Set>
int DescribeSnake(const World<Set>& world, const Territory<Set>& territory,
                  int rival, Encoder& encoder) {
  const Terrain<Set>& terrain = world.terrain();
  const Board& board = terrain.board;
  const Body& body = world.body(territory.snake);
  const Set& cells = territory.cells;
  const int scale = (121 << 8) / board.area();
  const auto share = [&](const Set& part) { return part.Count() * scale >> 8; };
  const int room = cells.Count();

  encoder.Add(body.length() * scale >> 9, 1, 24);
  encoder.Add(HealthRange(body.health), 0, 18);
  encoder.Add(share(cells) / 2, 0, 55);
  encoder.Add(share(cells - world.occupied()) / 2, 0, 50);
  encoder.Add(share(cells & terrain.edge) / 2, 0, 20);
  encoder.Add(share(cells - terrain.hazards) / 3, 0, 35);
  // Blocks of 2x2 tell rooms from corridors.
  const Set pairs = cells & cells.Left();
  encoder.Add(share(pairs & pairs.Up()) / 2, 0, 45);
  // A snake changes colour with each move, so it cannot fill a surplus.
  encoder.Add(std::abs(2 * (cells & terrain.dark).Count() - room), 0, 7);
  encoder.Add(territory.early_sizes[0], 0, 10);
  encoder.Add(territory.early_sizes[1], 0, 32);
  encoder.Add(territory.early_sizes[2] / 2, 0, 36);
  encoder.Add((room - body.length()) / 2, -12, 12);
  encoder.Add(territory.slack < 0 ? -1 - room / 2 : territory.slack, -10, 12);

  const int to_food =
      territory.food_distance == 0 ? 20 : territory.food_distance;
  encoder.AddPair(to_food - 1, 12, (cells & world.food()).Count(), 4);
  const Square head = world.head(territory.snake);
  encoder.Add(HealthRange(body.health - to_food - 2 * terrain.damage[head]), -8,
              12);
  const auto [x, y] = PointOf(head);
  const int across =
      board.is_wrapped() ? 5 : std::min(x, board.width() - 1 - x);
  const int down = board.is_wrapped() ? 5 : std::min(y, board.height() - 1 - y);
  encoder.AddPair(std::min(across, down), 5, std::max(across, down), 5);
  encoder.Add(int{cells.Has(world.tail(territory.snake))} * 8 +
                  int{cells.Has(world.tail(rival))} * 4 +
                  int{body.stacked > 0} * 2 + int{terrain.damage[head] > 0},
              0, 15);
  return share(cells);
}

template <typename Set>
int Lead(const World<Set>& world, int snake, int other) {
  return world.body(snake).length() - world.body(other).length();
}

// Returns where a rival's head is from the snake's own, from 0 to 43.
template <typename Set>
int Bearing(const World<Set>& world, int rival) {
  const Point head = PointOf(world.head(0));
  const int apart = world.HeadsApart(0, rival);
  const int across = world.terrain().board.MovesApart(
      head, {PointOf(world.head(rival)).x, head.y});
  // Heads an odd number of moves apart never meet.
  const int range = apart > 10 ? 9 + apart % 2 : apart - 1;
  return range * 4 + std::min({across, apart - across, 3});
}

// With only two rivals, the snake itself stands in for the third.
template <typename Set>
void DescribeCrowd(const World<Set>& world, const Territories<Set>& all,
                   const Snakes& rivals, Encoder& encoder) {
  const int rival = rivals[0];
  const int second = rivals[1];
  const int third = rivals.size() > 2 ? rivals[2] : 0;
  const Terrain<Set>& terrain = world.terrain();
  int longest = 0;  // Of all but the nearest.
  int least_room = kMaxArea;
  int longer = 0;
  int as_long = 0;
  Set threats;
  for (const Territory<Set>& territory : all) {
    const int snake = territory.snake;
    if (snake == 0) continue;
    longer += int{Lead(world, 0, snake) < 0};
    as_long += int{Lead(world, 0, snake) == 0};
    if (Lead(world, 0, snake) <= 0) threats |= terrain.only[world.head(snake)];
    if (snake == rival) continue;
    if (longest == 0) longest = snake;
    least_room =
        std::min(least_room, territory.slack < 0 ? 0 : territory.cells.Count());
  }
  encoder.Add(world.living(), 2, 8);
  encoder.Add(Lead(world, 0, longest), -10, 10);
  encoder.Add(least_room / 2, 0, 15);
  encoder.AddPair(Lead(world, 0, second) + 1, 2, world.HeadsApart(0, second),
                  10);

  encoder.AddPair(Lead(world, 0, second) + 1, 2, Bearing(world, second), 27);
  encoder.Add(Lead(world, 0, second), -8, 8);
  const Territory<Set>& other = TerritoryOf(all, second);
  encoder.Add(HealthRange(world.body(second).health), 0, 18);
  encoder.Add(other.cells.Count() / 3, 0, 25);
  encoder.Add(other.early_sizes[1], 0, 28);
  // No food, at distance 0, counts as the furthest.
  encoder.AddPair((other.food_distance + 15) % 16 / 2, 7,
                  (other.cells & world.food()).Count(), 3);
  encoder.AddPair(Lead(world, rival, second) + 1, 2,
                  world.HeadsApart(rival, second) - 1, 9);
  encoder.AddPair(Lead(world, 0, third) + 1, 2, world.HeadsApart(0, third), 11);
  encoder.Add(Lead(world, 0, third), -8, 8);
  encoder.Add(Lead(world, 0, all.front().snake), -15, 0);
  encoder.Add(Lead(world, 0, all.back().snake), 0, 10);
  encoder.AddPair(longer, 3, as_long, 3);

  const Set head = terrain.only[world.head(0)];
  const Set moves = terrain.Around(head) & world.OpenCells();
  encoder.AddPair(moves.Count(), 3, (moves - terrain.Around(threats)).Count(),
                  3);
  // As the crow flies, since a rival may give way.
  int to_food = 0;
  for (Set near = head; to_food < 8 && (near & world.food()).IsEmpty();
       ++to_food)
    near |= terrain.Around(near);
  encoder.AddPair(longer, 3, to_food - 1, 7);
}

// The nearest rival is described as fully as the snake itself.
template <typename Set>
Features DescribeWorld(const World<Set>& world, Features* ends) {
  const Territories<Set> all = ShareOut(world);
  const Terrain<Set>& terrain = world.terrain();
  const Snakes rivals = world.RivalsByDistance();
  const int rival = rivals[0];
  const bool has_hazards =
      terrain.mode == Mode::kRoyale || !terrain.hazards.IsEmpty();
  const int game = IsConstrictor(terrain.mode) ? 3
                   : IsWrapped(terrain.mode)   ? 2
                                               : int{has_hazards};
  Encoder encoder(rivals.size() > 1, game, ends);
  const Territory<Set>& own = TerritoryOf(all, 0);
  const Territory<Set>& other = TerritoryOf(all, rival);
  const int own_share = DescribeSnake(world, own, rival, encoder);
  const int other_share = DescribeSnake(world, other, 0, encoder);
  encoder.Add((own_share - other_share) / 2, -35, 35);
  // The front between them, where it does not run along a body.
  encoder.Add(((terrain.Around(own.cells - world.occupied()) & other.cells) -
               world.occupied())
                  .Count(),
              0, 14);

  encoder.Add(Lead(world, 0, rival), -12, 12);
  encoder.AddPair(Lead(world, 0, rival) + 2, 4, Bearing(world, rival), 43);
  encoder.Add(world.food().Count(), 0, 12);
  if (rivals.size() > 1) DescribeCrowd(world, all, rivals, encoder);
  return encoder.Finish();
}

// Alone, a snake gains nothing by growing. It needs room, and food in time.
template <typename Set>
float ValueAlone(const World<Set>& world) {
  constexpr int kComfortableHealth = 30;
  const Territory<Set> own = TerritoryOf(ShareOut(world), 0);
  const Board& board = world.terrain().board;
  const int to_food = own.food_distance > 0 ? own.food_distance
                                            : board.width() + board.height();
  const int hunger = kComfortableHealth + to_food - world.body(0).health;
  const int percent = 40 * own.cells.Count() / board.area() -
                      (own.slack < 0 ? 40 : 0) - std::clamp(hunger, 0, 50) -
                      std::min(world.body(0).length(), 100) / 25;
  return static_cast<float>(percent) / 100;
}

// Only a plain function can be compiled for several CPUs.
SNAKEPIT_VECTORIZED_WHOLE Features DescribeSmall(const World<SmallSet>& world) {
  return DescribeWorld(world, nullptr);
}
SNAKEPIT_VECTORIZED_WHOLE Features DescribeLarge(const World<LargeSet>& world,
                                                 Features* ends) {
  return DescribeWorld(world, ends);
}

}  // namespace

Features Describe(const World<SmallSet>& world) { return DescribeSmall(world); }
Features Describe(const World<LargeSet>& world, Features* ends) {
  return DescribeLarge(world, ends);
}

float SoloValue(const World<SmallSet>& world) { return ValueAlone(world); }
float SoloValue(const World<LargeSet>& world) { return ValueAlone(world); }

}  // namespace snakepit::battle::duelist

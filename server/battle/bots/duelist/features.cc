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

// Returns what `use` makes of the living snakes' territories, longest first.
template <typename Set, typename Use>
auto WithTerritories(const World<Set>& world, Use use) {
  boost::container::static_vector<int, kMaxSeats> snakes;
  for (int snake = 0; snake < world.snakes(); ++snake) {
    if (!world.body(snake).is_alive()) continue;
    const auto shorter = std::ranges::find_if(snakes, [&](int other) {
      return world.body(other).length() < world.body(snake).length();
    });
    snakes.insert(shorter, snake);
  }
  const auto spread = [&](auto territories) {
    Spread(world, territories);
    return use(std::span<const Territory<Set>>(territories));
  };
  if (snakes.size() == 2) {
    std::array pair = {Territory<Set>(snakes[0]), Territory<Set>(snakes[1])};
    return spread(std::span(pair));
  }
  boost::container::static_vector<Territory<Set>, kMaxSeats> all;
  for (const int snake : snakes) all.emplace_back(snake);
  return spread(std::span(all.data(), all.size()));
}

template <typename Set>
const Territory<Set>& TerritoryOf(std::span<const Territory<Set>> all,
                                  int snake) {
  return *std::ranges::find(all, snake, &Territory<Set>::snake);
}

// Gives each measure its inputs.
class Encoder {
 public:
  Encoder(int kind, Features* ends) : features_{kind, {}}, ends_(ends) {}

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
    assert(measures_ == kMeasureCount && first_input_ <= kInputCount);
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

// The nearest rival is described as fully as the snake itself.
template <typename Set>
Features DescribeWorld(const World<Set>& world,
                       std::span<const Territory<Set>> all, Features* ends) {
  const Terrain<Set>& terrain = world.terrain();
  const auto [rival, second] = world.NearestRivals();
  const bool has_hazards =
      terrain.mode == Mode::kRoyale || !terrain.hazards.IsEmpty();
  const int game = IsConstrictor(terrain.mode) ? 3
                   : IsWrapped(terrain.mode)   ? 2
                                               : int{has_hazards};
  Encoder encoder(2 * game + (second != 0 ? 1 : 0), ends);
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

  const auto lead_over = [&](int snake) {
    return world.body(0).length() - world.body(snake).length();
  };
  encoder.Add(lead_over(rival), -12, 12);
  const Point head = PointOf(world.head(0));
  const int apart = world.HeadsApart(0, rival);
  const int across =
      terrain.board.MovesApart(head, {PointOf(world.head(rival)).x, head.y});
  // Heads an odd number of moves apart never meet.
  const int range = apart > 10 ? 9 + apart % 2 : apart - 1;
  encoder.AddPair(lead_over(rival) + 2, 4,
                  range * 4 + std::min({across, apart - across, 3}), 43);
  encoder.Add(world.food().Count(), 0, 12);

  int longest = 0;
  int least_room = kMaxArea;
  for (const Territory<Set>& territory : all) {
    if (territory.snake == 0 || territory.snake == rival) continue;
    if (longest == 0) longest = territory.snake;
    least_room =
        std::min(least_room, territory.slack < 0 ? 0 : territory.cells.Count());
  }
  encoder.Add(world.living(), 2, 8);
  encoder.Add(lead_over(longest), -10, 10);
  encoder.Add(least_room / 2, 0, 15);
  encoder.AddPair(lead_over(second) + 1, 2, world.HeadsApart(0, second), 10);
  return encoder.Finish();
}

// Alone, a snake gains nothing by growing. It needs room, and food in time.
template <typename Set>
float ValueAlone(const World<Set>& world) {
  constexpr int kComfortableHealth = 30;
  const Territory<Set> own =
      WithTerritories(world, [](auto all) { return TerritoryOf(all, 0); });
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
  return WithTerritories(
      world, [&](auto all) { return DescribeWorld(world, all, nullptr); });
}
SNAKEPIT_VECTORIZED_WHOLE Features DescribeLarge(const World<LargeSet>& world,
                                                 Features* ends) {
  return WithTerritories(
      world, [&](auto all) { return DescribeWorld(world, all, ends); });
}

}  // namespace

Features Describe(const World<SmallSet>& world) { return DescribeSmall(world); }
Features Describe(const World<LargeSet>& world, Features* ends) {
  return DescribeLarge(world, ends);
}

float SoloValue(const World<SmallSet>& world) { return ValueAlone(world); }
float SoloValue(const World<LargeSet>& world) { return ValueAlone(world); }

}  // namespace snakepit::battle::duelist

#include "server/tools/duelist_train/self_play.h"

#include <array>
#include <bit>
#include <memory>
#include <ranges>

#include "server/battle/bots/duelist/search.h"
#include "server/battle/rules/game.h"

namespace snakepit::battle::duelist {
namespace {

// How much of a position's target comes from later turns, and not from its own
// search: the lambda of Sutton's temporal differences.
constexpr float kLambda = 0.9F;

Rules DrawRules(Random& random) {
  using enum Mode;
  // Constrictor games are short, so they take little of the time.
  constexpr std::array kModes = {
      kStandard, kStandard,    kStandard,    kStandard,    kStandard,
      kStandard, kStandard,    kStandard,    kRoyale,      kRoyale,
      kWrapped,  kConstrictor, kConstrictor, kConstrictor, kConstrictor};
  Rules rules = {.mode = kModes[random.Below(kModes.size())],
                 .seats = random.Below(8) < 2 ? 4U : 2U,
                 .max_turns = 700};
  if (rules.mode == kConstrictor && random.Below(10) == 0)
    rules.mode = kWrappedConstrictor;
  if (random.Below(20) == 0) rules.width = rules.height = 7;
  if (random.Below(100) == 0) {
    rules.width = rules.height = 15;
    rules.seats = 8;
  }
  return rules;
}

struct Judgement {
  Lesson lesson;
  Direction move;
};

Judgement Judge(const Position& position, int seat, int nodes,
                const ValueNet& net) {
  const auto search = Search::Begin(position, seat, nodes, net);
  search->Run([] { return false; });
  Terrain<SmallSet> terrain(position);
  return {{Describe(World(position, seat, terrain)), search->Value()},
          search->Choice()};
}

// Most positions of a search follow moves that nobody would play, so it must
// learn from such positions too.
void LearnFromDetour(Position position, int seat, int nodes,
                     const ValueNet& net, Random& random,
                     std::vector<Lesson>& lessons) {
  for (int turns = 1 + random.Below(3); turns > 0; --turns) {
    Moves moves = {};
    for (int other = 0; other < position.seats(); ++other) {
      if (!position.snake(other).is_alive()) continue;
      uint32_t open = position.OpenMoves(other);
      for (int skip = random.Below(std::popcount(open)); skip > 0; --skip)
        open &= open - 1;
      moves[other] = kDirections[std::countr_zero(open) % 4];
    }
    position.Play(moves);
    if (position.IsDecided() || !position.snake(seat).is_alive()) return;
  }
  lessons.push_back(Judge(position, seat, nodes, net).lesson);
}

}  // namespace

std::vector<Lesson> PlayForLessons(const ValueNet& net, int nodes,
                                   uint64_t seed) {
  Random random(seed);
  const Rules rules = DrawRules(random);
  Game game(rules, seed);
  const Position& position = game.position();
  std::vector<Lesson> lessons;
  std::vector<std::vector<Lesson>> by_seat(rules.seats);
  while (!game.is_over()) {
    Moves moves = {};
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (!position.snake(seat).is_alive()) continue;
      const auto [lesson, move] = Judge(position, seat, nodes, net);
      by_seat[seat].push_back(lesson);
      moves[seat] = move;
      LearnFromDetour(position, seat, nodes / 3, net, random, lessons);
    }
    game.Play(moves);
  }
  for (int seat = 0; seat < position.seats(); ++seat) {
    float later = position.Place(seat) > 1 ? -1 : position.living();
    if (later > 0 && !position.IsDecided()) later = by_seat[seat].back().value;
    for (Lesson lesson : std::views::reverse(by_seat[seat])) {
      lesson.value = later = kLambda * later + (1 - kLambda) * lesson.value;
      lessons.push_back(lesson);
    }
  }
  return lessons;
}

}  // namespace snakepit::battle::duelist

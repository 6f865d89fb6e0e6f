#include "server/tools/duelist_train/self_play.h"

#include <array>
#include <memory>
#include <ranges>

#include "server/battle/bots/duelist/search.h"
#include "server/battle/bots/simple_bots.h"
#include "server/battle/rules/game.h"

namespace snakepit::battle::duelist {
namespace {

// How much of a position's target comes from later turns, and not from its own
// search: the lambda of Sutton's temporal differences.
constexpr float kLambda = 0.95F;

Rules DrawRules(bool is_crowd, Random& random) {
  using enum Mode;
  constexpr std::array kModes = {kStandard, kStandard, kStandard, kStandard,
                                 kStandard, kRoyale,   kWrapped};
  Rules rules = {.mode = kModes[random.Below(kModes.size())],
                 .seats = is_crowd ? 4U : 2U,
                 .max_turns = 700};
  // These games are short, so they take little of the time.
  if (random.Below(2) == 0) rules.mode = kConstrictor;
  if (rules.mode == kConstrictor && random.Below(10) == 0)
    rules.mode = kWrappedConstrictor;
  if (random.Below(20) == 0) rules.width = rules.height = 7;
  if (is_crowd && random.Below(50) == 0) {
    rules.width = rules.height = 15;
    rules.seats = 8;
  }
  return rules;
}

struct Judgement {
  int seat;
  Lesson lesson;
  Direction move;
};

// Searches for each living snake. Each fears the others, and so may be too
// gloomy; their chances are scaled to add up to one.
std::vector<Judgement> Judge(const Position& position, int nodes,
                             const ValueNets& nets) {
  std::vector<Judgement> judgements;
  float total = 0;
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (!position.snake(seat).is_alive()) continue;
    const auto search = Search::Begin(position, seat, nodes, nets);
    search->Run([] { return false; });
    Terrain<SmallSet> terrain(position);
    const float chance = search->Value() + 1.001F;
    total += chance;
    judgements.push_back({seat,
                          {Describe(World(position, seat, terrain)), chance},
                          search->Choice()});
  }
  for (auto& [seat, lesson, move] : judgements)
    lesson.value = 2 * lesson.value / total - 1;
  return judgements;
}

Moves RandomMoves(const Position& position, Random& random) {
  Moves moves = {};
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (position.snake(seat).is_alive())
      moves[seat] = RandomMove(position, seat, random);
  }
  return moves;
}

// Most positions of a search follow moves that nobody would play, so it must
// learn from such positions too.
Position Detour(Position position, Random& random) {
  for (int turns = 1 + random.Below(3); turns > 0 && !position.IsDecided();
       --turns)
    position.Play(RandomMoves(position, random));
  return position;
}

}  // namespace

std::vector<Lesson> PlayForLessons(const ValueNets& nets, bool is_crowd,
                                   int nodes, uint64_t seed) {
  const int fewest = is_crowd ? 3 : 2;
  Random random(seed);
  Game game(DrawRules(is_crowd, random), seed);
  const Position& position = game.position();
  // With no food to tell them apart, few games would differ.
  while (IsConstrictor(position.mode()) && position.turn() < 3 &&
         !game.is_over())
    game.Play(RandomMoves(position, random));
  std::vector<Lesson> lessons;
  std::vector<Judgement> played;
  while (!game.is_over() && position.living() >= fewest) {
    Moves moves = {};
    for (const Judgement& judgement : Judge(position, nodes, nets)) {
      played.push_back(judgement);
      moves[judgement.seat] = judgement.move;
    }
    if (const Position off = Detour(position, random); off.living() >= fewest) {
      for (const Judgement& judgement : Judge(off, nodes / 2, nets))
        lessons.push_back(judgement.lesson);
    }
    game.Play(moves);
  }
  std::array<float, kMaxSeats> later = {};
  for (int seat = 0; seat < position.seats(); ++seat)
    later[seat] = position.Place(seat) > 1 ? -1 : position.living();
  if (!position.IsDecided()) {
    for (const auto& [seat, lesson, move] : Judge(position, 8 * nodes, nets))
      later[seat] = lesson.value;
  }
  for (auto [seat, lesson, move] : std::views::reverse(played)) {
    lesson.value = later[seat] =
        kLambda * later[seat] + (1 - kLambda) * lesson.value;
    lessons.push_back(lesson);
  }
  return lessons;
}

}  // namespace snakepit::battle::duelist

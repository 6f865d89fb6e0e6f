#include "server/solo/play/memory_estimates.h"

#include <algorithm>

namespace snakepit {
namespace {

// Small objects, and the allocator's own records.
constexpr uint64_t kOverheadBytes = 1024;

uint64_t Area(const Rules& rules) {
  return uint64_t{rules.width} * rules.height;
}

uint64_t SnakeCount(const Rules& rules) { return rules.has_rival ? 2 : 1; }

}  // namespace

uint64_t SetupBytes(const Setup& setup) {
  const Rules& rules = setup.rules;
  const uint64_t points =
      rules.walls.capacity() + (rules.start.has_value() ? Area(rules) : 0);
  return kOverheadBytes + points * sizeof(Point) +
         (setup.rival.has_value() ? setup.rival->attached_bytes : 0);
}

uint64_t GameBytes(const Rules& rules) {
  // Cells with their rim, and a buffer of twice the board for each snake.
  const uint64_t marks = GridOf(rules).size() * sizeof(Mark);
  const uint64_t apples = std::min<uint64_t>(rules.apple_count, Area(rules));
  return kOverheadBytes + marks + 4 * Area(rules) * SnakeCount(rules) +
         2 * apples * sizeof(Cell);
}

uint64_t BotBytes(const ResolvedBot& bot, const Rules& rules) {
  return bot.memory_bytes + bot.bytes_per_cell * Area(rules);
}

uint64_t MatchBytes(const Setup& setup) {
  return GameBytes(setup.rules) +
         (setup.rival.has_value() ? BotBytes(*setup.rival, setup.rules) : 0);
}

uint64_t MoveBytes(const Rules& rules, uint64_t steps) {
  // Two bits each, in a vector that may be half empty.
  return steps / 2 * SnakeCount(rules);
}

uint64_t RecordedMatchBytes(const Setup& setup, uint64_t steps) {
  return SetupBytes(setup) + MatchBytes(setup) + GameBytes(setup.rules) +
         MoveBytes(setup.rules, steps);
}

uint64_t ResultBytes(const Rules& rules, Recording recording,
                     uint64_t max_moves) {
  uint64_t bytes = kOverheadBytes;
  if (recording.apple_steps) bytes += 2 * Area(rules) * sizeof(uint64_t);
  if (recording.moves) {
    const uint64_t longest =
        std::min({rules.max_steps, max_moves,
                  std::min(rules.StarveSteps(), max_moves) * Area(rules)});
    bytes += MoveBytes(rules, longest) +
             2 * (rules.walls.size() + rules.random_walls) * sizeof(Point);
  }
  return bytes;
}

}  // namespace snakepit

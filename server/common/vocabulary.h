// The small types that the whole server shares: directions, cells, tiles and
// outcomes.

#ifndef SNAKEPIT_SERVER_COMMON_VOCABULARY_H_
#define SNAKEPIT_SERVER_COMMON_VOCABULARY_H_

#include <array>
#include <cstdint>

namespace snakepit {

// In clockwise order, so that a change of direction is an addition.
enum class Direction : uint8_t { kUp, kRight, kDown, kLeft };

inline constexpr std::array<Direction, 4> kDirections = {
    Direction::kUp, Direction::kRight, Direction::kDown, Direction::kLeft};

constexpr int Index(Direction direction) { return static_cast<int>(direction); }
constexpr Direction Opposite(Direction direction) {
  return static_cast<Direction>(Index(direction) ^ 2);
}
constexpr char Letter(Direction direction) { return "URDL"[Index(direction)]; }

// (0, 0) is top left, and y grows downward.
struct Point {
  int x = 0;
  int y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

// An index into a Grid. Cells sort in row-major order.
using Cell = int;

// What a cell holds.
enum class Tile : uint8_t { kFree, kApple, kWall, kPlayer, kRival };

// Places in a position's list of snakes.
inline constexpr int kPlayer = 0;
inline constexpr int kRival = 1;
inline constexpr int kMaxSnakes = 2;

enum class Outcome : uint8_t {
  kInProgress,
  kFilled,
  kHitWall,
  kHitSelf,
  kHitRival,
  kStarved,
  kStepLimit,
  kTimeout,
  kBotError,
};

constexpr bool IsForfeit(Outcome outcome) {
  return outcome == Outcome::kTimeout || outcome == Outcome::kBotError;
}

inline constexpr int kOutcomeCount = static_cast<int>(Outcome::kBotError) + 1;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_VOCABULARY_H_

// What a network sees, and the moves that it chooses from. Stored models depend
// on every number here, so a change needs a new Vision. docs/learning.md lists
// the inputs.

#ifndef SNAKEPIT_SERVER_NN_VISION_H_
#define SNAKEPIT_SERVER_NN_VISION_H_

#include <array>
#include <cstdint>
#include <span>

#include "absl/strings/string_view.h"
#include "server/game/bitboard.h"
#include "server/game/position.h"

namespace snakepit {

// The values are those of the model file and of snakepit.v1.Vision.
enum class Vision : uint8_t {
  kSenses = 1,
  kBoard = 2,
  // As kSenses, but a room that holds the snake's tail reads as full.
  kTailSenses = 3,
};

absl::string_view VisionName(Vision vision);
int InputCount(Vision vision, const Grid& grid);

// Straight on, right and left.
inline constexpr int kTurnCount = 3;

constexpr Direction Turned(Direction heading, int turn) {
  constexpr std::array<int, kTurnCount> kQuarters = {0, 1, 3};
  return kDirections[(Index(heading) + kQuarters[turn]) % 4];
}

// From the head of `snake` to the nearest apple, by rows plus columns. The
// oldest apple wins a tie. (0, 0) if there is none.
Point OffsetToApple(const Position& position, int snake);

// Allocates only when constructed.
class Observer {
 public:
  Observer(Vision vision, const Grid& grid);

  // Fills all InputCount `inputs` with numbers from 0 to 1.
  void Observe(const Position& position, int snake, std::span<float> inputs);

 private:
  void SenseRoom(const Position& position, int snake, std::span<float> rooms);

  Vision vision_;
  Flood flood_;
  Bitboard open_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_NN_VISION_H_

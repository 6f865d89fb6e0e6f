// What a network sees, and the moves that it chooses from. Stored models depend
// on every number here, so a change needs a new Vision. docs/learning.md lists
// the inputs.

#ifndef SNAKEPIT_SERVER_SOLO_NN_VISION_H_
#define SNAKEPIT_SERVER_SOLO_NN_VISION_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "server/solo/nn/window.h"
#include "server/solo/rules/bitboard.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// The values are those of the model file and of snakepit.v1.Vision.
enum class Vision : uint8_t {
  kSenses = 1,
  kBoard = 2,
  // As kSenses, but a room that holds the snake's tail reads as full.
  kTailSenses = 3,
  // The pictures of env/pictures.h.
  kImage = 4,
  kLocal = 5,
  // That of window.h.
  kWindow = 6,
};

// Pictures are for a client's own learner. No model of ours sees one, so they
// are not for InputCount or Observer.
constexpr bool IsPicture(Vision vision) {
  return vision == Vision::kImage || vision == Vision::kLocal;
}

absl::string_view VisionName(Vision vision);
// Returns how many numbers a network with this vision sees on such a board.
int InputCount(Vision vision, const Grid& grid);

// A network chooses an action, which is a move relative to the snake's heading:
// 0 goes straight on, 1 right and 2 left.
inline constexpr int kActionCount = 3;

// Returns the outputs of a network with this vision: one for each action, and
// with a window one more, for the position's value.
constexpr int OutputCount(Vision vision) {
  return vision == Vision::kWindow ? kActionCount + 1 : kActionCount;
}

// The inputs of a network that plays by senses.
inline constexpr int kSenseCount = 14;

// Returns the direction in which `action` takes a snake with this heading.
constexpr Direction DirectionOfAction(Direction heading, int action) {
  // To the left is three quarters of a turn.
  return static_cast<Direction>((Index(heading) + action + action / 2) & 3);
}

// Returns the offset from the head of `snake` to the nearest apple, counting
// rows plus columns, or (0, 0) if there is none. The oldest apple wins a tie.
Point OffsetToApple(const Position& position, int snake);

// Converts positions into a network's inputs.
class Observer {
 public:
  Observer(Vision vision, const Grid& grid);

  // Fills all InputCount `inputs`. None is negative.
  void Observe(const Position& position, int snake, std::span<float> inputs);

 private:
  void SenseRoom(const Position& position, int snake, std::span<float> rooms);

  // These return true only if the open cells are all one room, but may miss
  // that they are. The second looks at `open_`.
  bool IsTooShortToDivide(const Position& position) const;
  bool IsPlainlyOneRoom(const Position& position) const;

  Vision vision_;
  std::vector<Activation> lit_;
  Flood flood_;
  Bitboard open_;
  Bitboard edge_;  // The board's outermost cells.
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_VISION_H_

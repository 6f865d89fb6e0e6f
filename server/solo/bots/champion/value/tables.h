// All that the champion has learned. Each file in learned/ is an output of
// server/tools/champion_train.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_

#include <cstdint>

#include "server/solo/bots/champion/value/value_net.h"
#include "server/solo/bots/champion/value/weights.h"

namespace snakepit::champion {

// By the streets, and the side of the board on which they were learned.
inline constexpr Weights kOneWaySide10 = {{
#include "server/solo/bots/champion/learned/one_way_10_weights.inc"
}};
inline constexpr Weights kOneWaySide18 = {{
#include "server/solo/bots/champion/learned/one_way_18_weights.inc"
}};
inline constexpr Weights kTwoWaySide6 = {{
#include "server/solo/bots/champion/learned/two_way_6_weights.inc"
}};
inline constexpr Weights kTwoWaySide10 = {{
#include "server/solo/bots/champion/learned/two_way_10_weights.inc"
}};
inline constexpr Weights kTwoWaySide11 = {{
#include "server/solo/bots/champion/learned/two_way_11_weights.inc"
}};

// The networks that correct those, named in the same way. The last is for the
// endings of odd boards that are mostly played on one-way streets.
enum class Net : uint8_t {
  kOneWay10,
  kOneWay18,
  kTwoWay4,
  kTwoWay5,
  kTwoWay6,
  kTwoWay7,
  kTwoWay10,
  kTwoWay11,
  kEnding,
};
const ValueNet& LearnedNet(Net net);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_

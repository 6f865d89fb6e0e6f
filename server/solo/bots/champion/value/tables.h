// All that the champion has learned. Each included file is an output of
// server/tools/champion_train.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_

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
inline constexpr Weights kTwoWaySide11 = {{
#include "server/solo/bots/champion/learned/two_way_11_weights.inc"
}};

// The networks that correct those four.
inline constexpr ValueNet kOneWaySide10Net = {
#include "server/solo/bots/champion/learned/one_way_10_net.inc"
};
inline constexpr ValueNet kOneWaySide18Net = {
#include "server/solo/bots/champion/learned/one_way_18_net.inc"
};
inline constexpr ValueNet kTwoWaySide6Net = {
#include "server/solo/bots/champion/learned/two_way_6_net.inc"
};
inline constexpr ValueNet kTwoWaySide11Net = {
#include "server/solo/bots/champion/learned/two_way_11_net.inc"
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_TABLES_H_

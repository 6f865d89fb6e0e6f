// A battle as one snake sees it: planes of bytes, each in row-major order.
// docs/gymnasium.md says what every byte means.

#ifndef SNAKEPIT_SERVER_BATTLE_ENV_PICTURE_H_
#define SNAKEPIT_SERVER_BATTLE_ENV_PICTURE_H_

#include <cstdint>
#include <span>

#include "server/battle/rules/position.h"

namespace snakepit::battle {

inline constexpr int kPicturePlanes = 6;

// `picture` must have a byte for each cell of each plane, all 0. It is quicker
// if it is known that there are no hazards.
void PaintPicture(const Position& position, int seat, bool may_have_hazards,
                  std::span<uint8_t> picture);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_ENV_PICTURE_H_

// The kinds of loop, and which positions each of them fits.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_KIND_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_KIND_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/common/random.h"
#include "server/solo/bots/loop/loop.h"
#include "server/solo/rules/position.h"

namespace snakepit {

enum class LoopKind : uint8_t { kLawnmower, kMaze, kBfsMaze };

// Returns the names by which users choose a kind, in the order of the enum.
std::vector<std::string> LoopKindNames();

absl::StatusOr<LoopKind> ParseLoopKind(absl::string_view name);

// Returns a loop of this kind for which Loop::HoldsInOrder is true of the
// player, or an error that says why there is none.
absl::StatusOr<Loop> FitLoop(LoopKind kind, const Position& position,
                             Random random);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_LOOP_LOOP_KIND_H_

// The views of `watch` for a whole game, solo or battle, played forward and
// back.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_REPLAY_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_REPLAY_VIEW_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/views/view.h"
#include "snakepit/battle.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

// Fails unless the server verifies the replay, which was read from `path`.
absl::StatusOr<std::unique_ptr<View>> OpenReplayView(
    const client::Client& client, const std::string& path,
    client::Replay replay, uint64_t first_step, const Pace& pace);

// `trace` must be that of `replay`, and hold the position of `first_turn`.
std::unique_ptr<View> MakeBattleView(std::string title, v1::BattleReplay replay,
                                     client::BattleTrace trace,
                                     uint32_t first_turn, const Pace& pace);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_REPLAY_VIEW_H_

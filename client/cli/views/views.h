// Opens the views of `play`, `watch` and `train --watch`. Each is written in a
// file of its own.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_VIEWS_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_VIEWS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/views/persons_battle.h"
#include "client/cli/views/session_game.h"
#include "client/cli/views/view.h"
#include "snakepit/battle.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

// A person's game, with a built-in bot to help. The rest is as in SessionView.
std::unique_ptr<View> MakePlayView(SessionGame& game, v1::BotSpec helper,
                                   Pace pace, bool is_shared);

// The battle must have been started.
std::unique_ptr<View> MakeBattlePlayView(PersonsBattle& battle,
                                         const Pace& pace);

// A game that someone else is playing. Pausing or slowing the view lets it fall
// behind the game, and turbo keeps it level. The game itself is never held up.
absl::StatusOr<std::unique_ptr<View>> OpenLiveView(const client::Client& client,
                                                   const std::string& id,
                                                   const Pace& pace);

// Fails unless the server verifies the replay, which was read from `path`.
absl::StatusOr<std::unique_ptr<View>> OpenReplayView(
    const client::Client& client, const std::string& path,
    client::Replay replay, uint64_t first_step, const Pace& pace);

// `trace` must be that of `replay`, and hold the position of `first_turn`.
std::unique_ptr<View> MakeBattleView(std::string title, v1::BattleReplay replay,
                                     client::BattleTrace trace,
                                     uint32_t first_turn, const Pace& pace);

using TrainingListener = std::function<absl::Status(const v1::TrainResponse&)>;

// Trains as Client::Train does, and shows the net playing until the user
// leaves, which stops an unfinished training. `on_news` runs on another thread,
// and must not print. Requires PrepareTerminal.
absl::Status TrainOnScreen(const client::Client& client,
                           const v1::TrainRequest& request,
                           const TrainingListener& on_news);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_VIEWS_H_

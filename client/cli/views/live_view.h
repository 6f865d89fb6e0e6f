// The view of `watch --session`: a game that someone else is playing.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_LIVE_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_LIVE_VIEW_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/views/view.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

// Pausing or slowing the view lets it fall behind the game, and turbo keeps it
// level. The game itself is never held up.
absl::StatusOr<std::unique_ptr<View>> OpenLiveView(const client::Client& client,
                                                   const std::string& id,
                                                   const Pace& pace);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_LIVE_VIEW_H_

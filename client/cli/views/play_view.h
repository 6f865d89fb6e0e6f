// The view of `play`: a person's game, with a built-in bot to help.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_PLAY_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_PLAY_VIEW_H_

#include <memory>

#include "client/cli/views/session_game.h"
#include "client/cli/views/view.h"

namespace snakepit::cli::terminal {

// `game` must outlive the view. If `is_shared`, it shows how others can watch.
std::unique_ptr<View> MakePlayView(SessionGame& game, v1::BotSpec helper,
                                   Pace pace, bool is_shared);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_PLAY_VIEW_H_

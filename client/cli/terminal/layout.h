// Arranges a scene in a window: the board, a panel beside it, and keys below.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_LAYOUT_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_LAYOUT_H_

#include "client/cli/terminal/canvas.h"
#include "client/cli/terminal/scene.h"

namespace snakepit::cli::terminal {

// Whether the window is large enough for the scene. The answer does not change
// in the course of a game.
bool Fits(const Scene& scene, Extent window);

// Draws the scene or, if it does not fit, a notice of the size that it needs.
Canvas LayOut(const Scene& scene, Extent window);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_LAYOUT_H_

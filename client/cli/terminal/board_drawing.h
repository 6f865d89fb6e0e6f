// Draws a scene's board in a frame.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_BOARD_DRAWING_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_BOARD_DRAWING_H_

#include "client/cli/terminal/canvas.h"
#include "client/cli/terminal/scene.h"

namespace snakepit::cli::terminal {

// Returns the room that the framed board needs. A cell takes two columns, so
// that it looks square.
Extent ExtentOf(const client::Board& board);

Canvas DrawBoard(const Scene& scene);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_BOARD_DRAWING_H_

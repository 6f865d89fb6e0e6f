// Shows a solo game to a Battlesnake, as nearly as its API allows.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_SOLO_REQUEST_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_SOLO_REQUEST_H_

#include <chrono>
#include <string>

#include "client/cli/bots/external_bots.h"
#include "snakepit/board.h"

namespace snakepit::cli {

// What a request holds besides the board.
struct SoloRequest {
  std::string game_id;
  v1::Looks looks;
  // Of the bot's last move.
  std::chrono::milliseconds latency{0};
  std::string shout = {};
};

// Returns the body of a /start, /move or /end request.
std::string SoloRequestJson(const SoloRequest& solo, const client::Board& board,
                            const BotOptions& options);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_SOLO_REQUEST_H_

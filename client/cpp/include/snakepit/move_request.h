// Writes Battlesnake's /move requests. The server uses it too.

#ifndef SNAKEPIT_MOVE_REQUEST_H_
#define SNAKEPIT_MOVE_REQUEST_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "snakepit/v1/battles.pb.h"

namespace snakepit::client {

// What a Battlesnake is sent at /start, /move and /end. Its cells are
// Snakepit's, with y growing downward; only the JSON has them flipped.
struct MoveRequest {
  // With defaults filled in. Their size, seats and `start` are not used.
  v1::BattleRules rules;
  v1::BattlePosition position;
  // The seat of "you".
  uint32_t seat = 0;
  // The name and looks of each seat's snake. Optional.
  std::vector<v1::BattleBot> bots = {};
  // The shout and latency of each seat's snake. Optional.
  std::vector<v1::SeatNews> news = {};
  std::string game_id = "snakepit";
  std::chrono::milliseconds timeout{500};
  // In place of the mode's name, and of ids made from `game_id`. Optional.
  std::string ruleset = {};
  std::vector<std::string> snake_ids = {};
};

// Returns the request to `seat` in a position of the replay.
MoveRequest MoveRequestAt(const v1::BattleReplay& replay,
                          const v1::BattlePosition& position,
                          uint32_t seat = 0);

// Returns the request as one line of JSON. `seat` must be one of the
// position's. Removed snakes are left out of the board.
std::string JsonLine(const MoveRequest& request);

// Returns the map on which Battlesnake's arena plays a mode.
const char* MapOf(v1::BattleMode mode);

// Returns the request's "game" as one line of JSON.
std::string GameJson(const MoveRequest& request);

}  // namespace snakepit::client

#endif  // SNAKEPIT_MOVE_REQUEST_H_

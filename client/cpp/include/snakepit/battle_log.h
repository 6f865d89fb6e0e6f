// Reads the games that Battlesnake's own programs save, and writes the log of
// its command line. docs/battlesnake.md describes those files.
//
//   const auto log = ParseBattleLog(path, text);
//   if (log.ok()) replay = client.ImportBattle(*log);

#ifndef SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_BATTLE_LOG_H_
#define SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_BATTLE_LOG_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/battle.h"
#include "snakepit/move_request.h"

namespace snakepit::client {

// A battle as such a file has it, before the server has checked its turns.
struct BattleLog {
  // What errors call it: its name, and what kind of file it is.
  std::string title;
  // Only its rules with their start, its bots and its notes are set.
  v1::BattleReplay replay = {};
  // As in ImportBattleRequest.
  std::vector<v1::BattlePosition> positions = {};
  // Whether it may end at a turn limit, with more than a winner alive.
  bool has_turn_limit = false;
  // Whether the file names another winner than its last turn shows.
  bool has_wrong_winner = false;
};

// Returns whether `text` looks like a log of `battlesnake play --output`, or
// like the frames of the arena's engine. It may still be faulty.
bool HoldsBattleLog(const std::string& text);

// Errors are INVALID_ARGUMENT, call the text `name`, and give the line.
absl::StatusOr<BattleLog> ParseBattleLog(const std::string& name,
                                         const std::string& text);

// Returns the lines that `battlesnake play --output` would write.
std::string BattleLogLines(const v1::BattleReplay& replay,
                           const BattleTrace& trace);

// Reads the body of a /start, /move or /end request. The snakes have the seats
// that they have in `earlier`, if that is given. One that has left the board
// has no health, and no body unless it is "you".
absl::StatusOr<MoveRequest> ParseTurnRequest(
    const std::string& text, const MoveRequest* earlier = nullptr);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_INCLUDE_SNAKEPIT_BATTLE_LOG_H_

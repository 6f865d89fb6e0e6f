// Finds one game in a file: a replay, a result file that holds moves, or a log
// of Battlesnake's own.

#ifndef SNAKEPIT_CLIENT_CLI_FILES_GAME_FILE_H_
#define SNAKEPIT_CLIENT_CLI_FILES_GAME_FILE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// A solo game or a battle, which the server has yet to check.
using AnyReplay = std::variant<client::Replay, v1::BattleReplay>;

// Which game of a result file is meant.
struct GamePick {
  std::optional<uint64_t> seed;
  // Among the games of that seed, from 1. A seed has one for each run of a
  // file, or for each seating of a battle.
  std::optional<uint64_t> number;
};

// Gives the server, which only a log of Battlesnake's needs.
using Connector = std::function<absl::StatusOr<client::Client>()>;

// Errors are INVALID_ARGUMENT, and name the file. If the seed has several games
// and no number is given, says so on standard error and returns the first.
absl::StatusOr<AnyReplay> ReadGameFile(const std::string& path,
                                       const GamePick& pick,
                                       const Connector& connect);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FILES_GAME_FILE_H_

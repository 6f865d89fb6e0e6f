// Bots of your own, which run in your process.

#ifndef SNAKEPIT_BOT_H_
#define SNAKEPIT_BOT_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "snakepit/board.h"

namespace snakepit::client {

// Plays one game, on one thread.
class Bot {
 public:
  virtual ~Bot() = default;

  // Returns the next move. DEADLINE_EXCEEDED loses the game as `timeout`.
  // FAILED_PRECONDITION says that the bot cannot run at all, and ends the whole
  // run. Any other error, or an exception, loses the game as `bot_error`.
  virtual absl::StatusOr<Direction> Move(const Board& board) = 0;

  // Called with the last position. Not called if the run is cut off.
  virtual void OnGameOver(const Board& /*board*/) {}

  // Figures for the game's result, as of the last move. Up to 16 names, of a-z,
  // 0-9 and _.
  virtual std::map<std::string, uint64_t> Counters() const { return {}; }
};

// How to make a bot of your own for each game, and how to run it.
struct CustomBot {
  // The name that the results record.
  std::string name;
  // Called for each game, on the thread that will play it.
  std::function<std::unique_ptr<Bot>()> make;
  // More games at once mean fewer messages.
  uint32_t games_at_once = 256;
  // The open games are spread evenly over this many threads.
  uint32_t threads = 1;
  // A slower move loses as `timeout`, once it returns: a thread cannot be
  // killed.
  std::optional<std::chrono::milliseconds> move_timeout = {};
};

using MoveFunction = std::function<absl::StatusOr<Direction>(const Board&)>;

// Makes a bot of a function. Each game gets its own copy of `move`.
CustomBot FunctionBot(std::string name, MoveFunction move);

// Why a bot forfeited a game.
struct BotFailure {
  // In full. The game's result has only its last line.
  std::string message;
  // The position that the bot was asked about.
  Board board;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_BOT_H_

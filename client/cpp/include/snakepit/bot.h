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
#include "snakepit/v1/battles.pb.h"

namespace snakepit::client {

// What a bot is told once, before a game's first move.
struct GameStart {
  // For the bot's own randomness. It is the same whenever the game's seed and
  // the seat are, and reveals nothing of that seed. It is 0 in a session
  // whose seed is hidden.
  uint64_t bot_seed = 0;
  // Only in a battle, with defaults filled in.
  std::optional<v1::BattleRules> battle_rules = {};
};

// Plays one game, or one seat of a battle, on one thread.
class Bot {
 public:
  virtual ~Bot() = default;

  // In a battle, passes on all that the server tells this seat. It is called
  // for each position, before any other method is given that position.
  virtual void OnBattleTurn(const v1::BattleTurn& /*turn*/) {}

  // Called with the first position, and not timed. An error counts as one of
  // the first move, for which Move is then not called.
  virtual absl::Status OnGameStart(const Board& /*board*/,
                                   const GameStart& /*start*/) {
    return absl::OkStatus();
  }

  // Returns the next move. DEADLINE_EXCEEDED loses the game as `timeout`.
  // FAILED_PRECONDITION says that the bot cannot run at all, and ends the whole
  // run. Any other error, or an exception, loses the game as `bot_error`.
  //
  // In a battle, such a loss is only a missed move, and the bot is asked again
  // on the next turn.
  virtual absl::StatusOr<Direction> Move(const Board& board) = 0;

  // In a battle, what the bot said with its last move, for all seats to hear.
  // It must be UTF-8, of up to 1,024 bytes.
  virtual std::string Shout() const { return {}; }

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
  // A game's first move may take this much longer than `move_timeout`.
  std::chrono::milliseconds warm_up = std::chrono::seconds(10);
  // How its snake is drawn in battles.
  v1::Looks looks = {};
  // Fills RunReport::move_times. The clock can cost more than a quick bot.
  bool time_moves = false;
  // If set, the moves that it has worked out ahead are sent after this long.
  // Contests set it, since their server times each message.
  std::optional<std::chrono::microseconds> look_ahead_time = {};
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

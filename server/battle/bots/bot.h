// The interface that every built-in battle bot implements. A BotFactory makes a
// Bot for one seat of one game, and the bot is then asked for a move on each
// turn that its snake begins alive:
//
//   class GoUp final : public Bot {
//    public:
//     Direction Think(const Position&) override { return Direction::kUp; }
//   };
//   BotFactory make = [](const Seat&) { return std::make_unique<GoUp>(); };
//
// An entry in server/battle/bots/catalog.cc makes a bot known by name.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_BOT_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_BOT_H_

#include <functional>
#include <memory>

#include "server/base/pause.h"
#include "server/battle/rules/position.h"
#include "server/battle/rules/rules.h"
#include "server/common/random.h"
#include "server/common/vocabulary.h"

namespace snakepit::battle {

// Drives one snake through one game, and is not thread-safe. Its moves may
// depend only on its parameters, its Seat and the positions that it is shown.
class Bot {
 public:
  virtual ~Bot() = default;

  // Returns the move of its snake, which is alive in a game that goes on.
  virtual Direction Think(const Position& position) = 0;

  // A slow bot does most of Think's work here, in pieces, if it is called
  // first. Returns false if it paused, and must be called again for this
  // position.
  virtual bool Ponder(const Position& /*position*/,
                      ShouldPause /*should_pause*/) {
    return true;
  }
};

// Where a bot plays.
struct Seat {
  const Rules& rules;  // They outlive the bot.
  int index;           // For Position::snake.
  Random random;       // A stream of the bot's own.
};

// Makes a bot for one game. Every bot plays under all rules. Thread-safe.
using BotFactory = std::function<std::unique_ptr<Bot>(const Seat&)>;

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_BOT_H_

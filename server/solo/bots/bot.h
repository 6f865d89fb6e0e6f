// The interface that every built-in bot implements. A BotFactory makes a Bot
// for one game, and the bot is then shown positions and answers with moves:
//
//   class GoStraight final : public Bot {
//    public:
//     Plan Think(const Position& position) override {
//       return Plan::Stall(position.player().heading(), "It never turns.");
//     }
//   };
//   BotFactory make = [](const Seat&) {
//     return std::make_unique<GoStraight>();
//   };
//
// An entry in server/solo/bots/catalog.cc makes a bot known by name.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_BOT_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_BOT_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/common/random.h"
#include "server/common/score.h"
#include "server/common/vocabulary.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// Why a bot made a move, as shown to a viewer.
enum class Reason : uint8_t {
  kFollow,    // The next cell of a loop.
  kShortcut,  // A jump ahead along a loop.
  kRoute,     // On the way to an apple.
  kStall,     // Not on the way to an apple, for the plan's `stall_cause`.
  kVeto,      // The first choice was overruled as unsafe.
};

// The moves that a bot wants to make next. The spans point into the bot, and
// are valid until its next call.
struct Plan {
  // There is always at least one move.
  std::span<const Direction> moves;
  // Either one reason for each move, or a single one for all of them.
  std::span<const Reason> reasons;
  // Where the bot means to go, if it sees further than `moves`.
  std::span<const Direction> route = {};
  // A literal that tells a viewer why it stalls, or that it has no choice.
  const char* stall_cause = nullptr;

  // Returns a plan of one move, whose spans are valid for ever.
  static Plan Single(Direction move, Reason reason) {
    static constexpr std::array kReasons = {Reason::kFollow, Reason::kShortcut,
                                            Reason::kRoute, Reason::kStall,
                                            Reason::kVeto};
    return {.moves = {&kDirections[Index(move)], 1},
            .reasons = {&kReasons[static_cast<int>(reason)], 1}};
  }

  // Returns a plan of one move that heads for no apple, and says why not.
  static Plan Stall(Direction move, const char* cause) {
    Plan plan = Single(move, Reason::kStall);
    plan.stall_cause = cause;
    return plan;
  }

  // Returns the reason for `moves[move]`.
  Reason ReasonFor(size_t move) const {
    return reasons[reasons.size() == 1 ? 0 : move];
  }
};

// Drives one snake through one game, and is not thread-safe. Its moves may
// depend only on its parameters, its Seat and the positions that it is shown.
class Bot {
 public:
  virtual ~Bot() = default;

  // Returns the next moves, which are played in order, each checked by the
  // engine. The bot is asked again when they run out, when its snake eats, and
  // after every step while there are two snakes. No one else moves its snake in
  // between. It must not allocate once its buffers have grown.
  virtual Plan Think(const Position& position) = 0;

  // Returns the bot's own figures about the game so far.
  virtual std::vector<Counter> Counters() const { return {}; }
  // Returns them for a game that has ended in that way.
  virtual std::vector<Counter> FinalCounters(Outcome /*outcome*/) const {
    return Counters();
  }

  // Returns the loop that the last plan relies on, in order of travel, or
  // nothing. It is only for viewers, and may be slow.
  virtual std::vector<Cell> LoopCells(const Position& /*position*/) const {
    return {};
  }

  // Returns the bot's first choice, if the last plan begins with a veto of it.
  // It is only for viewers, and may be slow.
  virtual std::optional<Direction> OverruledMove() const {
    return std::nullopt;
  }
};

// Where a bot starts, which may be in the middle of a game.
struct Seat {
  const Position& position;
  int snake;      // kPlayer or kRival.
  uint64_t step;  // Steps played so far.
  Random random;  // A stream of the bot's own.
};

// Makes a bot for one game, or says why it cannot play there and which bot can:
// INVALID_ARGUMENT for the rules, FAILED_PRECONDITION for the position.
// Thread-safe.
using BotFactory =
    std::function<absl::StatusOr<std::unique_ptr<Bot>>(const Seat&)>;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_BOT_H_

// The turns that have been sent to remote bots and wait for an answer, with
// their deadlines. Solo games and battles, in runs and in contests, all keep
// them here.

#ifndef SNAKEPIT_SERVER_RUNTIME_OPEN_TURNS_H_
#define SNAKEPIT_SERVER_RUNTIME_OPEN_TURNS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "server/runtime/turn_clock.h"

namespace snakepit {

// Why a turn ended without its answer.
inline constexpr char kAnswerWasLate[] =
    "the answer did not reach the server in time";

// Who is asked: a seat of a battle, or one of the bots that play a solo game.
struct TurnId {
  uint64_t game;
  uint32_t player;

  friend auto operator<=>(const TurnId&, const TurnId&) = default;
};

// A turn is closed exactly once, by its answer or by its deadline, whichever
// comes first. Not thread-safe.
class OpenTurns {
 public:
  // With no `timeout`, turns wait for ever. `clock` must outlive this object.
  OpenTurns(const TurnClock& clock, std::optional<TurnClock::Duration> timeout)
      : clock_(clock), timeout_(timeout) {}

  // Opens a turn, which gets the timeout that many `times`, and `extra` too.
  void Open(TurnId id, uint64_t times = 1, TurnClock::Duration extra = {});
  // Returns whether the turn was open.
  bool Close(TurnId id) { return deadlines_.erase(id) > 0; }
  // Closes the turns whose time is up, and returns them.
  std::vector<TurnId> CloseOverdue();

 private:
  const TurnClock& clock_;
  const std::optional<TurnClock::Duration> timeout_;
  std::map<TurnId, TurnClock::Time> deadlines_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_OPEN_TURNS_H_

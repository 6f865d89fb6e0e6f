// Decides who plays whom in a ladder. It only keeps the books, and is told the
// time.
//
// A free player meets the free opponents that it has gone longest without, and
// built-in bots can play many at once. Left at that, players would seldom be
// free at the same moment, and would mostly meet built-in bots. So a player
// whose best choice is one that it has met lately waits for a better one, but
// for no longer than its last game took, and never for one that is not
// answering.

#ifndef SNAKEPIT_SERVER_CONTESTS_MATCHMAKER_H_
#define SNAKEPIT_SERVER_CONTESTS_MATCHMAKER_H_

#include <climits>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/common/random.h"
#include "server/contests/records.h"
#include "server/runtime/turn_clock.h"

namespace snakepit::contests {

// Not thread-safe.
class Matchmaker {
 public:
  // There must be at least one built-in bot by the time of Pair.
  Matchmaker(uint32_t seats, const std::vector<EntryId>& built_in,
             uint64_t seed);

  void AddBuiltIn(EntryId id);

  // A player arrives free. Entries with the same owner never meet.
  void Arrive(EntryId id, const std::string& owner, TurnClock::Time now);
  void Depart(EntryId id);
  // Ends a player's game. For the time of `rest`, it plays only if another
  // player wants it.
  void Free(EntryId id, TurnClock::Time now, TurnClock::Duration rest);
  void SetAnswering(EntryId id, bool is_answering);

  // Returns the games to begin now, each with its entries in seat order. Their
  // players are then busy. A built-in bot takes several seats if there are too
  // few others. Built-in bots sit in at most `house_games` of them.
  std::vector<std::vector<EntryId>> Pair(TurnClock::Time now,
                                         int house_games = INT_MAX);

 private:
  enum class State : uint8_t { kAway, kFree, kBusy, kBuiltIn };

  struct Member {
    EntryId id = 0;
    std::string owner;
    State state = State::kAway;
    bool is_answering = false;
    TurnClock::Time since = {};  // When its state last changed.
    TurnClock::Time rested = {};
    TurnClock::Duration patience = {};
    // Its meetings are numbered from 1. This has the last with each id, or 0.
    std::vector<uint64_t> last_met;
    uint64_t meetings = 0;

    // Returns how many meetings it has had since its last with `other`.
    uint64_t Since(EntryId other) const;
  };

  // Returns no opponents if the player had better wait.
  std::vector<Member*> ChooseOpponents(const Member& player,
                                       TurnClock::Time now, bool has_house);
  std::vector<EntryId> Seat(std::vector<Member*> members, TurnClock::Time now);

  const uint32_t seats_;
  Random random_;
  std::map<EntryId, Member> members_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_MATCHMAKER_H_

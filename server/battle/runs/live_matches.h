// The open battles of a run or a ladder, whose remote seats may belong to any
// clients. Their built-in bots think on the worker pool meanwhile.
//
//   matches.Begin(game, std::move(match), lanes, rules);  // Tells of the
//   start. matches.Take({game, seat}, turn, answer); while (matches.PlayNext())
//   continue;                  // Tells of each turn.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCHES_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCHES_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "server/battle/play/match.h"
#include "server/runtime/lanes.h"
#include "server/runtime/open_turns.h"

namespace snakepit::battle {

// Why a seat missed its moves, if its client is gone.
inline constexpr char kSeatWasLeft[] = "it left";

// What all seats of a match may know between two turns.
struct Scene {
  Position position;
  bool is_first;
  bool is_over;
  std::vector<SeatNews> news;
};

// A scene, as it is sent to one remote seat.
struct Turn {
  uint64_t game = 0;
  int seat = 0;
  uint32_t bot = 0;
  uint64_t bot_seed = 0;  // Only in the first.
  std::shared_ptr<const Scene> scene;
};

// Not thread-safe.
class LiveMatches {
 public:
  // Is called when a game has begun or moved on, with a turn for each remote
  // seat that must move, or for all of them at the end. It may then take the
  // match's result. It must not call this object.
  using Listener = std::function<void(uint64_t game, Match&, std::span<Turn>)>;

  // `wake` is called from any thread when bots have finished thinking, so that
  // PlayNext has work. `clock` must outlive this object.
  LiveMatches(const TurnClock& clock,
              std::optional<TurnClock::Duration> move_timeout,
              Listener listener, std::function<void()> wake);
  ~LiveMatches() { DropAll(); }

  size_t size() const { return games_.size(); }

  // `owner` keeps the match's rules and bots alive, for as long as they think.
  void Begin(uint64_t game, Match match, std::shared_ptr<Lanes> lanes,
             std::shared_ptr<const void> owner);

  // Takes a seat's answer to the position whose number is `turn`. One that is
  // late or repeated is ignored. One that could never have been asked for is
  // INVALID_ARGUMENT.
  absl::Status Take(TurnId id, uint32_t turn, Answer answer);
  // Makes the seats whose answers are overdue miss their moves, and returns
  // them.
  std::vector<TurnId> TimeOutOverdue();
  // Makes a seat miss the rest of its moves, if it is remote and its game is
  // open.
  void Leave(TurnId id);

  // Plays on with a game that has all its moves. Returns false if none has.
  bool PlayNext();

  // Ends all games, and tells nobody.
  void DropAll();

 private:
  // These two are shared with the workers.
  struct OpenGame;
  class Thoughts;

  void Announce(const std::shared_ptr<OpenGame>& game);
  void QueueIfReady(const std::shared_ptr<OpenGame>& game);

  const Listener listener_;
  const std::shared_ptr<Thoughts> thoughts_;
  OpenTurns turns_;
  std::map<uint64_t, std::shared_ptr<OpenGame>> games_;
  std::deque<std::shared_ptr<OpenGame>> ready_;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCHES_H_

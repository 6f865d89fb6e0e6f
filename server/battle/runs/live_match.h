// A match whose remote seats answer from any thread, and so may belong to
// different clients. Its built-in bots think on the worker pool meanwhile. A
// turn is played by whichever thread brings its last move.
//
//   auto live = std::make_shared<LiveMatch>(std::move(match), thinkers, tell);
//   live->Begin();                   // Calls tell(match) with the start.
//   live->Take(seat, turn, answer);  // May call it with the next turn.

#ifndef SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCH_H_
#define SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCH_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "server/battle/play/match.h"
#include "server/runtime/worker_pool.h"

namespace snakepit::battle {

// What all seats of a match may know between two turns.
struct Scene {
  explicit Scene(const Match& match);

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

// Returns whether a remote seat is sent a scene: it must move, or all is over.
inline bool IsToldOf(const Match& match, int seat) {
  return match.Awaits(seat) || (match.IsRemote(seat) && match.game().is_over());
}

class LiveMatch;

// Runs the built-in bots of some matches, on at most so many workers at once.
// Thread-safe.
class Thinkers : public std::enable_shared_from_this<Thinkers> {
 public:
  // `pool` must outlive the work.
  Thinkers(WorkerPool::Share& pool, int threads)
      : pool_(pool), idle_lanes_(threads) {}

 private:
  friend class LiveMatch;

  void Add(std::shared_ptr<LiveMatch> match);
  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice);

  WorkerPool::Share& pool_;
  std::mutex mutex_;
  int idle_lanes_;
  std::deque<std::shared_ptr<LiveMatch>> waiting_;
};

// Thread-safe. It must be owned by a shared_ptr.
class LiveMatch : public std::enable_shared_from_this<LiveMatch> {
 public:
  // Is called at the start and after each turn, under the match's lock. So it
  // must be quick, and must not call the LiveMatch. It may take the result of a
  // game that is over. It also outlives the match, so it can own the rules.
  using Listener = std::function<void(Match&)>;

  LiveMatch(Match match, std::shared_ptr<Thinkers> thinkers, Listener listener)
      : listener_(std::move(listener)),
        thinkers_(std::move(thinkers)),
        match_(std::move(match)) {}

  // Call this once. Until then, no turn is played.
  void Begin();

  // Takes a seat's answer to the position whose number is `turn`. One that is
  // late or repeated is ignored. One that could never have been asked for is
  // INVALID_ARGUMENT.
  absl::Status Take(uint32_t seat, uint32_t turn, Answer answer);

  // Makes the seats that have not yet answered that turn miss their move.
  void TimeOut(uint32_t turn);

  // Makes a seat miss the rest of its moves, if it is remote.
  void Leave(int seat, const std::string& reason);

  // Stops the game for good. The listener is not called once this returns.
  void Cancel();

 private:
  friend class Thinkers;

  // Returns false if it paused with thinking left to do.
  bool Think(ShouldPause should_pause);
  // These two require the lock.
  void PlayIfReady();
  void Announce();

  const Listener listener_;
  const std::shared_ptr<Thinkers> thinkers_;
  std::atomic<bool> is_cancelled_ = false;
  std::mutex mutex_;
  Match match_;
  // While this is set, the position stays, and Think reads it without the lock.
  // It is also set before Begin.
  bool is_thinking_ = true;
};

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_RUNS_LIVE_MATCH_H_

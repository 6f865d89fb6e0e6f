// One live game, which one call at a time may move and any number may read.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/common/move_log.h"
#include "server/sessions/notifier.h"
#include "server/sessions/session_record.h"
#include "server/solo/play/match.h"
#include "server/solo/play/replay_checker.h"

namespace snakepit {

class SessionDatabase;

// After each move or run of moves, a session publishes a copy of its game.
// Readers see only that copy, so they never wait for a bot to think.
// Thread-safe.
class Session : public std::enable_shared_from_this<Session> {
 public:
  class Mover;
  using Watcher = std::function<void()>;

  // Starts a game. Fails if the rules are invalid, the rival's bot refuses
  // them, or the game does not fit in `bounds`.
  static absl::StatusOr<std::shared_ptr<Session>> Create(
      Setup setup, SessionIdentity identity, GameBounds bounds);

  // Takes up a game where `replay` ends, within the replay's bounds. A game
  // that is over them already is kept, but cannot grow. `identity` must have
  // the replay's seed.
  static std::shared_ptr<Session> FromReplay(CheckedReplay replay,
                                             SessionIdentity identity);

  // From now on a move is published only once `database`, unless it is null,
  // has stored it, and `notifier` tells the watchers. Both must outlive all
  // changes. Call this before any other thread has the session.
  void Attach(SessionDatabase* database, Notifier& notifier) {
    database_ = database;
    notifier_ = &notifier;
  }

  const SessionIdentity& identity() const { return identity_; }
  const std::string& id() const { return identity_.id; }
  const Setup& setup() const { return setup_; }

  // Returns the latest published state. Later moves do not change it.
  std::shared_ptr<const Game> game() const;

  // Returns the seed, unless it is hidden and `state` is still in progress.
  std::optional<uint64_t> VisibleSeed(const Game& state) const;

  // Returns as letters up to `count` moves of a snake, from step `first` on.
  std::string Moves(int snake, uint64_t first, uint64_t count) const;
  // Returns all moves without a copy, to a caller that knows that no other
  // thread can move: the Mover, or the only one that has the session.
  const GameMoves& unlocked_moves() const ABSL_NO_THREAD_SAFETY_ANALYSIS {
    return moves_;
  }

  // Takes the right to move. FAILED_PRECONDITION after the end; ABORTED if
  // another call has the right or the game is not at `expected_step`.
  absl::StatusOr<std::unique_ptr<Mover>> BeginMoving(
      std::optional<uint64_t> expected_step);
  bool is_being_moved() const { return is_being_moved_; }

  // Calls `watcher` of an attached session, with no lock held, after each
  // change for as long as it lives. One later call may stand for several
  // changes.
  void Watch(std::weak_ptr<const Watcher> watcher);
  void NotifyWatchers();

  // Marks the session as removed, which ends its movers and watchers.
  void Close();
  // Returns NOT_FOUND once the session is closed.
  absl::Status CheckOpen() const;

 private:
  Session(CheckedReplay replay, SessionIdentity identity);

  // Estimates its memory after `steps` steps, if its bot takes `bot_bytes`.
  uint64_t Bytes(uint64_t steps, uint64_t bot_bytes) const;

  const SessionIdentity identity_;
  const Setup setup_;
  SessionDatabase* database_ = nullptr;
  Notifier* notifier_ = nullptr;
  std::atomic<bool> is_being_moved_ = false;
  std::atomic<bool> is_closed_ = false;

  // Only the Mover touches these.
  Match match_;
  GameBounds bounds_;
  std::string seated_bot_;  // Empty if the last move was not a bot's.
  uint64_t bot_bytes_ = 0;  // Of the last bot that was seated.

  mutable Mutex mutex_;
  std::shared_ptr<const Game> published_ ABSL_GUARDED_BY(mutex_);
  GameMoves moves_ ABSL_GUARDED_BY(mutex_);
  // Replaced and never changed, so that a move need not copy it.
  std::shared_ptr<const Watchers> watchers_ ABSL_GUARDED_BY(mutex_);
};

// The sole right to move a session, given up on destruction. Each call plays as
// the Match call of the same name does, then stores and publishes the new
// state. With a database it may pause unasked, so that no change is large. What
// cannot be stored is undone. Not thread-safe.
class Session::Mover {
 public:
  Mover(const Mover&) = delete;
  Mover& operator=(const Mover&) = delete;
  ~Mover() { session_->is_being_moved_ = false; }

  const Session& session() const { return *session_; }
  const Match& match() const { return session_->match_; }

  // If the same bot made the last move, it stays seated and keeps its plan.
  absl::Status SeatPlayer(const ResolvedBot& bot);
  absl::Status PlayBot(uint64_t last_step, ShouldPause should_pause);
  absl::StatusOr<size_t> PlayMoves(std::span<const Direction> moves,
                                   ShouldPause should_pause);

 private:
  friend class Session;
  explicit Mover(std::shared_ptr<Session> session)
      : session_(std::move(session)) {}

  absl::Status CheckRivalCanMove();
  absl::Status MakeRoomFor(uint64_t moves);
  uint64_t MostStepsNow() const;
  absl::Status Publish();

  std::shared_ptr<Session> session_;
  bool has_stored_many_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_H_

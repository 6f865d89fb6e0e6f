#include "server/sessions/session.h"

#include <algorithm>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/sessions/session_database.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

absl::StatusOr<std::shared_ptr<Session>> Session::Create(
    Setup setup, SessionIdentity identity, GameBounds bounds) {
  // A new game is a replay with no moves.
  ASSIGN_OR_RETURN(
      ReplayChecker checker,
      ReplayChecker::Start(std::move(setup), identity.seed, std::move(bounds)));
  return FromReplay(std::move(checker).Finish(std::nullopt),
                    std::move(identity));
}

std::shared_ptr<Session> Session::FromReplay(CheckedReplay replay,
                                             SessionIdentity identity) {
  return absl::WrapUnique(new Session(std::move(replay), std::move(identity)));
}

Session::Session(CheckedReplay replay, SessionIdentity identity)
    : identity_(std::move(identity)),
      setup_(std::move(replay.setup)),
      match_(std::move(replay.match)),
      bounds_(std::move(replay.bounds)),
      published_(std::make_shared<Game>(match_.game())),
      moves_(std::move(replay.moves)) {
  bounds_.memory.Force(Bytes(match_.game().score().steps, 0));
}

uint64_t Session::Bytes(uint64_t steps, uint64_t bot_bytes) const {
  return RecordedMatchBytes(setup_, steps) + bot_bytes;
}

std::shared_ptr<const Game> Session::game() const {
  const MutexLock lock(mutex_);
  return published_;
}

std::optional<uint64_t> Session::VisibleSeed(const Game& state) const {
  if (identity_.seed_is_hidden && !state.is_over()) return std::nullopt;
  return identity_.seed;
}

std::string Session::Moves(int snake, uint64_t first, uint64_t count) const {
  const MutexLock lock(mutex_);
  return moves_[snake].Letters(first, count);
}

absl::StatusOr<std::unique_ptr<Session::Mover>> Session::BeginMoving(
    std::optional<uint64_t> expected_step) {
  if (is_being_moved_.exchange(true)) {
    return absl::AbortedError("another call is moving this session");
  }
  auto mover = absl::WrapUnique(new Mover(shared_from_this()));
  const uint64_t steps = match_.game().score().steps;
  // Before the end is checked, so that a retry of the last move reads as one.
  if (expected_step.value_or(steps) != steps) {
    return absl::AbortedError(
        absl::StrCat("expected_step is ", expected_step.value_or(steps),
                     ", but the game is at step ", steps));
  }
  if (match_.game().is_over()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the game ended at step ", steps));
  }
  return mover;
}

void Session::Watch(std::weak_ptr<const Watcher> watcher) {
  const MutexLock lock(mutex_);
  Watchers living = watchers_ == nullptr ? Watchers() : *watchers_;
  std::erase_if(living, [](const auto& old) { return old.expired(); });
  living.push_back(std::move(watcher));
  watchers_ = std::make_shared<const Watchers>(std::move(living));
}

void Session::Close() {
  is_closed_ = true;
  NotifyWatchers();
}

absl::Status Session::CheckOpen() const {
  if (is_closed_)
    return absl::NotFoundError("the session was deleted or has expired");
  return absl::OkStatus();
}

void Session::NotifyWatchers() {
  MutexLock lock(mutex_);
  std::shared_ptr<const Watchers> watchers = watchers_;
  lock.unlock();
  if (watchers != nullptr) notifier_->Notify(std::move(watchers));
}

absl::Status Session::Mover::SeatPlayer(const ResolvedBot& bot) {
  if (session_->seated_bot_ == bot.name) return absl::OkStatus();
  const uint64_t bytes =
      BotBytes(bot, session_->setup_.rules) + bot.attached_bytes;
  RETURN_IF_ERROR(session_->bounds_.memory.Resize(
      session_->Bytes(match().game().score().steps, bytes)));
  RETURN_IF_ERROR(session_->match_.SeatPlayer(bot));
  session_->bot_bytes_ = bytes;
  session_->seated_bot_ = bot.name;
  return absl::OkStatus();
}

absl::Status Session::Mover::PlayBot(uint64_t last_step,
                                     ShouldPause should_pause) {
  RETURN_IF_ERROR(MakeRoomFor(1));
  RETURN_IF_ERROR(CheckRivalCanMove());
  const uint64_t most = MostStepsNow();
  if (most == 0) return absl::OkStatus();
  session_->match_.PlayBot(std::min({last_step, session_->bounds_.max_moves,
                                     match().game().score().steps + most}),
                           should_pause);
  return Publish();
}

absl::StatusOr<size_t> Session::Mover::PlayMoves(
    std::span<const Direction> moves, ShouldPause should_pause) {
  RETURN_IF_ERROR(MakeRoomFor(moves.size()));
  RETURN_IF_ERROR(CheckRivalCanMove());
  moves = moves.first(std::min<uint64_t>(moves.size(), MostStepsNow()));
  if (moves.empty()) return 0;
  session_->seated_bot_.clear();
  const size_t played = session_->match_.PlayMoves(moves, should_pause);
  RETURN_IF_ERROR(Publish());
  return played;
}

absl::Status Session::Mover::CheckRivalCanMove() {
  const Setup& setup = session_->setup_;
  if (!match().game().position().has_rival() || setup.rival->is_runnable)
    return absl::OkStatus();
  // Seating such a bot always fails, with an error that names what is missing.
  return InField("rules.rival", session_->match_.SeatRival(*setup.rival));
}

absl::Status Session::Mover::MakeRoomFor(uint64_t moves) {
  GameBounds& bounds = session_->bounds_;
  const uint64_t steps = match().game().score().steps + moves;
  if (steps > bounds.max_moves) return TooManyMoves(bounds.max_moves);
  return bounds.memory.Resize(session_->Bytes(steps, session_->bot_bytes_));
}

// Storing a step takes many times longer than playing it, so the time slice
// alone would let one change hold the database for long.
uint64_t Session::Mover::MostStepsNow() const {
  SessionDatabase* const database = session_->database_;
  if (database == nullptr) return kNoLimit / 2;
  if (has_stored_many_ && !database->MakeWayForOthers()) return 0;
  return SessionDatabase::kStepsPerChange;
}

absl::Status Session::Mover::Publish() {
  const GameMoves fresh = session_->match_.TakeMoves();
  has_stored_many_ |= fresh[kPlayer].size() >= SessionDatabase::kStepsPerChange;
  if (SessionDatabase* const database = session_->database_) {
    absl::Status stored = database->AppendMoves(
        session_->id(), session_->unlocked_moves(), fresh);
    if (!stored.ok()) {
      session_->match_.Rewind(*session_->game());
      session_->seated_bot_.clear();
      stored.Update(session_->match_.ReseatRival(session_->setup_));
      return stored;
    }
  }
  auto state = std::make_shared<const Game>(match().game());
  session_->bounds_.memory.Force(
      session_->Bytes(state->score().steps, session_->bot_bytes_));
  {
    const MutexLock lock(session_->mutex_);
    session_->published_.swap(state);
    for (const int snake : {kPlayer, kRival})
      session_->moves_[snake].Append(fresh[snake]);
  }
  session_->NotifyWatchers();
  return session_->CheckOpen();
}

}  // namespace snakepit

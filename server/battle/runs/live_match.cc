#include "server/battle/runs/live_match.h"

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::battle {

Scene::Scene(const Match& match)
    : position(match.game().position()),
      is_first(match.game().turns_played() == 0),
      is_over(match.game().is_over()),
      news(match.news()) {}

void Thinkers::Add(std::shared_ptr<LiveMatch> match) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(match));
  if (idle_lanes_ == 0) return;
  --idle_lanes_;
  pool_.Post(this,
             [self = shared_from_this()](const WorkerPool::TimeSlice& slice) {
               return self->Work(slice);
             });
}

WorkerPool::Next Thinkers::Work(const WorkerPool::TimeSlice& slice) {
  do {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) {
      ++idle_lanes_;
      return WorkerPool::Next::kDone;
    }
    const std::shared_ptr<LiveMatch> match = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    if (!match->Think([&] { return slice.TimeIsUp(); })) Add(match);
  } while (!slice.IsOver());
  return WorkerPool::Next::kAnotherSlice;
}

void LiveMatch::Begin() {
  const std::lock_guard lock(mutex_);
  Announce();
}

absl::Status LiveMatch::Take(uint32_t seat, uint32_t turn, Answer answer) {
  const std::lock_guard lock(mutex_);
  const Position& position = match_.game().position();
  RETURN_IF_ERROR(CheckRange("answers.seat", seat, 0, position.seats() - 1));
  if (!match_.IsRemote(static_cast<int>(seat))) {
    return InvalidField(
        "answers.seat",
        absl::StrCat("is ", seat, ", which a built-in bot has"));
  }
  RETURN_IF_ERROR(CheckRange("answers.turn", turn, 0, position.turn()));
  if (turn == position.turn() && match_.Awaits(static_cast<int>(seat))) {
    match_.Take(static_cast<int>(seat), std::move(answer));
    PlayIfReady();
  }
  return absl::OkStatus();
}

void LiveMatch::TimeOut(uint32_t turn) {
  const std::lock_guard lock(mutex_);
  if (turn != match_.game().position().turn()) return;
  for (int seat = 0; seat < kMaxSeats; ++seat) {
    if (!match_.Awaits(seat)) continue;
    match_.Take(seat, {.is_late = true,
                       .error = "the answer did not reach the server in time"});
  }
  PlayIfReady();
}

void LiveMatch::Leave(int seat, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (match_.game().is_over() || !match_.IsRemote(seat)) return;
  match_.Leave(seat, reason);
  PlayIfReady();
}

void LiveMatch::Cancel() {
  const std::lock_guard lock(mutex_);
  is_cancelled_ = true;
}

bool LiveMatch::Think(ShouldPause should_pause) {
  if (is_cancelled_) return true;
  if (!match_.Think(should_pause)) return false;
  const std::lock_guard lock(mutex_);
  is_thinking_ = false;
  PlayIfReady();
  return true;
}

void LiveMatch::PlayIfReady() {
  if (is_cancelled_ || is_thinking_ || match_.awaits_any() ||
      match_.game().is_over()) {
    return;
  }
  match_.PlayTurn();
  Announce();
}

void LiveMatch::Announce() {
  if (is_cancelled_) return;
  listener_(match_);
  // With nobody to wait for, the pool plays on even if no bot has to think.
  is_thinking_ = !match_.game().is_over() &&
                 (match_.NeedsThinking() || !match_.awaits_any());
  if (is_thinking_) thinkers_->Add(shared_from_this());
}

}  // namespace snakepit::battle

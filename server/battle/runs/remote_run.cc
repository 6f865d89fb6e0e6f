#include "server/battle/runs/remote_run.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/common/ordered_run.h"

namespace snakepit::battle {

RemoteRun::RemoteRun(RunSpec spec, uint32_t games_at_once,
                     const TurnClock& clock,
                     std::optional<TurnClock::Duration> move_timeout,
                     WorkerPool::Share& pool, std::function<void()> wake)
    : spec_(std::make_shared<RunSpec>(std::move(spec))),
      lanes_(std::make_shared<Lanes>(pool, spec_->threads)),
      games_at_once_(games_at_once),
      next_to_start_(spec_->first_game),
      next_to_take_(spec_->first_game),
      end_index_(spec_->games()),
      matches_(clock, move_timeout, std::bind_front(&RemoteRun::Follow, this),
               std::move(wake)) {}

void RemoteRun::Follow(uint64_t game, Match& match, std::span<Turn> turns) {
  std::ranges::move(turns, std::back_inserter(turns_));
  if (match.game().is_over())
    finished_bytes_ += (finished_[game] = match.TakeResult(game)).bytes();
}

bool RemoteRun::StartGame() {
  if (next_to_start_ == end_index_ || matches_.size() == games_at_once_ ||
      finished_bytes_ >= kMaxWaitingBytes) {
    return false;
  }
  const uint64_t game = next_to_start_++;
  matches_.Begin(game, spec_->StartMatch(game), lanes_, spec_);
  if (is_abandoned_) LeaveSeats(game);
  return true;
}

absl::Status RemoteRun::Take(TurnId id, uint32_t turn, Answer answer) {
  if (id.game >= next_to_start_) {
    return InvalidField(
        "answers.game",
        absl::StrCat("is ", id.game, ", but that game has not begun"));
  }
  return matches_.Take(id, turn, std::move(answer));
}

void RemoteRun::Abandon() {
  is_abandoned_ = true;
  const uint64_t per_seed = spec_->schedule.games_per_seed();
  end_index_ = (next_to_start_ + per_seed - 1) / per_seed * per_seed;
  for (uint64_t game = next_to_take_; game < next_to_start_; ++game)
    LeaveSeats(game);
}

void RemoteRun::LeaveSeats(uint64_t game) {
  for (uint32_t seat = 0; seat < spec_->rules.seats; ++seat)
    matches_.Leave({game, seat});
}

std::optional<Result> RemoteRun::TakeFinished() {
  auto next = finished_.extract(next_to_take_);
  if (next.empty()) return std::nullopt;
  ++next_to_take_;
  finished_bytes_ -= next.mapped().bytes();
  return std::move(next.mapped());
}

uint64_t RemoteRun::bytes() const {
  const uint64_t scene = sizeof(Scene) + spec().rules.seats * kMaxTextBytes;
  return spec().bytes() + finished_bytes_ +
         std::min<uint64_t>(games_at_once_, spec().games()) *
             (spec().MatchBytes() + 2 * scene);
}

}  // namespace snakepit::battle

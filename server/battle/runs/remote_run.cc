#include "server/battle/runs/remote_run.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/eval/bot_seed.h"
#include "server/eval/ordered_run.h"

namespace snakepit::battle {

struct RemoteRun::Inbox {
  // A turn or, if that has no scene, a result.
  struct Letter {
    Turn turn = {};
    Result result = {};
  };

  Inbox(RunSpec spec, std::function<void()> on_news)
      : spec(std::move(spec)), on_news(std::move(on_news)) {}

  void Listen(uint64_t index, Match& match) {
    std::shared_ptr<const Scene> scene;
    std::unique_lock lock(mutex);
    const bool was_empty = letters.empty();
    for (int seat = 0; seat < match.game().position().seats(); ++seat) {
      if (!IsToldOf(match, seat)) continue;
      if (scene == nullptr) scene = std::make_shared<Scene>(match);
      letters.push_back(
          {.turn = {index, seat, match.BotAt(seat),
                    scene->is_first ? BotSeed(match.seed(), seat) : 0, scene}});
    }
    if (match.game().is_over())
      letters.push_back({.result = match.TakeResult(index)});
    if (!was_empty || letters.empty()) return;
    lock.unlock();
    on_news();
  }

  std::optional<Letter> Next() {
    const std::lock_guard lock(mutex);
    if (letters.empty()) return std::nullopt;
    Letter letter = std::move(letters.front());
    letters.pop_front();
    return letter;
  }

  const RunSpec spec;
  const std::function<void()> on_news;
  std::mutex mutex;
  std::deque<Letter> letters;
};

RemoteRun::RemoteRun(RunSpec spec, uint32_t games_at_once,
                     std::optional<Clock::duration> move_timeout,
                     WorkerPool::Share& pool, std::function<void()> on_news)
    : inbox_(std::make_shared<Inbox>(std::move(spec), std::move(on_news))),
      thinkers_(std::make_shared<Thinkers>(pool, inbox_->spec.threads)),
      games_at_once_(games_at_once),
      move_timeout_(move_timeout),
      end_index_(inbox_->spec.games()) {}

RemoteRun::~RemoteRun() {
  for (const auto& [index, game] : open_) game.match->Cancel();
}

const RunSpec& RemoteRun::spec() const { return inbox_->spec; }

bool RemoteRun::StartGame() {
  if (next_to_start_ == end_index_ || open_.size() == games_at_once_ ||
      finished_bytes_ >= kMaxWaitingBytes) {
    return false;
  }
  const uint64_t index = next_to_start_++;
  const auto match = std::make_shared<LiveMatch>(
      spec().StartMatch(index), thinkers_,
      [inbox = inbox_, index](Match& played) { inbox->Listen(index, played); });
  open_.emplace(index, OpenGame{match});
  match->Begin();
  if (is_abandoned_) LeaveSeats(*match);
  return true;
}

std::optional<Turn> RemoteRun::NextTurn() {
  while (std::optional<Inbox::Letter> letter = inbox_->Next()) {
    if (Turn& turn = letter->turn; turn.scene != nullptr) {
      OpenGame& game = open_.at(turn.game);
      game.sent_turn = turn.scene->position.turn();
      if (move_timeout_.has_value())
        game.deadline = Clock::now() + *move_timeout_;
      return std::move(turn);
    }
    Result& result = letter->result;
    const uint64_t index = result.index;
    open_.erase(index);
    finished_bytes_ += result.bytes();
    finished_.emplace(index, std::move(result));
  }
  return std::nullopt;
}

absl::Status RemoteRun::Take(uint64_t game, uint32_t seat, uint32_t turn,
                             Answer answer) {
  if (game >= next_to_start_) {
    return InvalidField(
        "answers.game",
        absl::StrCat("is ", game, ", but that game has not begun"));
  }
  const auto open = open_.find(game);
  if (open == open_.end()) return absl::OkStatus();
  // Moves for turns that have not been sent would let unsent ones pile up.
  if (open->second.sent_turn < turn) {
    return InvalidField(
        "answers.turn",
        absl::StrCat("is ", turn, ", but that turn has not been sent"));
  }
  return open->second.match->Take(seat, turn, std::move(answer));
}

std::optional<RemoteRun::Clock::time_point> RemoteRun::Deadline() const {
  std::optional<Clock::time_point> soonest;
  if (!move_timeout_.has_value()) return soonest;
  for (const auto& [index, game] : open_) {
    if (game.deadline.has_value() &&
        (!soonest.has_value() || game.deadline < soonest)) {
      soonest = game.deadline;
    }
  }
  return soonest;
}

void RemoteRun::TimeOutOverdue(Clock::time_point now) {
  for (auto& [index, game] : open_) {
    if (!game.deadline.has_value() || *game.deadline > now) continue;
    game.deadline.reset();
    game.match->TimeOut(*game.sent_turn);
  }
}

void RemoteRun::Abandon() {
  is_abandoned_ = true;
  const uint64_t per_seed = spec().schedule.games_per_seed();
  end_index_ = (next_to_start_ + per_seed - 1) / per_seed * per_seed;
  for (const auto& [index, game] : open_) LeaveSeats(*game.match);
}

void RemoteRun::LeaveSeats(LiveMatch& match) const {
  for (uint32_t seat = 0; seat < spec().rules.seats; ++seat)
    match.Leave(static_cast<int>(seat), "the client stopped answering");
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

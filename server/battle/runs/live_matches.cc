#include "server/battle/runs/live_matches.h"

#include <atomic>
#include <cassert>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/common/bot_seed.h"

namespace snakepit::battle {

struct LiveMatches::OpenGame {
  const uint64_t id;
  const std::shared_ptr<const void> owner;
  const std::shared_ptr<Lanes> lanes;
  Match match;
  const int seats = match.game().position().seats();
  uint32_t turn = 0;  // As last announced.
  // No remote seat moves any more. The workers then play whole turns, and the
  // match is theirs alone while they do.
  bool plays_alone = false;
  bool is_thinking = false;
  bool is_ready = false;
  std::atomic<bool> is_dropped = false;

  // Runs on a worker. Returns false if it paused with thinking left to do.
  bool Think(ShouldPause should_pause) {
    if (is_dropped) return true;
    if (!plays_alone) return match.Think(should_pause);
    match.PlayToEnd(should_pause);
    return true;
  }
};

// The games that the workers have handed back. Thread-safe.
class LiveMatches::Thoughts {
 public:
  explicit Thoughts(std::function<void()> wake) : wake_(std::move(wake)) {}

  void Add(uint64_t game) {
    MutexLock lock(mutex_);
    games_.push_back(game);
    const bool is_first = games_.size() == 1;
    lock.unlock();
    if (is_first) wake_();
  }

  std::vector<uint64_t> TakeAll() {
    const MutexLock lock(mutex_);
    return std::exchange(games_, {});
  }

 private:
  const std::function<void()> wake_;
  Mutex mutex_;
  std::vector<uint64_t> games_ ABSL_GUARDED_BY(mutex_);
};

LiveMatches::LiveMatches(const TurnClock& clock,
                         std::optional<TurnClock::Duration> move_timeout,
                         Listener listener, std::function<void()> wake)
    : listener_(std::move(listener)),
      thoughts_(std::make_shared<Thoughts>(std::move(wake))),
      turns_(clock, move_timeout) {}

void LiveMatches::Begin(uint64_t game, Match match,
                        std::shared_ptr<Lanes> lanes,
                        std::shared_ptr<const void> owner) {
  assert(!games_.contains(game));
  const std::shared_ptr<OpenGame> open(
      new OpenGame{game, std::move(owner), std::move(lanes), std::move(match)});
  games_.emplace(game, open);
  Announce(open);
}

void LiveMatches::Announce(const std::shared_ptr<OpenGame>& game) {
  Match& match = game->match;
  const bool is_over = match.game().is_over();
  game->turn = match.game().position().turn();
  std::shared_ptr<const Scene> scene;
  std::vector<Turn> turns;
  for (int seat = 0; seat < game->seats; ++seat) {
    if (is_over ? !match.IsRemote(seat) : !match.Awaits(seat)) continue;
    if (scene == nullptr) {
      scene = std::make_shared<Scene>(Scene{match.game().position(),
                                            match.game().turns_played() == 0,
                                            is_over, match.news()});
    }
    turns.push_back({game->id, seat, match.BotAt(seat),
                     scene->is_first ? BotSeed(match.seed(), seat) : 0, scene});
    if (!is_over) turns_.Open({game->id, static_cast<uint32_t>(seat)});
  }
  listener_(game->id, match, turns);
  if (is_over) {
    games_.erase(game->id);
    return;
  }
  game->plays_alone = !match.awaits_any();
  game->is_thinking = game->plays_alone || match.NeedsThinking();
  if (!game->is_thinking) return;
  game->lanes->Add([game, thoughts = thoughts_](ShouldPause should_pause) {
    if (!game->Think(should_pause)) return false;
    thoughts->Add(game->id);
    return true;
  });
}

absl::Status LiveMatches::Take(TurnId id, uint32_t turn, Answer answer) {
  const auto found = games_.find(id.game);
  if (found == games_.end()) return absl::OkStatus();
  OpenGame& game = *found->second;
  RETURN_IF_ERROR(CheckRange("answers.seat", id.player, 0, game.seats - 1));
  const auto seat = static_cast<int>(id.player);
  if (!game.match.IsRemote(seat)) {
    return InvalidField(
        "answers.seat",
        absl::StrCat("is ", seat, ", which a built-in bot has"));
  }
  RETURN_IF_ERROR(CheckRange("answers.turn", turn, 0, game.turn));
  if (turn == game.turn && turns_.Close(id)) {
    game.match.Take(seat, std::move(answer));
    QueueIfReady(found->second);
  }
  return absl::OkStatus();
}

std::vector<TurnId> LiveMatches::TimeOutOverdue() {
  std::vector<TurnId> overdue = turns_.CloseOverdue();
  for (const TurnId id : overdue) {
    const std::shared_ptr<OpenGame>& game = games_.at(id.game);
    game->match.Take(static_cast<int>(id.player),
                     {.is_late = true, .error = kAnswerWasLate});
    QueueIfReady(game);
  }
  return overdue;
}

void LiveMatches::Leave(TurnId id) {
  const auto found = games_.find(id.game);
  if (found == games_.end() || found->second->plays_alone) return;
  Match& match = found->second->match;
  const auto seat = static_cast<int>(id.player);
  if (!match.IsRemote(seat)) return;
  turns_.Close(id);
  match.Leave(seat, kSeatWasLeft);
  QueueIfReady(found->second);
}

void LiveMatches::QueueIfReady(const std::shared_ptr<OpenGame>& game) {
  if (game->is_thinking || game->match.awaits_any()) return;
  if (!std::exchange(game->is_ready, true)) ready_.push_back(game);
}

bool LiveMatches::PlayNext() {
  for (const uint64_t id : thoughts_->TakeAll()) {
    const auto found = games_.find(id);
    if (found == games_.end()) continue;
    found->second->is_thinking = false;
    QueueIfReady(found->second);
  }
  if (ready_.empty()) return false;
  const std::shared_ptr<OpenGame> game = std::move(ready_.front());
  ready_.pop_front();
  game->is_ready = false;
  if (!game->plays_alone) game->match.PlayTurn();
  Announce(game);
  return true;
}

void LiveMatches::DropAll() {
  for (const auto& [id, game] : std::exchange(games_, {})) {
    game->is_dropped = true;
    for (int seat = 0; seat < game->seats; ++seat)
      turns_.Close({id, static_cast<uint32_t>(seat)});
  }
  ready_.clear();
}

}  // namespace snakepit::battle

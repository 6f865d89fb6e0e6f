// ContestService.WatchStandings and WatchContestGame, which contest_calls.h
// declares.

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/api/battles/battle_messages.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/contests/contest_messages.h"
#include "server/api/convert/game.h"
#include "server/base/status_macros.h"
#include "server/battle/rules/game.h"
#include "server/play/memory_estimates.h"

namespace snakepit {
namespace {

// A stream that looks for news of a contest a few times a second.
template <typename Response>
class ContestWatch : public Source<Response> {
 public:
  ContestWatch(CallContext call, std::shared_ptr<contests::Contest> contest,
               Waker waker)
      : call_(std::move(call)),
        contest_(std::move(contest)),
        waker_(std::move(waker)) {}

  absl::StatusOr<Pulled> Pull(Response& response) final {
    RETURN_IF_ERROR(call_.CheckNotDraining());
    RETURN_IF_ERROR(contest_->book().CheckExists());
    ASSIGN_OR_RETURN(const Pulled pulled,
                     Look(call_, contest_->book(), response));
    // A transport may pull when it was not woken, so one wake is enough.
    if (pulled == Pulled::kNothingYet && !is_waiting_->exchange(true)) {
      call_.contests.WakeSoon([is_waiting = is_waiting_, waker = waker_] {
        *is_waiting = false;
        waker();
      });
    }
    return pulled;
  }

 private:
  virtual absl::StatusOr<Pulled> Look(const CallContext& call,
                                      const contests::Scorebook& book,
                                      Response& response) = 0;

  const CallContext call_;
  const std::shared_ptr<contests::Contest> contest_;
  const Waker waker_;
  const std::shared_ptr<std::atomic<bool>> is_waiting_ =
      std::make_shared<std::atomic<bool>>();
};

class StandingsWatch final : public ContestWatch<v1::WatchStandingsResponse> {
 public:
  StandingsWatch(const CallContext& call,
                 std::shared_ptr<contests::Contest> contest, const Waker& waker)
      : ContestWatch(call, std::move(contest), waker),
        memory_(call.LeaseMemory()) {}

 private:
  absl::StatusOr<Pulled> Look(const CallContext& call,
                              const contests::Scorebook& book,
                              v1::WatchStandingsResponse& response) override {
    // With some room for the jitter of the wakes.
    constexpr std::chrono::milliseconds kLeastInterval(450);
    constexpr uint64_t kRowBytes = 768;
    const auto standings = book.LastStandings();
    const std::chrono::steady_clock::time_point now =
        std::chrono::steady_clock::now();
    if (standings == sent_.lock() || now < next_time_)
      return Pulled::kNothingYet;
    RETURN_IF_ERROR(memory_.Resize(standings->rows.size() * kRowBytes +
                                   16 * book.settings().encoded.size()));
    sent_ = standings;
    next_time_ = now + kLeastInterval;
    WriteStandings(call, book, *standings, response.mutable_standings());
    return Pulled::kMessage;
  }

  Lease memory_;
  std::weak_ptr<const contests::Standings> sent_;
  std::chrono::steady_clock::time_point next_time_ = {};
};

// A viewer's own copy of a game. The pool makes it, and then sets `is_ready`.
struct ViewedGame {
  Lease memory;
  std::shared_ptr<const contests::GameFeed> feed = {};
  std::optional<Match> solo = {};
  std::optional<battle::Game> battle = {};
  absl::Status status = absl::OkStatus();
  std::atomic<bool> is_ready = false;

  absl::Status Open(const contests::Scorebook& book, contests::GameId id) {
    constexpr uint64_t kResponseBytes = uint64_t{128} << 10;
    ASSIGN_OR_RETURN(feed, book.FindFeed(id));
    const contests::Settings& settings = book.settings();
    const uint64_t seed = feed->start().seed;
    if (settings.ladder.has_value()) {
      battle.emplace(*settings.ladder, seed);
      return memory.Resize(battle::ResultBytes(*settings.ladder, true) +
                           kResponseBytes);
    }
    const Rules& rules = settings.solo->rules;
    RETURN_IF_ERROR(memory.Resize(GameBytes(rules) + kResponseBytes +
                                  kMaxSnakes * feed->MoveCount(kPlayer)));
    ASSIGN_OR_RETURN(solo, Match::Start({rules, std::nullopt}, seed, {}));
    return absl::OkStatus();
  }
};

Direction MoveAt(const std::string& letters, size_t step) {
  const char letter = step < letters.size() ? letters[step] : 'U';
  return *std::ranges::find(kDirections, letter, Letter);
}

// Plays the moves, and begins a new delta whenever a snake has eaten or died.
absl::Status WriteSoloStretch(const contests::GameFeed::Stretch& stretch,
                              Match& match,
                              v1::WatchContestGameResponse& response) {
  const Game& game = match.game();
  const Position& position = game.position();
  std::vector<Cell> apples = position.apples();
  std::array<std::string, kMaxSnakes> moved;
  const size_t steps = stretch.moves[kPlayer].size();
  for (size_t step = 0; step < steps; ++step) {
    const std::array moves = {MoveAt(stretch.moves[kPlayer], step),
                              MoveAt(stretch.moves[kRival], step)};
    const size_t snakes = position.snakes().size();
    const uint64_t moved_before = game.steps_moved();
    RETURN_IF_ERROR(
        match.Replay({&moves[kPlayer], 1}, {&moves[kRival], snakes - 1}));
    if (game.steps_moved() > moved_before) {
      for (size_t snake = 0; snake < position.snakes().size(); ++snake)
        moved[snake].push_back(Letter(moves[snake]));
    }
    if (step + 1 == steps || position.apples() != apples ||
        position.snakes().size() != snakes) {
      WriteDelta(apples, std::exchange(moved, {}), game, response.add_deltas());
      apples = position.apples();
    }
  }
  if (stretch.ending.has_value() && !game.is_over() &&
      IsForfeit(stretch.ending->score.outcome)) {
    match.Forfeit(stretch.ending->score.outcome);
    WriteDelta(apples, {}, game, response.add_deltas());
  }
  return absl::OkStatus();
}

void WriteBattleStretch(const contests::GameFeed::Stretch& stretch,
                        size_t turns, battle::Game& game,
                        v1::WatchContestGameResponse& response) {
  for (size_t turn = 0; turn < turns && !game.is_over(); ++turn) {
    battle::Moves moves = {};
    for (size_t seat = 0; seat < stretch.moves.size(); ++seat)
      moves[seat] = MoveAt(stretch.moves[seat], turn);
    game.Play(moves);
    Write(game.position(), response.add_positions());
  }
}

class GameWatch final : public ContestWatch<v1::WatchContestGameResponse> {
 public:
  GameWatch(const CallContext& call, std::shared_ptr<contests::Contest> contest,
            const Waker& waker, std::shared_ptr<ViewedGame> game)
      : ContestWatch(call, std::move(contest), waker), game_(std::move(game)) {}

 private:
  // Each is well under a millisecond of work on the usual boards.
  static constexpr size_t kStepsInMessage = 2048;
  static constexpr size_t kTurnsInMessage = 16;

  absl::StatusOr<Pulled> Look(const CallContext& call,
                              const contests::Scorebook& book,
                              v1::WatchContestGameResponse& response) override {
    if (!game_->is_ready) return Pulled::kNothingYet;
    RETURN_IF_ERROR(game_->status);
    if (has_ended_) return Pulled::kEnd;
    if (!std::exchange(has_begun_, true)) {
      WriteContest(call, book, response.mutable_contest());
      WriteContestGame(book, game_->feed->start(), response.mutable_game());
      if (game_->solo.has_value()) {
        Write(game_->solo->game(), response.mutable_start());
      } else {
        Write(game_->battle->position(), response.add_positions());
      }
      return Pulled::kMessage;
    }
    ASSIGN_OR_RETURN(
        const contests::GameFeed::Stretch stretch,
        game_->feed->Read(steps_sent_,
                          game_->solo ? kStepsInMessage : kTurnsInMessage));
    size_t steps = 0;
    for (const std::string& moves : stretch.moves)
      steps = std::max(steps, moves.size());
    steps_sent_ += steps;
    if (game_->solo.has_value()) {
      RETURN_IF_ERROR(WriteSoloStretch(stretch, *game_->solo, response));
    } else {
      WriteBattleStretch(stretch, steps, *game_->battle, response);
    }
    has_ended_ = stretch.ending.has_value();
    if (has_ended_)
      WriteContestGame(book, *stretch.ending, response.mutable_game());
    return steps > 0 || has_ended_ ? Pulled::kMessage : Pulled::kNothingYet;
  }

  const std::shared_ptr<ViewedGame> game_;
  size_t steps_sent_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

SourceOr<v1::WatchStandingsResponse> WatchStandings(
    const CallContext& call, const v1::WatchStandingsRequest& request,
    const Waker& waker) {
  ASSIGN_OR_RETURN(auto contest, FindContest(call, request.contest()));
  return std::make_unique<StandingsWatch>(call, std::move(contest), waker);
}

SourceOr<v1::WatchContestGameResponse> WatchContestGame(
    const CallContext& call, const v1::WatchContestGameRequest& request,
    const Waker& waker) {
  ASSIGN_OR_RETURN(auto contest, FindContest(call, request.contest()));
  const std::shared_ptr<ViewedGame> game(new ViewedGame{call.LeaseMemory()});
  call.pool.Post(game.get(), [game, contest, waker, id = request.game()](
                                 const WorkerPool::TimeSlice&) {
    game->status = game->Open(contest->book(), id);
    game->is_ready = true;
    waker();
    return WorkerPool::Next::kDone;
  });
  return std::make_unique<GameWatch>(call, std::move(contest), waker, game);
}

}  // namespace snakepit

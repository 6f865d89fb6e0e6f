// ContestService.WatchStandings and WatchContestGame, which contest_calls.h
// declares.

#include <atomic>
#include <chrono>
#include <memory>
#include <utility>

#include "server/api/battles/battle_messages.h"
#include "server/api/contests/contest_calls.h"
#include "server/api/contests/contest_messages.h"
#include "server/api/convert/game.h"
#include "server/base/status_macros.h"
#include "server/contests/game_viewer.h"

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
    size_t rows = standings->rows.size();
    for (const auto& final : standings->finals) rows += final.rows.size();
    RETURN_IF_ERROR(
        memory_.Resize(rows * kRowBytes + 16 * book.terms()->encoded.size()));
    sent_ = standings;
    next_time_ = now + kLeastInterval;
    WriteStandings(call, book, *standings, response.mutable_standings());
    return Pulled::kMessage;
  }

  Lease memory_;
  std::weak_ptr<const contests::Standings> sent_;
  std::chrono::steady_clock::time_point next_time_ = {};
};

// The pool opens it, and then sets `is_ready`.
struct ViewedGame {
  contests::GameViewer viewer;
  absl::Status status = absl::OkStatus();
  std::atomic<bool> is_ready = false;
};

class GameWatch final : public ContestWatch<v1::WatchContestGameResponse> {
 public:
  GameWatch(const CallContext& call, std::shared_ptr<contests::Contest> contest,
            const Waker& waker, std::shared_ptr<ViewedGame> game)
      : ContestWatch(call, std::move(contest), waker), game_(std::move(game)) {}

 private:
  absl::StatusOr<Pulled> Look(const CallContext& call,
                              const contests::Scorebook& book,
                              v1::WatchContestGameResponse& response) override {
    if (!game_->is_ready) return Pulled::kNothingYet;
    RETURN_IF_ERROR(game_->status);
    contests::GameViewer& viewer = game_->viewer;
    if (viewer.ending().has_value()) return Pulled::kEnd;
    const auto write_position = [&](const battle::Position& position) {
      Write(position, response.add_positions());
    };
    if (!std::exchange(has_begun_, true)) {
      WriteContest(call, book, response.mutable_contest());
      WriteContestGame(book, viewer.start(), response.mutable_game());
      if (viewer.solo()) Write(viewer.solo()->game(), response.mutable_start());
      if (viewer.battle()) write_position(viewer.battle()->position());
      return Pulled::kMessage;
    }
    const auto write_delta = [&](auto apples, auto moves, const Game& game) {
      WriteDelta(apples, std::move(moves), game, response.add_deltas());
    };
    ASSIGN_OR_RETURN(const bool has_news,
                     viewer.Advance(write_delta, write_position));
    if (viewer.ending().has_value())
      WriteContestGame(book, *viewer.ending(), response.mutable_game());
    return has_news ? Pulled::kMessage : Pulled::kNothingYet;
  }

  const std::shared_ptr<ViewedGame> game_;
  bool has_begun_ = false;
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
  const std::shared_ptr<ViewedGame> game(
      new ViewedGame{contests::GameViewer(call.LeaseMemory())});
  call.pool.Post(game.get(), [game, contest, waker, id = request.game()](
                                 const WorkerPool::TimeSlice&) {
    game->status = game->viewer.Open(contest->book(), id);
    game->is_ready = true;
    waker();
    return WorkerPool::Next::kDone;
  });
  return std::make_unique<GameWatch>(call, std::move(contest), waker, game);
}

}  // namespace snakepit

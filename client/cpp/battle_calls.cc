// The calls of BattleService.

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "client/cpp/exchange.h"
#include "client/cpp/runs/resuming.h"
#include "snakepit/battle_formats.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

// Gives `write` the games, in requests of a moderate size. `request` may hold
// more for the first.
template <typename Request, typename Write>
void SendBattles(std::span<const v1::BattleResult> games, Request request,
                 Write write) {
  constexpr size_t kBytesPerMessage = size_t{1} << 18;
  size_t bytes = 0;
  for (const v1::BattleResult& game : games) {
    *request.add_games() = game;
    bytes += game.ByteSizeLong();
    if (bytes < kBytesPerMessage) continue;
    if (!write(std::exchange(request, {}))) return;
    bytes = 0;
  }
  write(request);
}

// A run of battles, through as many calls as it takes.
class ResumableBattles {
 public:
  ResumableBattles(const Connection& connection,
                   const std::vector<Battler>& bots,
                   v1::RunBattlesRequest request,
                   const BattleObserver& observer, std::stop_token stop)
      : connection_(connection),
        bots_(bots),
        request_(std::move(request)),
        observer_(observer),
        stop_(std::move(stop)),
        spool_(MayComeBack(connection) || observer.earlier != nullptr) {
    report_.summary.set_partial(true);
  }

  BattleReport Finish() && {
    absl::Status& status = report_.status = TakeEarlierGames();
    RetryWindow retries(connection_, stop_);
    for (bool goes_on = status.ok(); goes_on;) {
      const uint64_t games_before = games_;
      status = PlayOn();
      if (games_ > games_before) retries.Renew();
      goes_on = spool_.is_whole() && retries.WaitToRetry(status);
    }
    if (!report_.run.has_rules()) {
      report_.summary.clear_games();
    } else if (report_.summary.games() < games_) {
      SumUpAnywhere(connection_,
                    std::bind_front(&ResumableBattles::SumUp, this));
    }
    return std::move(report_);
  }

 private:
  absl::Status TakeEarlierGames() {
    if (observer_.earlier == nullptr) return absl::OkStatus();
    run_ = observer_.earlier->run;
    std::vector<uint64_t> seeds;
    for (const v1::BattleResult& game : observer_.earlier->games) {
      if (games_++ % std::max(run_.games_per_seed(), 1U) == 0)
        seeds.push_back(game.seed());
    }
    SendBattles(observer_.earlier->games, v1::SummarizeBattlesRequest(),
                [&](const auto& request) {
                  spool_.Add(request);
                  return true;
                });
    return CheckSameSeeds(seeds, request_.seeds());
  }

  absl::Status PlayOn() {
    is_resumed_ = games_ > 0;
    if (is_resumed_) {
      RETURN_IF_ERROR(SumUp(connection_));
    }
    if (std::ranges::any_of(request_.bots(), &v1::BattleBot::is_custom)) {
      RETURN_IF_ERROR(PlayWithOwnBots());
    } else {
      Call call(connection_, stop_);
      RETURN_IF_ERROR(call.Download(
          connection_.battles->RunBattles(call.context(), request_),
          [&](auto& response) { return Collect(response, nullptr); }));
    }
    return is_resumed_ ? SumUp(connection_) : absl::OkStatus();
  }

  absl::Status PlayWithOwnBots() {
    uint32_t games_at_once = std::numeric_limits<uint32_t>::max();
    for (const Battler& bot : bots_)
      if (bot.custom.has_value())
        games_at_once = std::min(games_at_once, bot.custom->games_at_once);
    v1::PlayBattlesRequest first;
    *first.mutable_start()->mutable_run() = request_;
    first.mutable_start()->set_games_at_once(games_at_once);
    Exchange<OpenBattle> exchange(stop_);
    Call call(connection_, stop_);
    return exchange.Run(call, *connection_.battles->PlayBattles(call.context()),
                        first, [&](v1::PlayBattlesResponse& response) {
                          for (uint32_t i = 0;
                               response.results().has_run() && i < bots_.size();
                               ++i) {
                            if (bots_[i].custom.has_value())
                              exchange.AddBot(i, *bots_[i].custom,
                                              response.results().run().rules());
                          }
                          return Collect(response.results(), &exchange);
                        });
  }

  // Summarizes all games so far, and has the next call go on after them.
  absl::Status SumUp(const Connection& server) {
    if (!spool_.is_whole()) return LostSpoolError();
    v1::SummarizeBattlesRequest first;
    *first.mutable_run() = run_;
    ASSIGN_OR_RETURN(
        const auto response,
        Call(server).Upload(server.battles,
                            &v1::BattleService::Stub::SummarizeBattles,
                            [&](auto write) { spool_.Send(first, write); }));
    report_.summary = response.summary();
    request_.set_skipped_seeds(games_ / std::max(run_.games_per_seed(), 1U));
    *request_.mutable_sprt_progress() = response.sprt_progress();
    return absl::OkStatus();
  }

  absl::Status Collect(const v1::RunBattlesResponse& response,
                       Exchange<OpenBattle>* exchange) {
    if (response.has_run()) return CollectRun(response.run());
    if (response.has_batch()) CollectBatch(response.batch(), exchange);
    if (response.has_summary() && !is_resumed_)
      report_.summary = response.summary();
    return absl::OkStatus();
  }

  absl::Status CollectRun(const v1::BattleRun& run) {
    connection_.has_begun_a_run = true;
    if (run_.has_rules()) {
      RETURN_IF_ERROR(CheckSameRun(JsonLine(run_), JsonLine(run)));
    }
    if (report_.run.has_rules()) return absl::OkStatus();
    report_.run = run_ = run;
    if (observer_.on_run) observer_.on_run(run);
    if (observer_.earlier != nullptr && observer_.on_game)
      std::ranges::for_each(observer_.earlier->games, observer_.on_game);
    return absl::OkStatus();
  }

  void CollectBatch(const v1::BattleBatch& batch,
                    Exchange<OpenBattle>* exchange) {
    v1::SummarizeBattlesRequest kept;
    for (const v1::BattleResult& game : batch.games()) {
      // A call resumes at the start of a seed.
      if (game.index() < games_) continue;
      ++games_;
      // A failure is told with its game's result, which is what reveals the
      // seed.
      for (int seat = 0; exchange != nullptr && seat < game.seats_size();
           ++seat) {
        const auto failure =
            exchange->TakeFailure(game.seats(seat).bot(), game.index());
        if (failure.has_value() && observer_.on_failure)
          observer_.on_failure(game, seat, *failure);
      }
      if (observer_.on_game) observer_.on_game(game);
      if (!spool_.is_whole()) continue;
      for (v1::SeatResult& seat : *(*kept.add_games() = game).mutable_seats())
        seat.clear_moves();
    }
    spool_.Add(kept);
    v1::BattleSummary summary = batch.summary();
    if (!is_resumed_) report_.summary = summary;
    summary.set_games(games_);
    if (observer_.on_progress) observer_.on_progress(summary);
  }

  const Connection& connection_;
  const std::vector<Battler>& bots_;
  v1::RunBattlesRequest request_;
  const BattleObserver& observer_;
  const std::stop_token stop_;
  Spool spool_;
  v1::BattleRun run_;  // Unlike the report's, also of earlier games.
  uint64_t games_ = 0;
  bool is_resumed_ = false;
  BattleReport report_;
};

}  // namespace

absl::StatusOr<std::vector<v1::BotDescription>> Client::ListBattleBots() const {
  ASSIGN_OR_RETURN(
      const auto response,
      Call(*connection_)
          .Unary(connection_->battles, &v1::BattleService::Stub::ListBattleBots,
                 v1::ListBattleBotsRequest()));
  return std::vector(response.bots().begin(), response.bots().end());
}

BattleReport Client::Battle(const std::vector<Battler>& bots,
                            v1::RunBattlesRequest request,
                            const BattleObserver& observer,
                            const std::stop_token& stop) const {
  request.clear_bots();
  for (const Battler& bot : bots) {
    *request.add_bots() = bot.bot;
    request.mutable_bots()->rbegin()->set_is_custom(bot.custom.has_value());
  }
  request.set_include_running_summary(true);
  return ResumableBattles(*connection_, bots, std::move(request), observer,
                          stop)
      .Finish();
}

absl::StatusOr<v1::BattleSummary> Client::SummarizeBattles(
    const BattleResults& results) const {
  const auto send = [&](auto write) {
    v1::SummarizeBattlesRequest first;
    *first.mutable_run() = results.run;
    SendBattles(results.games, first, write);
  };
  ASSIGN_OR_RETURN(
      const auto response,
      Call(*connection_)
          .Upload(connection_->battles,
                  &v1::BattleService::Stub::SummarizeBattles, send));
  return response.summary();
}

absl::StatusOr<v1::CompareBattlesResponse> Client::CompareBattles(
    const std::vector<BattleResults>& runs) const {
  return Call(*connection_)
      .Upload(connection_->battles, &v1::BattleService::Stub::CompareBattles,
              [&](auto write) {
                for (const BattleResults& results : runs) {
                  v1::CompareBattlesRequest first;
                  *first.mutable_run() = results.run;
                  SendBattles(results.games, first, write);
                }
              });
}

absl::StatusOr<BattleTrace> Client::TraceBattle(const v1::BattleReplay& replay,
                                                const std::stop_token& stop,
                                                bool review) const {
  v1::TraceBattleRequest request;
  *request.mutable_replay() = replay;
  request.set_review(review);
  Call call(*connection_, stop);
  const auto stream =
      connection_->battles->TraceBattle(call.context(), request);
  BattleTrace trace;
  for (v1::TraceBattleResponse piece; stream->Read(&piece);) {
    for (v1::BattlePosition& position : *piece.mutable_positions())
      trace.positions.push_back(std::move(position));
    trace.endings.assign(piece.endings().begin(), piece.endings().end());
  }
  RETURN_IF_ERROR(call.Result(stream->Finish()));
  return trace;
}

}  // namespace snakepit::client

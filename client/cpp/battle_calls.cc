// The calls of BattleService.

#include <algorithm>
#include <limits>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "client/cpp/exchange.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

// Adds a message to the report, and tells the observer of it.
void Collect(v1::RunBattlesResponse& response, const BattleObserver& observer,
             BattleReport& report) {
  if (response.has_run()) {
    report.run = response.run();
    if (observer.on_run) observer.on_run(report.run);
  }
  if (response.has_batch()) {
    if (observer.on_game) {
      for (const v1::BattleResult& game : response.batch().games())
        observer.on_game(game);
    }
    report.summary = std::move(*response.mutable_batch()->mutable_summary());
    if (observer.on_progress) observer.on_progress(report.summary);
  }
  if (response.has_summary()) report.summary = response.summary();
}

absl::Status RunBuiltInBattles(const Connection& connection,
                               const v1::RunBattlesRequest& request,
                               const BattleObserver& observer,
                               const std::stop_token& stop,
                               BattleReport& report) {
  Call call(connection, stop);
  const auto stream = connection.battles->RunBattles(call.context(), request);
  for (v1::RunBattlesResponse response; stream->Read(&response);)
    Collect(response, observer, report);
  return call.Result(stream->Finish());
}

absl::Status PlayBattles(const Connection& connection,
                         const std::vector<Battler>& bots,
                         const v1::RunBattlesRequest& request,
                         const BattleObserver& observer,
                         const std::stop_token& stop, BattleReport& report) {
  uint32_t games_at_once = std::numeric_limits<uint32_t>::max();
  for (const Battler& bot : bots)
    if (bot.custom.has_value())
      games_at_once = std::min(games_at_once, bot.custom->games_at_once);
  v1::PlayBattlesRequest first;
  *first.mutable_start()->mutable_run() = request;
  first.mutable_start()->set_games_at_once(games_at_once);

  Exchange<OpenBattle> exchange(stop);
  BattleObserver with_bots = observer;
  with_bots.on_run = [&](const v1::BattleRun& run) {
    for (uint32_t i = 0; i < bots.size(); ++i)
      if (bots[i].custom.has_value())
        exchange.AddBot(i, *bots[i].custom, run.rules());
    if (observer.on_run) observer.on_run(run);
  };
  // A failure is told with its game's result, which is what reveals the seed.
  with_bots.on_game = [&](const v1::BattleResult& game) {
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      const auto failure =
          exchange.TakeFailure(game.seats(seat).bot(), game.index());
      if (failure.has_value() && observer.on_failure)
        observer.on_failure(game, seat, *failure);
    }
    if (observer.on_game) observer.on_game(game);
  };
  Call call(connection, stop);
  return exchange.Run(call, *connection.battles->PlayBattles(call.context()),
                      first, [&](v1::PlayBattlesResponse& response) {
                        Collect(*response.mutable_results(), with_bots, report);
                        return absl::OkStatus();
                      });
}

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
  BattleReport report;
  report.summary.set_partial(true);
  report.status =
      std::ranges::any_of(request.bots(), &v1::BattleBot::is_custom)
          ? PlayBattles(*connection_, bots, request, observer, stop, report)
          : RunBuiltInBattles(*connection_, request, observer, stop, report);
  return report;
}

absl::StatusOr<v1::BattleSummary> Client::SummarizeBattles(
    const BattleResults& results) const {
  const auto send = [&](auto write) {
    constexpr size_t kBytesPerMessage = size_t{1} << 18;
    v1::SummarizeBattlesRequest request;
    *request.mutable_run() = results.run;
    size_t bytes = 0;
    for (const v1::BattleResult& game : results.games) {
      *request.add_games() = game;
      bytes += game.ByteSizeLong();
      if (bytes < kBytesPerMessage) continue;
      if (!write(std::exchange(request, {}))) return;
      bytes = 0;
    }
    write(request);
  };
  ASSIGN_OR_RETURN(
      const auto response,
      Call(*connection_)
          .Upload(connection_->battles,
                  &v1::BattleService::Stub::SummarizeBattles, send));
  return response.summary();
}

absl::StatusOr<BattleTrace> Client::TraceBattle(
    const v1::BattleReplay& replay, const std::stop_token& stop) const {
  v1::TraceBattleRequest request;
  *request.mutable_replay() = replay;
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

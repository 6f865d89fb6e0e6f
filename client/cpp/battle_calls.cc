// The calls of BattleService.

#include <algorithm>
#include <deque>
#include <iterator>
#include <limits>
#include <map>
#include <mutex>
#include <utility>

#include "client/cpp/battle_seats.h"
#include "client/cpp/connection.h"
#include "server/base/status_macros.h"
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

// A PlayBattles call. The thread that runs it reads, and the bots' threads
// write.
class PlayBattlesCall {
 public:
  PlayBattlesCall(const Connection& connection,
                  const std::vector<Battler>& bots, const std::stop_token& stop)
      : bots_(bots),
        stop_(stop),
        call_(connection, stop),
        stream_(connection.battles->PlayBattles(call_.context())) {}

  absl::Status Run(const v1::RunBattlesRequest& request,
                   const BattleObserver& observer, BattleReport& report) {
    const std::stop_callback on_stop(stop_, [&] { give_up_.request_stop(); });
    BattleObserver with_seats = observer;
    with_seats.on_run = [&](const v1::BattleRun& run) {
      SeatBots(run.rules());
      if (observer.on_run) observer.on_run(run);
    };
    with_seats.on_game = [&](const v1::BattleResult& game) {
      TellFailures(game, observer);
      if (observer.on_game) observer.on_game(game);
    };
    stream_->Write(Start(request));
    bool is_complete = false;
    for (v1::PlayBattlesResponse response; stream_->Read(&response);) {
      is_complete = is_complete || response.results().has_summary();
      // The run may share a message with the first turns, which need its rules.
      const bool begins = response.results().has_run();
      if (begins) Collect(*response.mutable_results(), with_seats, report);
      HandOut(*response.mutable_turns());
      if (!begins) Collect(*response.mutable_results(), with_seats, report);
    }
    if (!is_complete) give_up_.request_stop();
    seats_.clear();
    const grpc::Status ending = stream_->Finish();
    return abort_reason_.ok() ? call_.Result(ending) : abort_reason_;
  }

 private:
  v1::PlayBattlesRequest Start(const v1::RunBattlesRequest& request) const {
    uint32_t games_at_once = std::numeric_limits<uint32_t>::max();
    for (const Battler& bot : bots_) {
      if (bot.custom.has_value())
        games_at_once = std::min(games_at_once, bot.custom->games_at_once);
    }
    v1::PlayBattlesRequest first;
    *first.mutable_start()->mutable_run() = request;
    first.mutable_start()->set_games_at_once(games_at_once);
    return first;
  }

  void SeatBots(const v1::BattleRules& rules) {
    const BattleSeats::Outlet outlet = {
        .send =
            [this](std::vector<v1::BattleAnswer> answers) {
              Send(std::move(answers));
            },
        .abort =
            [this](const absl::Status& reason) {
              const std::lock_guard lock(abort_mutex_);
              abort_reason_.Update(reason);
              call_.context()->TryCancel();
            }};
    for (uint32_t i = 0; i < bots_.size(); ++i) {
      if (!bots_[i].custom.has_value()) continue;
      seats_.try_emplace(i, *bots_[i].custom, rules, outlet,
                         give_up_.get_token());
    }
  }

  // A message costs far more than an answer. So while one thread writes, the
  // others leave their answers to it, for its next message.
  void Send(std::vector<v1::BattleAnswer> answers) {
    std::unique_lock lock(write_mutex_);
    std::ranges::move(answers, std::back_inserter(unsent_));
    if (std::exchange(is_writing_, true)) return;
    while (!unsent_.empty()) {
      v1::PlayBattlesRequest request;
      for (; !unsent_.empty() && request.answers_size() < kAnswersPerMessage;
           unsent_.pop_front()) {
        request.mutable_answers()->Add(std::move(unsent_.front()));
      }
      lock.unlock();
      stream_->Write(request);
      lock.lock();
    }
    is_writing_ = false;
  }

  void HandOut(google::protobuf::RepeatedPtrField<v1::BattleTurn>& turns) {
    for (v1::BattleTurn& turn : turns) {
      if (const auto found = seats_.find(turn.bot()); found != seats_.end())
        found->second.Assign(std::move(turn));
    }
    for (auto& [bot, seats] : seats_) seats.HandOut();
  }

  // A failure is told with its game's result, which is what reveals the seed.
  void TellFailures(const v1::BattleResult& game,
                    const BattleObserver& observer) {
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      const auto found = seats_.find(game.seats(seat).bot());
      if (found == seats_.end()) continue;
      const auto failure = found->second.TakeFailure(game.index());
      if (failure.has_value() && observer.on_failure)
        observer.on_failure(game, seat, *failure);
    }
  }

  const std::vector<Battler>& bots_;
  const std::stop_token stop_;
  std::stop_source give_up_;
  Call call_;
  const std::unique_ptr<
      grpc::ClientReaderWriter<v1::PlayBattlesRequest, v1::PlayBattlesResponse>>
      stream_;
  std::mutex write_mutex_;  // Guards the next two.
  std::deque<v1::BattleAnswer> unsent_;
  bool is_writing_ = false;
  std::mutex abort_mutex_;
  absl::Status abort_reason_;
  // By the bot's index.
  std::map<uint32_t, BattleSeats> seats_;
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
  BattleReport report;
  report.summary.set_partial(true);
  report.status =
      std::ranges::any_of(request.bots(), &v1::BattleBot::is_custom)
          ? PlayBattlesCall(*connection_, bots, stop)
                .Run(request, observer, report)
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

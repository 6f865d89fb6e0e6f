// The calls of EvaluationService, and their resumption.

#include <algorithm>
#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "client/cpp/exchange.h"
#include "client/cpp/runs/run_collector.h"
#include "client/cpp/runs/seed_parts.h"
#include "google/protobuf/arena.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

// A run of one or more bots.
class ResumableRun {
 public:
  // Makes one call, from the request's first_index on.
  using Attempt = std::function<absl::Status(const v1::EvaluateRequest&,
                                             std::vector<RunCollector>&)>;

  ResumableRun(const Connection& connection, v1::EvaluateRequest request)
      : connection_(connection),
        request_(std::move(request)),
        parts_(SplitSeeds(request_.seeds())) {
    request_.set_include_running_summary(true);
  }

  void AddBot(const RunObserver& observer) {
    collectors_.emplace_back(observer, request_.first_index(),
                             MayComeBack(connection_) || has_parts());
    if (observer.earlier == nullptr) return;
    has_earlier_games_ = !observer.earlier->games.empty();
    std::vector<uint64_t> played;
    played.reserve(observer.earlier->games.size());
    for (const v1::GameResult& game : observer.earlier->games)
      played.push_back(game.seed());
    refusal_.Update(CheckSameSeeds(played, request_.seeds()));
  }

  // Returns the index in the run of the current call's game 0.
  uint64_t part_begin() const { return part_begin_; }

  std::vector<RunReport> Finish(const Attempt& attempt,
                                const std::stop_token& stop) {
    RetryWindow retries(connection_, stop);
    if (has_parts()) request_.clear_seeds();
    if (!collectors_.empty()) request_.set_first_index(FirstToAskFor());
    absl::Status status;
    do {
      status = is_played_out() ? absl::OkStatus() : PlayOn(attempt);
      if (status.ok()) status = CatchUpSummaries(connection_);
      if (!has_begun()) continue;
      connection_.has_begun_a_run = true;
      if (FirstMissing() != request_.first_index()) retries.Renew();
      request_.set_first_index(FirstMissing());
    } while (std::ranges::all_of(collectors_, &RunCollector::can_resume) &&
             retries.WaitToRetry(status));
    if (!status.ok())
      SumUpAnywhere(connection_,
                    std::bind_front(&ResumableRun::CatchUpSummaries, this));
    std::vector<RunReport> reports;
    for (RunCollector& collector : collectors_) {
      collector.report().status = status;
      reports.push_back(std::move(collector.report()));
    }
    return reports;
  }

 private:
  bool has_parts() const { return parts_.ok() && !parts_->empty(); }

  absl::Status PlayOn(const Attempt& attempt) {
    RETURN_IF_ERROR(parts_.status());
    RETURN_IF_ERROR(refusal_);
    if (!has_parts() || collectors_.empty())
      return attempt(request_, collectors_);
    for (const SeedPart& part : *parts_) {
      // The server refuses an index beyond the last part.
      if (part.end <= FirstMissing() && &part != &parts_->back()) continue;
      v1::EvaluateRequest request = request_;
      *request.mutable_seeds() = part.seeds;
      request.set_first_index(std::max(FirstToAskFor(), part.begin) -
                              part.begin);
      part_begin_ = part.begin;
      for (RunCollector& collector : collectors_)
        collector.BeginPart(part.begin, parts_->back().end);
      RETURN_IF_ERROR(attempt(request, collectors_));
    }
    return absl::OkStatus();
  }

  bool has_begun() {
    return !collectors_.empty() && collectors_[0].report().run.has_rules();
  }
  bool is_played_out() {
    return has_begun() &&
           FirstMissing() >= collectors_[0].report().run.planned_games();
  }

  // Only a call shows whether earlier games are of this run, and it must have
  // a game to play even if none is missing.
  uint64_t FirstToAskFor() {
    return FirstMissing() - (has_earlier_games_ && !has_begun() ? 1 : 0);
  }

  uint64_t FirstMissing() const {
    return std::ranges::min_element(collectors_, {},
                                    &RunCollector::first_missing)
        ->first_missing();
  }

  absl::Status CatchUpSummaries(const Connection& server) {
    for (RunCollector& collector : collectors_) {
      if (!collector.summary_is_behind()) continue;
      if (!collector.can_resume()) return LostSpoolError();
      v1::SummarizeRequest first;
      first.set_planned_games(collector.report().run.planned_games());
      const auto response = Call(server).Upload(
          server.analysis, &v1::AnalysisService::Stub::Summarize,
          [&](auto write) { collector.scores().Send(first, write); });
      if (!response.ok()) return response.status();
      collector.report().summary = response->summary();
    }
    return absl::OkStatus();
  }

  const Connection& connection_;
  v1::EvaluateRequest request_;
  const absl::StatusOr<std::vector<SeedPart>> parts_;
  bool has_earlier_games_ = false;
  absl::Status refusal_;
  uint64_t part_begin_ = 0;
  std::vector<RunCollector> collectors_;
};

v1::PlayRequest StartOf(const v1::EvaluateRequest& request,
                        const std::vector<Entrant>& entrants) {
  v1::PlayRequest first;
  v1::PlayStart& start = *first.mutable_start();
  for (const Entrant& entrant : entrants) {
    v1::CustomBot* const bot = start.add_bots();
    bot->set_name(entrant.bot.name);
    bot->set_games_at_once(entrant.bot.games_at_once);
  }
  *start.mutable_rules() = request.rules();
  *start.mutable_seeds() = request.seeds();
  start.set_first_index(request.first_index());
  start.set_include_moves(request.include_moves());
  start.set_include_apple_steps(request.include_apple_steps());
  start.set_include_running_summary(true);
  return first;
}

}  // namespace

RunReport Client::Evaluate(v1::EvaluateRequest request,
                           const RunObserver& observer,
                           const std::stop_token& stop) const {
  ResumableRun run(*connection_, std::move(request));
  run.AddBot(observer);
  const auto attempt = [&](const v1::EvaluateRequest& rest,
                           std::vector<RunCollector>& collectors) {
    Call call(*connection_, stop);
    const auto stream = connection_->evaluation->Evaluate(call.context(), rest);
    absl::Status status;
    while (status.ok()) {
      // One allocation then serves many games.
      google::protobuf::Arena arena;
      auto* const response =
          google::protobuf::Arena::CreateMessage<v1::EvaluateResponse>(&arena);
      if (!stream->Read(response)) break;
      status = collectors.front().Add(*response);
    }
    if (!status.ok()) call.context()->TryCancel();
    status.Update(call.Result(stream->Finish()));
    return status;
  };
  return run.Finish(attempt, stop).front();
}

RunReport Client::Evaluate(const CustomBot& bot,
                           const v1::EvaluateRequest& request,
                           const RunObserver& observer,
                           const std::stop_token& stop) const {
  return Play({{bot, observer}}, request, stop).front();
}

std::vector<RunReport> Client::Play(const std::vector<Entrant>& entrants,
                                    const v1::EvaluateRequest& request,
                                    const std::stop_token& stop) const {
  ResumableRun run(*connection_, request);
  for (const Entrant& entrant : entrants) run.AddBot(entrant.observer);
  const auto attempt = [&](const v1::EvaluateRequest& rest,
                           std::vector<RunCollector>& collectors) {
    Call call(*connection_, stop);
    Exchange<OpenSoloGame> exchange(stop);
    const auto collect = [&](v1::PlayResponse& response) {
      const uint32_t bot = response.results_bot();
      if (!response.has_results() || bot >= entrants.size())
        return absl::OkStatus();
      const auto& [custom, observer] = entrants[bot];
      if (response.results().has_run())
        exchange.AddBot(bot, custom, response.results().run().rules());
      // A failure is told with its game's result, which is what reveals the
      // seed.
      const auto tell_failure =
          [&, &on_failure = observer.on_failure](const v1::GameResult& game) {
            const auto failure = exchange.TakeFailure(bot, game.index());
            if (!failure.has_value() || !on_failure) return;
            v1::GameResult in_run = game;
            in_run.set_index(run.part_begin() + game.index());
            on_failure(in_run, *failure);
          };
      return collectors[bot].Add(*response.mutable_results(), tell_failure);
    };
    absl::Status status =
        exchange.Run(call, *connection_->evaluation->Play(call.context()),
                     StartOf(rest, entrants), collect);
    for (uint32_t bot = 0; bot < entrants.size(); ++bot)
      collectors[bot].report().move_times.Add(exchange.move_times(bot));
    return status;
  };
  return run.Finish(attempt, stop);
}

}  // namespace snakepit::client

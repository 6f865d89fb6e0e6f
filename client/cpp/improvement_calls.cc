// The calls of ImprovementService, and the games that they ask for.

#include <utility>

#include "client/cpp/base/status_macros.h"
#include "client/cpp/connection.h"
#include "snakepit/client.h"
#include "snakepit/v1/improvement.grpc.pb.h"

namespace snakepit::client {
namespace {

using Improvement = v1::ImprovementService;

absl::Status PlaySoloTrial(const Client& client,
                           const std::vector<Battler>& bots, uint32_t threads,
                           const std::stop_token& stop, v1::TuneRequest& step) {
  v1::EvaluateRequest request;
  *request.mutable_rules() = step.tuning().settings().solo();
  *request.mutable_seeds() = step.tuning().next().seeds();
  request.set_threads(threads);
  std::vector<Scores> runs;
  for (const Battler& bot : bots) {
    Scores& scores = runs.emplace_back();
    const RunObserver keep = {
        .on_game = [&](const auto& game) { scores.Add(game); }};
    *request.mutable_bot() = bot.bot.spec();
    const RunReport report =
        bot.custom.has_value()
            ? client.Evaluate(*bot.custom, request, keep, stop)
            : client.Evaluate(request, keep, stop);
    RETURN_IF_ERROR(report.status);
    scores.run = report.run;
  }
  ASSIGN_OR_RETURN(*step.mutable_solo(), client.CompareScores(runs));
  return absl::OkStatus();
}

absl::Status PlayBattleTrial(const Client& client,
                             const std::vector<Battler>& bots, uint32_t threads,
                             const std::stop_token& stop,
                             v1::TuneRequest& step) {
  v1::RunBattlesRequest request;
  *request.mutable_rules() = step.tuning().settings().battle();
  *request.mutable_seeds() = step.tuning().next().seeds();
  request.set_field_size(step.tuning().settings().against_size());
  request.set_threads(threads);
  BattleReport report = client.Battle(bots, request, {}, stop);
  *step.mutable_battle() = std::move(report.summary);
  return report.status;
}

}  // namespace

absl::StatusOr<TestResult> Client::Test(const Battler& bot,
                                        const std::string& name,
                                        const std::string& text,
                                        const std::stop_token& stop) const {
  v1::TestBotRequest request;
  request.set_name(name);
  request.set_text(text);
  if (!bot.custom.has_value()) *request.mutable_bot() = bot.bot.spec();
  ASSIGN_OR_RETURN(const auto test,
                   Call(*connection_, stop)
                       .Unary(Improvement::NewStub(connection_->channel),
                              &Improvement::Stub::TestBot, request));
  TestResult result = {{}, test.move()};
  for (int i = 0; i < test.good_size(); ++i)
    result.good.push_back(test.good(i));
  if (!bot.custom.has_value()) return result;

  v1::RunBattlesRequest battle;
  *battle.mutable_rules() = test.rules();
  battle.mutable_seeds()->add_ranges()->set_first(1);
  battle.set_include_moves(true);
  std::vector<Battler> bots(test.rules().seats(), BuiltInBot("random"));
  bots.front() = bot;
  const auto keep = [&](const v1::BattleResult& game) {
    const v1::SeatResult& seat = game.seats(0);
    result.error = seat.missed_moves().error();
    if (seat.has_missed_moves()) return;
    result.move = static_cast<v1::Direction>(
        v1::DIRECTION_UP + std::string("URDL").find(seat.moves()));
  };
  RETURN_IF_ERROR(Battle(bots, battle, {.on_game = keep}, stop).status);
  return result;
}

absl::Status Client::Tune(v1::Tuning& tuning, const Tuner& tuner,
                          const std::stop_token& stop) const {
  const auto stub = Improvement::NewStub(connection_->channel);
  const auto open = [&](const v1::Variant& variant) -> absl::StatusOr<Battler> {
    return tuner.open ? tuner.open(variant) : BuiltInBot(variant.name());
  };
  std::vector<Battler> field;
  for (const std::string& name : tuning.settings().against()) {
    v1::Variant rival;
    rival.set_name(name);
    ASSIGN_OR_RETURN(field.emplace_back(), open(rival));
  }
  v1::TuneRequest step;
  *step.mutable_tuning() = tuning;
  while (true) {
    RetryWindow retries(*connection_, stop);
    absl::StatusOr<v1::TuneResponse> response;
    absl::Status status;
    do {
      response =
          Call(*connection_, stop).Unary(stub, &Improvement::Stub::Tune, step);
    } while (retries.WaitToRetry(status = response.status()));
    RETURN_IF_ERROR(status);
    *step.mutable_tuning() = tuning = response->tuning();
    if (tuner.on_progress) {
      RETURN_IF_ERROR(tuner.on_progress(tuning));
    }
    if (!tuning.has_next()) return absl::OkStatus();

    std::vector<Battler> bots;
    for (const v1::Variant& variant : tuning.next().bots()) {
      ASSIGN_OR_RETURN(bots.emplace_back(), open(variant));
    }
    bots.insert(bots.end(), field.begin(), field.end());
    const auto play =
        tuning.settings().has_battle() ? PlayBattleTrial : PlaySoloTrial;
    RETURN_IF_ERROR(play(*this, bots, tuner.threads, stop, step));
  }
}

}  // namespace snakepit::client

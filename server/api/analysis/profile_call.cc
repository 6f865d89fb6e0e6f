// AnalysisService.Profile, which analysis_calls.h declares.

#include <memory>
#include <optional>

#include "server/api/analysis/analysis_calls.h"
#include "server/api/convert/game.h"
#include "server/api/game_sink.h"
#include "server/base/status_macros.h"
#include "server/stats/run_profile.h"

namespace snakepit {
namespace {

// Reads only the size and the start, so the rival's model need not be sent.
absl::StatusOr<RunProfile> EmptyProfileFor(const v1::Rules& given) {
  v1::Rules rules;
  if (given.has_width()) rules.set_width(given.width());
  if (given.has_height()) rules.set_height(given.height());
  if (given.has_start()) *rules.mutable_start() = given.start();
  ASSIGN_OR_RETURN(const Setup setup, ReadRules(rules));
  ASSIGN_OR_RETURN(const Game game, Game::Start(setup.rules, 0));
  return RunProfile(game.position().player().length(),
                    game.position().grid().area());
}

void Write(const Bins& bins, v1::Bins* message) {
  message->set_first(bins.first);
  message->set_width(bins.width);
  message->mutable_games()->Add(bins.games.begin(), bins.games.end());
}

void Write(const AppleCost& cost, v1::AppleCost* message) {
  message->set_min_length(cost.min_length);
  message->set_max_length(cost.max_length);
  message->set_apples(cost.apples);
  message->set_mean_steps(cost.mean_steps);
}

class ProfileSink final
    : public GameSink<v1::ProfileRequest, v1::ProfileResponse> {
 public:
  explicit ProfileSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::ProfileRequest& request) override {
    if (request.has_rules() == profile_.has_value()) {
      return absl::InvalidArgumentError(
          "rules must be in the first message, and only there");
    }
    if (request.has_rules()) {
      ASSIGN_OR_RETURN(profile_, EmptyProfileFor(request.rules()));
    }
    return limits_.compared_games().Check(profile_->games() +
                                          request.games_size());
  }

  absl::StatusOr<Progress> End(v1::ProfileResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (!profile_.has_value()) return Progress::kDone;
    if (const std::optional<Bins> bins = profile_->FilledStepBins())
      Write(*bins, response.mutable_filled_steps());
    if (const std::optional<Bins> bins = profile_->AppleBins())
      Write(*bins, response.mutable_apples());
    for (const AppleCost& cost : profile_->AppleCosts())
      Write(cost, response.add_apple_costs());
    return Progress::kDone;
  }

 private:
  absl::StatusOr<Progress> TakeGame(const v1::GameResult& game) override {
    ASSIGN_OR_RETURN(const Score score,
                     ReadFinalScore(game.score(), "games.score"));
    const auto& steps = game.apple_steps();
    RETURN_IF_ERROR(profile_->Add(
        score, {steps.data(), static_cast<size_t>(steps.size())}));
    return Progress::kDone;
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(profile_->bytes());
  }

  const Limits& limits_;
  Lease memory_;
  std::optional<RunProfile> profile_;  // Set by the first request.
};

}  // namespace

std::unique_ptr<Sink<v1::ProfileRequest, v1::ProfileResponse>> Profile(
    const CallContext& call) {
  return std::make_unique<ProfileSink>(call);
}

}  // namespace snakepit

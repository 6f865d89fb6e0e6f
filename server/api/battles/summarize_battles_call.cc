// BattleService.SummarizeBattles, which battle_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/battles/run_messages.h"
#include "server/api/game_sink.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/replayer.h"

namespace snakepit {
namespace {

class SummarizeBattlesSink final
    : public GameSink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse,
                      v1::BattleResult> {
 public:
  explicit SummarizeBattlesSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::SummarizeBattlesRequest& request) override {
    if (request.has_run() == tally_.has_value()) {
      return absl::InvalidArgumentError(
          "run must be in the first message, and only there");
    }
    if (request.has_run()) {
      RETURN_IF_ERROR(InField("run", Begin(request.run())));
    }
    return limits_.games().Check(tally_->games() + request.games_size());
  }

  absl::StatusOr<Progress> End(v1::SummarizeBattlesResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (!tally_.has_value())
      return absl::InvalidArgumentError("the call ended without a run");
    WriteBattleSummary(*tally_, planned_games_, response.mutable_summary());
    return Progress::kDone;
  }

 private:
  absl::Status Begin(const v1::BattleRun& run) {
    RETURN_IF_ERROR(CheckBattleRulesVersion(run.rules_version()));
    ASSIGN_OR_RETURN(
        rules_, ReadBattleRules(run.rules(), std::max(run.bots_size(), 1)));
    ASSIGN_OR_RETURN(const auto schedule,
                     ReadSchedule(run.bots_size(), rules_));
    ASSIGN_OR_RETURN(tally_, ReadTally(run, schedule));
    planned_games_ = run.planned_games();
    return absl::OkStatus();
  }

  absl::StatusOr<Progress> TakeGame(const v1::BattleResult& message) override {
    absl::StatusOr<Progress> progress = CheckAndAdd(message);
    if (progress.ok()) return progress;
    const std::string game = absl::StrCat("game ", tally_->games());
    return Blame(
        {"games", absl::StrCat(game, ": ", progress.status().message())},
        InField(game, progress.status()));
  }

  absl::StatusOr<Progress> CheckAndAdd(const v1::BattleResult& message) {
    if (!replayer_.has_value()) {
      ASSIGN_OR_RETURN(game_, ReadBattleResult(message));
      RETURN_IF_ERROR(CheckPossible(game_, rules_));
      RETURN_IF_ERROR(tally_->CheckIsNext(game_));
      const std::vector<absl::string_view> letters = LettersOf(message.seats());
      if (!std::ranges::all_of(letters, &absl::string_view::empty)) {
        ASSIGN_OR_RETURN(replayer_,
                         battle::Replayer::Start(rules_, game_.seed, letters));
      }
    }
    if (replayer_.has_value()) {
      constexpr int kTurnsBetweenPauses = 256;
      for (int turns = 0; replayer_->has_turn(); ++turns) {
        if (turns == kTurnsBetweenPauses) return Progress::kPaused;
        replayer_->PlayTurn();
      }
      RETURN_IF_ERROR(replayer_->CheckResult(game_));
      replayer_.reset();
    }
    tally_->Add(game_);
    return Progress::kDone;
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(tally_->bytes());
  }

  const Limits& limits_;
  Lease memory_;
  battle::Rules rules_;
  std::optional<battle::Tally> tally_;
  uint64_t planned_games_ = 0;
  // The game that is being taken.
  battle::Result game_;
  std::optional<battle::Replayer> replayer_;
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse>>
SummarizeBattles(const CallContext& call) {
  return std::make_unique<SummarizeBattlesSink>(call);
}

}  // namespace snakepit

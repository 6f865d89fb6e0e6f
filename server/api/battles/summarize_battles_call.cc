// BattleService.SummarizeBattles and CompareBattles, which battle_calls.h
// declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/battles/run_messages.h"
#include "server/api/game_sink.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/replayer.h"
#include "server/battle/runs/joined_runs.h"

namespace snakepit {
namespace {

// Checks the stored games of a run, and tallies them.
template <typename Request, typename Response>
class StoredBattlesSink : public GameSink<Request, Response, v1::BattleResult> {
 public:
  explicit StoredBattlesSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

 protected:
  // Begins the request's run, if it has one.
  absl::Status TakeRun(const Request& request) {
    if (request.has_run()) {
      RETURN_IF_ERROR(InField("run", Begin(request.run())));
    }
    if (!tally_.has_value())
      return absl::InvalidArgumentError("run must be in the first message");
    return limits_.games().Check(games_ += request.games_size());
  }

  // These are for a call that holds on to the games.
  virtual void Keep(const battle::Result& /*game*/) {}
  virtual size_t kept_bytes() const { return 0; }

  battle::Rules rules_;
  std::optional<battle::Tally> tally_;

 private:
  absl::Status Begin(const v1::BattleRun& run) {
    RETURN_IF_ERROR(CheckBattleRulesVersion(run.rules_version()));
    ASSIGN_OR_RETURN(
        rules_, ReadBattleRules(run.rules(), std::max(run.bots_size(), 1)));
    ASSIGN_OR_RETURN(const auto schedule,
                     ReadSchedule(run.bots_size(), rules_, run.field_size()));
    ASSIGN_OR_RETURN(tally_, ReadTally(run, schedule));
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
    if (tally_->is_decided()) return Progress::kDone;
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
    Keep(game_);
    return Progress::kDone;
  }

  absl::Status ReserveMemory() override {
    return memory_.Resize(tally_->bytes() + kept_bytes());
  }

  const Limits& limits_;
  Lease memory_;
  uint64_t games_ = 0;
  // The game that is being taken.
  battle::Result game_;
  std::optional<battle::Replayer> replayer_;
};

class SummarizeBattlesSink final
    : public StoredBattlesSink<v1::SummarizeBattlesRequest,
                               v1::SummarizeBattlesResponse> {
 public:
  using StoredBattlesSink::StoredBattlesSink;

  absl::Status Push(const v1::SummarizeBattlesRequest& request) override {
    if (request.has_run() == tally_.has_value()) {
      return absl::InvalidArgumentError(
          "run must be in the first message, and only there");
    }
    if (request.has_run()) planned_games_ = request.run().planned_games();
    return TakeRun(request);
  }

  absl::StatusOr<Progress> End(v1::SummarizeBattlesResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (!tally_.has_value())
      return absl::InvalidArgumentError("the call ended without a run");
    WriteBattleSummary(*tally_, planned_games_, response.mutable_summary());
    if (tally_->sprt().has_value())
      Write(tally_->sprt()->samples(), response.mutable_sprt_progress());
    return Progress::kDone;
  }

 private:
  uint64_t planned_games_ = 0;
};

class CompareBattlesSink final
    : public StoredBattlesSink<v1::CompareBattlesRequest,
                               v1::CompareBattlesResponse> {
 public:
  using StoredBattlesSink::StoredBattlesSink;

  absl::Status Push(const v1::CompareBattlesRequest& request) override {
    RETURN_IF_ERROR(TakeRun(request));
    if (!request.has_run()) return absl::OkStatus();
    RETURN_IF_ERROR(CheckRange("the number of runs", runs_.size() + 1, 1,
                               battle::kMaxBotsInRun));
    v1::BattleRun& run = runs_.emplace_back(request.run());
    run.clear_rules();
    Write(rules_, run.mutable_rules());
    if (run.rules().SerializeAsString() !=
        runs_[0].rules().SerializeAsString()) {
      return absl::InvalidArgumentError(
          absl::StrCat("run ", runs_.size(),
                       " was played under other rules than the first"));
    }
    std::vector<std::string> bots;
    for (const v1::BattleBot& bot : run.bots())
      bots.push_back(bot.spec().SerializeAsString());
    joined_.BeginRun(std::move(bots), tally_->schedule());
    return absl::OkStatus();
  }

  absl::StatusOr<Progress> End(v1::CompareBattlesResponse& response,
                               ShouldPause should_pause) override {
    if (!response.has_run()) {
      RETURN_IF_ERROR(CheckRange("the number of runs", runs_.size(), 2,
                                 battle::kMaxBotsInRun));
      ASSIGN_OR_RETURN(const auto bots, joined_.Join(rules_));
      v1::BattleRun& run = *response.mutable_run() = runs_[0];
      run.clear_sprt();
      run.clear_bots();
      for (const auto& [source, bot] : bots)
        *run.add_bots() = runs_[source].bots(static_cast<int>(bot));
      run.set_field_size(joined_.tally().schedule().field_size());
      run.set_games_per_seed(joined_.tally().schedule().games_per_seed());
      run.set_planned_games(joined_.planned_games());
    }
    if (!joined_.Sum(should_pause)) return Progress::kPaused;
    if (joined_.tally().games() == 0)
      return absl::InvalidArgumentError("the runs have no seed in common");
    WriteBattleSummary(joined_.tally(), joined_.planned_games(),
                       response.mutable_summary());
    return Progress::kDone;
  }

 private:
  void Keep(const battle::Result& game) override { joined_.Add(game); }
  size_t kept_bytes() const override { return joined_.bytes(); }

  std::vector<v1::BattleRun> runs_;
  battle::JoinedRuns joined_;
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse>>
SummarizeBattles(const CallContext& call) {
  return std::make_unique<SummarizeBattlesSink>(call);
}

std::unique_ptr<Sink<v1::CompareBattlesRequest, v1::CompareBattlesResponse>>
CompareBattles(const CallContext& call) {
  return std::make_unique<CompareBattlesSink>(call);
}

}  // namespace snakepit

// BattleService.SummarizeBattles, which battle_calls.h declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/battles/run_messages.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/play/replayer.h"

namespace snakepit {
namespace {

class SummarizeBattlesSink final
    : public Sink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse> {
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
    next_game_ = 0;
    return limits_.games().Check(tally_->games() + request.games_size());
  }

  absl::StatusOr<Progress> Digest(const v1::SummarizeBattlesRequest& request,
                                  ShouldPause should_pause) override {
    while (next_game_ < request.games_size()) {
      const absl::Status status =
          TakeGame(request.games(next_game_), should_pause);
      if (!status.ok()) {
        const std::string game = absl::StrCat("game ", tally_->games());
        return Blame({"games", absl::StrCat(game, ": ", status.message())},
                     InField(game, status));
      }
      if (should_pause()) return Progress::kPaused;
    }
    RETURN_IF_ERROR(memory_.Resize(tally_->bytes()));
    return Progress::kDone;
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
    ASSIGN_OR_RETURN(schedule_, ReadSchedule(run.bots_size(), rules_));
    ASSIGN_OR_RETURN(tally_, ReadTally(run, *schedule_));
    planned_games_ = run.planned_games();
    return absl::OkStatus();
  }

  // Adds the game and goes on to the next, unless it is paused first.
  absl::Status TakeGame(const v1::BattleResult& message,
                        ShouldPause should_pause) {
    if (!replayer_.has_value()) {
      ASSIGN_OR_RETURN(game_, ReadBattleResult(message, rules_));
      RETURN_IF_ERROR(CheckScheduled());
      RETURN_IF_ERROR(StartReplayer(message));
    }
    if (replayer_.has_value()) {
      while (replayer_->has_turn()) {
        replayer_->PlayTurn();
        if (should_pause()) return absl::OkStatus();
      }
      RETURN_IF_ERROR(replayer_->CheckResult(game_));
      replayer_.reset();
    }
    tally_->Add(game_);
    last_seed_ = game_.seed;
    ++next_game_;
    return absl::OkStatus();
  }

  // A missing or moved game would break up the samples of the statistics.
  absl::Status CheckScheduled() const {
    const uint64_t index = tally_->games();
    if (game_.index != index) {
      return InvalidField("index", absl::StrCat("is ", game_.index,
                                                ", but games must be in order "
                                                "from 0, without gaps"));
    }
    if (index % schedule_->games_per_seed() != 0 && game_.seed != last_seed_) {
      return InvalidField(
          "seed", absl::StrCat("is ", game_.seed, ", but seed ", last_seed_,
                               " has more games to come"));
    }
    if (!std::ranges::equal(game_.seats, schedule_->Seating(index), {},
                            &battle::SeatResult::bot)) {
      return InvalidField("seats",
                          "are not taken by the bots whose turn it is");
    }
    return absl::OkStatus();
  }

  absl::Status StartReplayer(const v1::BattleResult& message) {
    std::vector<absl::string_view> letters;
    for (const v1::SeatResult& seat : message.seats())
      letters.push_back(seat.moves());
    if (std::ranges::all_of(letters, &absl::string_view::empty))
      return absl::OkStatus();
    ASSIGN_OR_RETURN(replayer_,
                     battle::Replayer::Start(rules_, game_.seed, letters));
    return absl::OkStatus();
  }

  const Limits& limits_;
  Lease memory_;
  battle::Rules rules_;
  std::optional<battle::Schedule> schedule_;
  std::optional<battle::Tally> tally_;
  uint64_t planned_games_ = 0;
  uint64_t last_seed_ = 0;
  // The game that is being taken, and its place in the message.
  battle::Result game_;
  std::optional<battle::Replayer> replayer_;
  int next_game_ = 0;
};

}  // namespace

std::unique_ptr<Sink<v1::SummarizeBattlesRequest, v1::SummarizeBattlesResponse>>
SummarizeBattles(const CallContext& call) {
  return std::make_unique<SummarizeBattlesSink>(call);
}

}  // namespace snakepit

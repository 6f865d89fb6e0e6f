// BattleService.ListBattleBots and RunBattles, which battle_calls.h declares.

#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_writer.h"
#include "server/api/battles/run_messages.h"
#include "server/api/bots/bot_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/runs/built_in_run.h"

namespace snakepit {
namespace {

class RunBattlesSource final : public Source<v1::RunBattlesResponse> {
 public:
  RunBattlesSource(std::shared_ptr<battle::BuiltInRun> run, BattleWriter writer)
      : run_(std::move(run)), writer_(std::move(writer)) {}
  ~RunBattlesSource() override { run_->Cancel(); }

  absl::StatusOr<Pulled> Pull(v1::RunBattlesResponse& response) override {
    if (writer_.has_ended()) return Pulled::kEnd;
    // Games are taken only once the earlier ones are sent, so that a slow
    // reader holds the run back.
    if (!writer_.has_games()) {
      ASSIGN_OR_RETURN(std::vector<battle::Result> games, run_->TakeReady());
      for (battle::Result& game : games) writer_.Add(std::move(game));
    }
    ASSIGN_OR_RETURN(const bool has_written, writer_.WriteNext(response));
    return has_written ? Pulled::kMessage : Pulled::kNothingYet;
  }

 private:
  const std::shared_ptr<battle::BuiltInRun> run_;
  BattleWriter writer_;
};

}  // namespace

absl::Status ListBattleBots(const CallContext& call,
                            const v1::ListBattleBotsRequest& /*request*/,
                            v1::ListBattleBotsResponse& response) {
  for (const battle::CatalogEntry& entry : battle::Catalog())
    DescribeBot(entry, call.limits, response.add_bots());
  return absl::OkStatus();
}

SourceOr<v1::RunBattlesResponse> RunBattles(
    const CallContext& call, const v1::RunBattlesRequest& request,
    const Waker& waker) {
  v1::BattleRun described;
  ASSIGN_OR_RETURN(battle::RunSpec spec,
                   ReadBattleRun(request, call, &described));
  for (size_t i = 0; i < spec.bots.size(); ++i) {
    if (spec.bots[i].has_value()) continue;
    return InvalidField(absl::StrCat("bots[", i, "].is_custom"),
                        "is set, but only PlayBattles takes custom bots");
  }
  ASSIGN_OR_RETURN(
      BattleWriter writer,
      BattleWriter::Start(std::move(described), spec,
                          request.include_running_summary(), call));
  ASSIGN_OR_RETURN(
      auto run, battle::BuiltInRun::Start(std::move(spec), call.LeaseMemory(),
                                          call.pool, waker));
  return std::make_unique<RunBattlesSource>(std::move(run), std::move(writer));
}

}  // namespace snakepit

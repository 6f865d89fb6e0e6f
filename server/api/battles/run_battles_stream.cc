// BattleService.ListBattleBots and RunBattles, which battle_calls.h declares.

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_calls.h"
#include "server/api/battles/battle_writer.h"
#include "server/api/battles/run_messages.h"
#include "server/api/bots/bot_calls.h"
#include "server/api/run_source.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/rules/map.h"
#include "server/battle/runs/built_in_run.h"

namespace snakepit {

absl::Status ListBattleBots(const CallContext& call,
                            const v1::ListBattleBotsRequest& /*request*/,
                            v1::ListBattleBotsResponse& response) {
  for (const battle::CatalogEntry& entry : battle::Catalog())
    DescribeBot(entry, call.limits, response.add_bots());
  for (const auto& [name, map] : battle::Maps()) {
    v1::BattleMap* const described = response.add_maps();
    described->set_name(name);
    described->set_summary(map.summary);
    described->set_sizes(DescribeSizes(map));
    described->set_most_seats(map.most_seats);
  }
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
      BattleWriter::Start(std::move(described), spec, request, call));
  ASSIGN_OR_RETURN(
      auto run, battle::BuiltInRun::Start(std::move(spec), call.LeaseMemory(),
                                          call.pool, waker));
  return std::make_unique<
      RunSource<v1::RunBattlesResponse, battle::BuiltInRun, BattleWriter>>(
      std::move(run), std::move(writer));
}

}  // namespace snakepit

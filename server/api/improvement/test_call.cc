// ImprovementService.TestBot, which improvement_calls.h declares.

#include <vector>

#include "server/api/battles/battle_messages.h"
#include "server/api/convert/enums.h"
#include "server/api/improvement/improvement_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/rules/game.h"
#include "snakepit/battle_formats.h"

namespace snakepit {

absl::StatusOr<Work> TestBot(const CallContext& /*call*/,
                             const v1::TestBotRequest& request,
                             v1::TestBotResponse& response) {
  return Once([&]() -> absl::Status {
    constexpr size_t kLongestTest = size_t{1} << 18;
    RETURN_IF_ERROR(CheckRange("the size of a test", request.text().size(), 0,
                               kLongestTest));
    ASSIGN_OR_RETURN(client::PositionTest test,
                     client::ParseTest(request.name(), request.text()));
    test.rules.set_max_turns(1);
    const absl::StatusOr<battle::Rules> rules = ReadBattleRules(test.rules, 1);
    if (const auto blamed = GetBlamedField(rules.status())) {
      v1::FieldError fault;
      fault.set_field(blamed->path);
      fault.set_description(blamed->description);
      RETURN_IF_ERROR(
          client::BlameMoveRequest(request.name(), request.text(), fault));
    }
    RETURN_IF_ERROR(rules.status());
    Write(*rules, response.mutable_rules());
    for (const v1::Direction move : test.good) response.add_good(move);
    if (!request.has_bot()) return absl::OkStatus();

    v1::BattleBot wanted;
    v1::BattleBot described;
    *wanted.mutable_spec() = request.bot();
    ASSIGN_OR_RETURN(const auto bot, ReadBattleBot(wanted, &described));
    // The seed that a client's battle of one turn has too.
    const battle::Game game(*rules, /*seed=*/1);
    response.set_move(ToProto(bot->make({*rules, 0, battle::SeatStream(1, 0)})
                                  ->Think(game.position())));
    return absl::OkStatus();
  });
}

}  // namespace snakepit

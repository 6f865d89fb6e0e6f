// ImprovementService.TestBot, which improvement_calls.h declares.

#include <memory>
#include <utility>
#include <vector>

#include "server/api/battles/battle_messages.h"
#include "server/api/convert/enums.h"
#include "server/api/improvement/improvement_calls.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/battle/rules/game.h"
#include "snakepit/battle_formats.h"

namespace snakepit {

namespace {

// A bot that is thinking about a test's position.
struct Examinee {
  // The seed is the one that a client's battle of one turn has too.
  Examinee(battle::Rules given, const battle::ResolvedBot& resolved)
      : rules(std::move(given)),
        game(rules, /*seed=*/1),
        bot(resolved.make({rules, 0, battle::SeatStream(1, 0)})) {}

  const battle::Rules rules;
  const battle::Game game;
  const std::unique_ptr<battle::Bot> bot;
};

// Returns null if no bot is asked.
absl::StatusOr<std::shared_ptr<Examinee>> ReadTest(
    const v1::TestBotRequest& request, Lease& memory,
    v1::TestBotResponse& response) {
  constexpr size_t kLongestTest = size_t{1} << 18;
  RETURN_IF_ERROR(
      CheckRange("the size of a test", request.text().size(), 0, kLongestTest));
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
  snakepit::Write(*rules, response.mutable_rules());
  for (const v1::Direction move : test.good) response.add_good(move);
  if (!request.has_bot()) return nullptr;

  v1::BattleBot wanted;
  v1::BattleBot described;
  *wanted.mutable_spec() = request.bot();
  ASSIGN_OR_RETURN(const auto bot, ReadBattleBot(wanted, &described));
  if (!bot.has_value()) return nullptr;
  RETURN_IF_ERROR(memory.Resize(bot->memory_bytes));
  return std::make_shared<Examinee>(*rules, *bot);
}

}  // namespace

absl::StatusOr<Work> TestBot(const CallContext& call,
                             const v1::TestBotRequest& request,
                             v1::TestBotResponse& response) {
  return [&, memory = std::make_shared<Lease>(call.LeaseMemory()),
          examinee = std::shared_ptr<Examinee>()](
             ShouldPause should_pause) mutable -> absl::StatusOr<Progress> {
    if (examinee == nullptr) {
      ASSIGN_OR_RETURN(examinee, ReadTest(request, *memory, response));
    }
    if (examinee == nullptr) return Progress::kDone;
    const battle::Position& position = examinee->game.position();
    if (!examinee->bot->Ponder(position, should_pause))
      return Progress::kPaused;
    response.set_move(ToProto(examinee->bot->Think(position)));
    return Progress::kDone;
  };
}

}  // namespace snakepit

#include "server/sessions/restore.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/solo/play/replay_checker.h"

namespace snakepit {
namespace {

absl::StatusOr<CheckedReplay> PlayAgain(const StoredSession& stored,
                                        RulesDecoder decode_rules) {
  if (!stored.is_intact) return absl::DataLossError("it is damaged");
  RETURN_IF_ERROR(
      CheckRange("rules_version", stored.rules_version, 1, kRulesVersion));
  ASSIGN_OR_RETURN(Setup setup, decode_rules(stored.record.rules));
  // With no bounds, since the limits may have been lowered since it was stored.
  ASSIGN_OR_RETURN(
      ReplayChecker checker,
      ReplayChecker::Start(std::move(setup), stored.record.identity.seed, {}));
  ASSIGN_OR_RETURN(const auto player, ParseMoves(stored.moves[kPlayer]));
  ASSIGN_OR_RETURN(const auto rival, ParseMoves(stored.moves[kRival]));
  RETURN_IF_ERROR(checker.AddMoves(player, rival));
  return std::move(checker).Finish(stored.forfeit);
}

}  // namespace

absl::Status RestoreSessions(SessionDatabase& database,
                             RulesDecoder decode_rules, const Limits& limits,
                             Accounts& accounts, SessionStore& store) {
  return database.ReadAll([&](const StoredSession& stored) {
    const SessionRecord& record = stored.record;
    absl::StatusOr<CheckedReplay> replay = PlayAgain(stored, decode_rules);
    if (!replay.ok()) {
      const absl::string_view why = replay.status().message();
      Log(Severity::kError, "session_unreadable",
          {{"session", record.identity.id}, {"message", why}});
      store.AddUnreadable(
          record,
          absl::DataLossError(absl::StrCat(
              "the server cannot read this session from its database: ", why)));
      return;
    }
    Quotas& quotas = accounts.QuotasOf(record.key.owner);
    replay->bounds = {limits.max_moves, LeaseMemory(quotas, limits)};
    store.AddRestored(Session::FromReplay(*std::move(replay), record.identity),
                      record.key, quotas.sessions);
  });
}

}  // namespace snakepit

#include "server/api/sessions/stored_sessions.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/convert/replay_reader.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::StatusOr<std::shared_ptr<Session>> PlayAgain(
    const StoredSession& stored) {
  v1::Rules rules;
  if (!stored.is_whole || !rules.ParseFromString(stored.record.rules))
    return absl::DataLossError("it is damaged");
  RETURN_IF_ERROR(
      CheckRange("rules_version", stored.rules_version, 1, kRulesVersion));
  ASSIGN_OR_RETURN(Setup setup, ReadRecordedRules(rules));
  ASSIGN_OR_RETURN(auto session, Session::Create(std::move(setup),
                                                 stored.record.identity, {}));
  ASSIGN_OR_RETURN(const auto player, ParseMoves(stored.moves[kPlayer]));
  ASSIGN_OR_RETURN(const auto rival, ParseMoves(stored.moves[kRival]));
  if (player.empty() && !stored.forfeit.has_value()) return session;
  ASSIGN_OR_RETURN(const auto mover, session->BeginMoving(std::nullopt));
  RETURN_IF_ERROR(mover->Replay(player, rival));
  if (stored.forfeit.has_value() && !mover->match().game().is_over()) {
    RETURN_IF_ERROR(mover->Forfeit(*stored.forfeit));
  }
  return session;
}

}  // namespace

std::string StoredRules(const Setup& setup, const v1::BotSpec& given_rival) {
  v1::Rules rules;
  Write(setup, &rules);
  if (rules.has_rival())
    *rules.mutable_rival()->mutable_attachments() = given_rival.attachments();
  return rules.SerializeAsString();
}

absl::Status RestoreSessions(SessionDatabase& database, const Limits& limits,
                             Accounts& accounts, SessionStore& store) {
  return database.ReadAll([&](const StoredSession& stored) {
    const SessionRecord& record = stored.record;
    absl::StatusOr<std::shared_ptr<Session>> session = PlayAgain(stored);
    if (!session.ok()) {
      const absl::string_view why = session.status().message();
      Log(Severity::kError, "session_unreadable",
          {{"session", record.identity.id}, {"message", why}});
      store.AddUnreadable(
          record,
          absl::DataLossError(absl::StrCat(
              "the server cannot read this session from its database: ", why)));
      return;
    }
    Quotas& quotas = accounts.QuotasOf(record.key.owner);
    (*session)->Restrict({limits.max_moves, LeaseMemory(quotas, limits)});
    store.AddStored(*std::move(session), record.key, quotas.sessions);
  });
}

}  // namespace snakepit

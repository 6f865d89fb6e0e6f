// Brings the stored sessions back to life when a server starts.

#ifndef SNAKEPIT_SERVER_SESSIONS_RESTORE_H_
#define SNAKEPIT_SERVER_SESSIONS_RESTORE_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/access/accounts.h"
#include "server/runtime/limits.h"
#include "server/sessions/session_database.h"
#include "server/sessions/session_store.h"
#include "server/solo/play/match.h"

namespace snakepit {

// Reads SessionRecord::rules, whose format belongs to api/.
using RulesDecoder =
    absl::FunctionRef<absl::StatusOr<Setup>(const std::string& bytes)>;

// Plays every stored session again and adds it to `store`. Each counts against
// its owner's quotas, but none is dropped for being over a limit. One that
// cannot be read is logged, stays in the database, and answers calls with
// DATA_LOSS. Fails only if the database itself cannot be read.
absl::Status RestoreSessions(SessionDatabase& database,
                             RulesDecoder decode_rules, const Limits& limits,
                             Accounts& accounts, SessionStore& store);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_RESTORE_H_

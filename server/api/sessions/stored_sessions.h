// Between sessions and what the database holds of them.

#ifndef SNAKEPIT_SERVER_API_SESSIONS_STORED_SESSIONS_H_
#define SNAKEPIT_SERVER_API_SESSIONS_STORED_SESSIONS_H_

#include <string>

#include "absl/status/status.h"
#include "server/access/accounts.h"
#include "server/sessions/session_store.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// For SessionRecord::rules. Defaults are filled in, since they may change.
std::string StoredRules(const Setup& setup, const v1::BotSpec& given_rival);

// Plays every stored session again and adds it to `store`, whatever the limits.
// One that cannot be read is logged, and stays in the database.
absl::Status RestoreSessions(SessionDatabase& database, const Limits& limits,
                             Accounts& accounts, SessionStore& store);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_SESSIONS_STORED_SESSIONS_H_

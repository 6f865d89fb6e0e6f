// Writes and reads the bytes in which the session database keeps a game's rules
// (SessionRecord::rules). They are a snakepit.v1.Rules message.

#ifndef SNAKEPIT_SERVER_API_SESSIONS_STORED_RULES_H_
#define SNAKEPIT_SERVER_API_SESSIONS_STORED_RULES_H_

#include <string>

#include "absl/status/statusor.h"
#include "server/solo/play/match.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// Spells out every default, since a later release may change them. The rival's
// files are taken from `given_rival`, as the client sent it.
std::string EncodeStoredRules(const Setup& setup,
                              const v1::BotSpec& given_rival);

// DATA_LOSS if the bytes are no such message. Otherwise as ReadRecordedRules.
absl::StatusOr<Setup> DecodeStoredRules(const std::string& bytes);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_SESSIONS_STORED_RULES_H_

#include "server/api/sessions/stored_rules.h"

#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"

namespace snakepit {

std::string EncodeStoredRules(const Setup& setup,
                              const v1::BotSpec& given_rival) {
  v1::Rules rules;
  Write(setup, &rules);
  if (rules.has_rival())
    *rules.mutable_rival()->mutable_attachments() = given_rival.attachments();
  return rules.SerializeAsString();
}

absl::StatusOr<Setup> DecodeStoredRules(const std::string& bytes) {
  v1::Rules rules;
  if (!rules.ParseFromString(bytes))
    return absl::DataLossError("it is damaged");
  return ReadRecordedRules(rules);
}

}  // namespace snakepit

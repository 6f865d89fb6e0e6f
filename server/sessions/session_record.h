// The facts about a session that never change: its ids, its seed, who asked for
// it, and its rules.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_RECORD_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_RECORD_H_

#include <cstdint>
#include <optional>
#include <string>

#include "server/base/secure_random.h"

namespace snakepit {

struct SessionIdentity {
  // Lets its owner read, move and delete the session.
  std::string id;
  // Lets others read the session, and no more.
  std::string watch_id;
  uint64_t seed = 0;
  bool seed_is_hidden = false;

  // Draws new random ids. Without a seed, it also draws a hidden one.
  static SessionIdentity Draw(std::optional<uint64_t> seed) {
    return {.id = SecureRandomId(),
            .watch_id = SecureRandomId(),
            .seed = seed.has_value() ? *seed : SecureRandom64(),
            .seed_is_hidden = !seed.has_value()};
  }
};

// Who asked for a session. It tells the retry of a create call from a new one.
struct RequestKey {
  std::string owner = {};
  std::string id = {};  // Empty if the client gave none.
  uint64_t content_hash = 0;
};

struct SessionRecord {
  SessionIdentity identity;
  RequestKey key;
  // The bytes of a snakepit.v1.Rules message, with the rival's attachments.
  // Only api/ can read or write them.
  std::string rules;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_RECORD_H_

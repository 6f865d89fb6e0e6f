// Bounds on what clients can make large. docs/operations.md lists them.

#ifndef SNAKEPIT_SERVER_RUNTIME_LIMITS_H_
#define SNAKEPIT_SERVER_RUNTIME_LIMITS_H_

#include <cstdint>

#include "server/runtime/quota.h"

namespace snakepit {

inline constexpr uint64_t kMebibyte = uint64_t{1} << 20;

// Each member is set by the server flag of the same name.
struct Limits {
  // For the whole server. One token may hold `token_share_percent` of each.
  uint64_t max_sessions = 20'000;
  uint64_t max_calls = 4'096;
  uint64_t max_streams = 4'096;
  uint64_t max_trainings = 16;
  // Without its flag, the server sets this to half of UsableMemoryBytes().
  uint64_t max_memory_mib = 4'096;
  uint64_t token_share_percent = 25;

  // For one call or session.
  uint64_t session_idle_seconds = 3'600;
  uint64_t max_request_memory_mib = 1'024;
  uint64_t max_message_bytes = 4 * kMebibyte;
  uint64_t max_model_bytes = 3 * kMebibyte / 2;
  uint64_t max_games = 100'000'000;
  uint64_t max_games_at_once = 4'096;
  uint64_t max_compared_games = 4'000'000;
  uint64_t max_training_games = 10'000'000;
  // Twice what the bot `follow` needs to fill a 128x128 board.
  uint64_t max_moves = uint64_t{1} << 27;

  // For contests.
  uint64_t max_contests = 100;
  uint64_t max_standings_rows = 1'500;
  uint64_t max_replay_mib = 64;

  // The limits that several calls check, with the words of their errors.
  Limit games() const { return {max_games, "games in a run", "--max-games"}; }
  Limit games_at_once() const {
    return {max_games_at_once, "open games in a call", "--max-games-at-once"};
  }
  Limit message_bytes() const {
    return {max_message_bytes, "bytes in a message", "--max-message-bytes"};
  }
  Limit model_bytes() const {
    return {max_model_bytes, "bytes in a model", "--max-model-bytes"};
  }
  Limit compared_games() const {
    return {max_compared_games, "results in a call", "--max-compared-games"};
  }
};

// The most bots in one Play or Compare call.
inline constexpr int kMaxBotsInCall = 128;

// The most moves of one snake in a message. Even with as many of its rival's,
// they fit in the 4 MiB that gRPC clients accept by default.
inline constexpr uint64_t kMovesPerMessage = uint64_t{1} << 20;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_LIMITS_H_

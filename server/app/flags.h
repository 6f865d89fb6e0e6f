// The flags of snakepit-server, and their SNAKEPIT_* variables.

#ifndef SNAKEPIT_SERVER_APP_FLAGS_H_
#define SNAKEPIT_SERVER_APP_FLAGS_H_

#include <cstdint>
#include <string>
#include <variant>

#include "server/app/server_options.h"
#include "server/base/log.h"

namespace snakepit {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadUsage = 2;

struct Flags {
  ServerOptions server;
  // Within the 30 seconds that Kubernetes allows by default.
  uint64_t drain_seconds = 25;
  Severity log_level = Severity::kInfo;
  bool is_private = false;
  std::string backup_to_restore;
};

// Or the status to exit with, after printing help or an error.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_APP_FLAGS_H_

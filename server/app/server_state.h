// All of a server but its network side.

#ifndef SNAKEPIT_SERVER_APP_SERVER_STATE_H_
#define SNAKEPIT_SERVER_APP_SERVER_STATE_H_

#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "server/api/gate.h"
#include "server/app/server_options.h"

namespace snakepit {

// Thread-safe. Its destruction waits for the work of calls that have ended.
class ServerState {
 public:
  // Reads the tokens and the stored sessions.
  static absl::StatusOr<std::unique_ptr<ServerState>> Start(
      const ServerOptions& options);
  ~ServerState();

  Gate& gate() { return gate_; }
  Metrics& metrics() { return metrics_; }
  uint64_t session_count() const { return accounts_.whole().sessions.used(); }

  absl::Status LoadTokens();

 private:
  ServerState(const ServerOptions& options,
              std::unique_ptr<SessionDatabase> database);

  void AddReadings();
  void KeepHouse(const std::stop_token& stop);

  // Each is used by those after it.
  const Limits limits_;
  const std::string token_file_;
  Metrics metrics_;
  Accounts accounts_{limits_};
  std::unique_ptr<SessionDatabase> database_;
  SessionStore sessions_;
  WorkerPool pool_;
  Gate gate_{limits_, accounts_, pool_, sessions_, metrics_};
  std::jthread housekeeper_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_APP_SERVER_STATE_H_

// Builds and owns all the parts of a server that do not touch the network: the
// accounts, the sessions and their database, the contests, the workers and the
// metrics.

#ifndef SNAKEPIT_SERVER_APP_SERVER_STATE_H_
#define SNAKEPIT_SERVER_APP_SERVER_STATE_H_

#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "server/api/gate.h"
#include "server/app/server_options.h"
#include "server/contests/contests.h"
#include "server/storage/data_folder.h"

namespace snakepit {

// Thread-safe. Its destruction waits for the work of calls that have ended.
class ServerState {
 public:
  // Reads the tokens, restores what is stored, and starts the threads.
  // Fails if the token file or the data folder cannot be used.
  static absl::StatusOr<std::unique_ptr<ServerState>> Start(
      const ServerOptions& options);
  ~ServerState();

  Gate& gate() { return gate_; }
  Metrics& metrics() { return metrics_; }
  uint64_t session_count() const { return accounts_.whole().sessions.used(); }

  // Reads the token file, if there is one, and ends the calls of tokens that
  // have left it. After an error the old tokens stay.
  absl::Status LoadTokens();
  absl::Status CheckOrganizers() const { return accounts_.CheckOrganizers(); }

 private:
  ServerState(const ServerOptions& options,
              std::unique_ptr<DataFolder> data_folder,
              std::unique_ptr<SessionDatabase> database);

  void RegisterMetrics();
  // Once a second, expires sessions and frees memory.
  void RunHousekeeping(const std::stop_token& stop);

  // The order matters: each member may use those above it.
  const Limits limits_;
  const std::string token_file_;
  Metrics metrics_;
  Accounts accounts_;
  // These two are null without --data-dir.
  std::unique_ptr<DataFolder> data_folder_;
  std::unique_ptr<SessionDatabase> database_;
  SessionStore sessions_;
  contests::Contests contests_;
  WorkerPool pool_;
  Gate gate_{limits_,   accounts_,          pool_,   sessions_,
             contests_, data_folder_.get(), metrics_};
  std::jthread housekeeper_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_APP_SERVER_STATE_H_

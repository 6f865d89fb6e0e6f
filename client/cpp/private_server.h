// A snakepit-server child process that serves only its parent.

#ifndef SNAKEPIT_CLIENT_CPP_PRIVATE_SERVER_H_
#define SNAKEPIT_CLIENT_CPP_PRIVATE_SERVER_H_

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/status/statusor.h"

namespace snakepit::client {

// Returns the snakepit-server to run, as ConnectOptions describes.
std::string FindServerProgram();

// A server that a signal has frozen would hold its calls for ever, so it is
// killed after a few seconds of that.
class PrivateServer {
 public:
  // Returns once it is listening. See ConnectOptions for the arguments.
  static absl::StatusOr<std::unique_ptr<PrivateServer>> Start(
      const std::string& binary, uint32_t threads);

  PrivateServer(const PrivateServer&) = delete;
  PrivateServer& operator=(const PrivateServer&) = delete;
  // Stops the server and waits for it, killing it if it must.
  ~PrivateServer();

  const std::string& address() const { return address_; }

  // For when a call has lost the server: says what became of it, as in "exited
  // with status 1". Thread-safe.
  std::string Fate() const;

 private:
  PrivateServer() = default;

  void KillIfFrozen(const std::stop_token& stop);

  pid_t pid_ = 0;
  // The server's standard input and output. It stops when this closes.
  int lifeline_ = -1;
  std::string address_;
  std::atomic<bool> was_frozen_ = false;
  std::jthread monitor_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_PRIVATE_SERVER_H_

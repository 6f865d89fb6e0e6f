// The gRPC server, with reflection and the standard health service.

#ifndef SNAKEPIT_SERVER_RPC_SERVER_H_
#define SNAKEPIT_SERVER_RPC_SERVER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/rpc/limits.h"

namespace snakepit {

// docs/operations.md states what each means. An empty one is turned off.
struct ServerOptions {
  // HOST:PORT, where port 0 picks a free one, or unix:PATH.
  std::string listen = "127.0.0.1:50051";
  std::string health_listen;
  std::string metrics_listen;
  std::string data_dir;
  std::string tokens;
  std::string tls_cert;
  std::string tls_key;
  int threads = 1;
  Limits limits;
};

// Serves from Start until it is destroyed, which cancels the open calls.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const ServerOptions& options);
  virtual ~Server() = default;

  // What a client connects to, with the port filled in.
  virtual const std::string& address() const = 0;

  // Reads the token file again. A bad one is logged, and changes nothing.
  virtual void ReloadTokens() = 0;

  // Turns health to NOT_SERVING and refuses new calls. Open ones go on.
  virtual void BeginDraining() = 0;
  virtual uint64_t open_calls() const = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_SERVER_H_

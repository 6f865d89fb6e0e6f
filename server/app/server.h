// A whole server: its state, and the listeners that lead to it.

#ifndef SNAKEPIT_SERVER_APP_SERVER_H_
#define SNAKEPIT_SERVER_APP_SERVER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/app/server_options.h"
#include "server/app/server_state.h"
#include "server/grpc/listener.h"
#include "server/http/listener.h"

namespace snakepit {

// Serves from Start until it is destroyed, which cancels the open calls.
class Server {
 public:
  // Returns INVALID_ARGUMENT if an option, or a file that it names, is wrong.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const ServerOptions& options);

  // What a client connects to, with the port filled in.
  const std::string& address() const { return main_->address(); }
  // Where the pages are, as http://HOST:PORT. Empty without --http-listen.
  const std::string& web_address() const { return web_address_; }

  // Reads the token file again. A bad one is logged, and changes nothing.
  void ReloadTokens();

  // Turns health to NOT_SERVING and refuses new calls. Open ones go on.
  void BeginDraining();
  uint64_t open_calls() const { return state_->gate().open_calls(); }

 private:
  Server() = default;

  absl::Status Listen(const ServerOptions& options,
                      const std::optional<TlsFiles>& tls);

  std::unique_ptr<ServerState> state_;
  std::unique_ptr<GrpcListener> main_;
  std::unique_ptr<GrpcListener> health_;  // Null without --health-listen.
  std::unique_ptr<HttpListener> web_;     // Null without --http-listen.
  std::string web_address_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_APP_SERVER_H_

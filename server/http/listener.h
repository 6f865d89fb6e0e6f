// A port on which the server answers HTTP/1.1. Only its .cc file includes
// Boost's Asio and Beast, which are slow to compile.

#ifndef SNAKEPIT_SERVER_HTTP_LISTENER_H_
#define SNAKEPIT_SERVER_HTTP_LISTENER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/access/tls_files.h"
#include "server/http/exchange.h"

namespace snakepit {

// Serves on one thread from Start until it is destroyed, which closes all
// connections. By itself it refuses requests that are slow, large, malformed or
// neither GET nor HEAD, and drops clients that stop reading.
class HttpListener {
 public:
  // Listens on `address`, which is HOST:PORT. Beyond `max_connections`, a new
  // one replaces whichever has waited longest for a request, or else is closed.
  // Returns UNAVAILABLE if the address cannot be had.
  static absl::StatusOr<std::unique_ptr<HttpListener>> Start(
      const std::string& address, const std::optional<TlsFiles>& tls,
      uint64_t max_connections, HttpHandler handler);
  virtual ~HttpListener() = default;

  virtual int port() const = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_LISTENER_H_

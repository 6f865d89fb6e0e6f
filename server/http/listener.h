// A port on which the server answers HTTP/1.1. Only its .cc file includes
// Boost's Asio and Beast, which are slow to compile.

#ifndef SNAKEPIT_SERVER_HTTP_LISTENER_H_
#define SNAKEPIT_SERVER_HTTP_LISTENER_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/tls_files.h"

namespace snakepit {

// A GET or HEAD request. A header that was not sent is empty.
struct HttpRequest {
  // The path and the query, still percent-encoded.
  std::string target;
  std::string host;
  std::string if_none_match;
  // Sec-Fetch-Site, by which a browser says whose page is asking.
  std::string fetch_site;
  std::string peer;
};

// A part of a streamed response.
struct HttpPiece {
  // That of the first piece is the response's.
  int status = 200;
  std::string text = {};
  bool is_last = false;
  // How long to wait, once it is sent, before asking for the next.
  std::chrono::milliseconds rest{0};
};

// The body of a response that is made as the client reads it. It must consist
// of lines, since the listener sends empty ones to keep an idle connection
// open.
class HttpStream {
 public:
  // Cancels the work. After this, no `deliver` is called.
  virtual ~HttpStream() = default;
  // Calls `deliver` once, on any thread, when the next piece is ready. It must
  // not block, and is not called again before it has delivered.
  virtual void Ask(std::function<void(HttpPiece)> deliver) = 0;
};

struct HttpResponse {
  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers = {};
  std::string body = {};
  // If set, it takes the place of `status` and `body`.
  std::unique_ptr<HttpStream> stream = nullptr;
};

// Answers a request. It runs on the listener's one thread, so must not block.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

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

// A port on which the server answers HTTP/1.1 and opens WebSockets. This header
// does not include Boost's Asio and Beast, which are slow to compile.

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
#include "absl/strings/string_view.h"
#include "server/access/tls_files.h"

namespace snakepit {

// Runs `action` on the listener's thread, after `delay`. Any thread may call
// it, since the listener is not destroyed while a copy of it exists.
using PostToListener = std::function<void(std::chrono::nanoseconds delay,
                                          std::function<void()> action)>;

// A GET or HEAD request. A header that was not sent is empty.
struct HttpRequest {
  // The path and the query, still percent-encoded.
  std::string target;
  std::string host;
  std::string if_none_match;
  std::string authorization;
  // By these two a browser says whose page is asking.
  std::string fetch_site;
  std::string origin;
  std::string peer;
  bool wants_socket;
  PostToListener post;
};

// For the listener's thread only, from SocketUser::OnOpen until OnClosed. When
// it has sent nothing for a while, it sends "{}" to show that it is there.
class WebSocket {
 public:
  virtual ~WebSocket() = default;
  // Is answered by one OnPiece. Only a socket that reads notices a goodbye.
  virtual void Read() = 0;
  // Is answered by OnWritten, `rest` after the message has been sent.
  virtual void Write(std::string message, std::chrono::milliseconds rest) = 0;
  // Sends a last message, and closes.
  virtual void End(std::string message) = 0;
};

// Is called on the listener's thread, so must not block.
class SocketUser {
 public:
  virtual ~SocketUser() = default;
  virtual void OnOpen(WebSocket& socket) = 0;
  // The next part of a message.
  virtual void OnPiece(absl::string_view piece, bool ends_message) = 0;
  virtual void OnWritten() = 0;
  // Comes last, and in place of any answer that is still due.
  virtual void OnClosed() = 0;
};

struct HttpResponse {
  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers = {};
  std::string body = {};
  // Either of these takes the place of all the above. The first must have its
  // argument called, on the listener's thread.
  std::function<void(std::function<void(HttpResponse)>)> later = {};
  std::shared_ptr<SocketUser> socket_user = {};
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

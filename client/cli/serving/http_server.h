// A small server of JSON over HTTP/1.1, whose every reply has a deadline.

#ifndef SNAKEPIT_CLIENT_CLI_SERVING_HTTP_SERVER_H_
#define SNAKEPIT_CLIENT_CLI_SERVING_HTTP_SERVER_H_

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"

namespace snakepit::cli {

struct HttpRequest {
  std::string method;
  std::string path;  // Without the query.
  std::string body;
};

struct HttpReply {
  int status = 200;
  std::string body = "{}";
};

// Sends a reply, unless the request has had one. Any thread may call it, for as
// long as the server exists.
using Respond = std::function<void(HttpReply)>;

// What is sent if Respond has not been called after that long.
struct DefaultReply {
  HttpReply reply = {};
  std::chrono::milliseconds after{0};
  std::function<void()> on_sent = nullptr;
};

// It must not block.
using HttpHandler =
    std::function<DefaultReply(const HttpRequest&, const Respond&)>;

class HttpServer {
 public:
  // `address` is HOST:PORT, where port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Listen(
      const std::string& address);

  virtual ~HttpServer() = default;

  // Returns HOST:PORT, with the real port.
  virtual std::string address() const = 0;
  // Serves on this thread until `stop`.
  virtual void Run(HttpHandler handler, const std::stop_token& stop) = 0;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_SERVING_HTTP_SERVER_H_

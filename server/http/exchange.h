// One HTTP request and its response, as the listener and the site pass them to
// each other. Neither sees the other's libraries.

#ifndef SNAKEPIT_SERVER_HTTP_EXCHANGE_H_
#define SNAKEPIT_SERVER_HTTP_EXCHANGE_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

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

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_EXCHANGE_H_

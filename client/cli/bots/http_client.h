// A keep-alive connection to one web server.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace snakepit::cli {

// Returns the URL with one more segment in its path, before any query.
absl::StatusOr<std::string> JoinPath(const std::string& url,
                                     const std::string& segment);

// Follows redirects, and reaches this machine without a proxy. Not thread-safe.
class HttpClient {
 public:
  HttpClient();
  ~HttpClient();

  // POSTs `json`, or GETs without it, and returns the body of a 200 reply.
  // DEADLINE_EXCEEDED if the whole of it takes longer than `timeout`.
  absl::StatusOr<std::string> Fetch(const std::string& url,
                                    const std::optional<std::string>& json,
                                    std::chrono::milliseconds timeout);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_

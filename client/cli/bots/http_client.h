// A keep-alive connection to one web server.

#ifndef SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_
#define SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_

#include <chrono>
#include <memory>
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

  // Both return the reply's body, or DEADLINE_EXCEEDED if the whole of it takes
  // longer than `timeout`. Only Post demands the status 200.
  absl::StatusOr<std::string> Get(const std::string& url,
                                  std::chrono::milliseconds timeout);
  absl::StatusOr<std::string> Post(const std::string& url,
                                   const std::string& json,
                                   std::chrono::milliseconds timeout);

 private:
  absl::StatusOr<std::string> Fetch(const std::string& url,
                                    std::chrono::milliseconds timeout);

  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BOTS_HTTP_CLIENT_H_

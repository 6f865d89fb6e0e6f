// The flags that say which server to use, and how to reach it.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_SERVER_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_SERVER_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"
#include "snakepit/client.h"

namespace snakepit::cli {

// Splits a line of a token file into the words of any name, and then the token.
std::vector<std::string> TokenLineFields(absl::string_view line);

class ServerFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // Call this before AddTo.
  void set_default_resume_timeout(const std::string& time) {
    resume_timeout_ = time;
  }

  bool names_a_server() const { return !server_.value_or("").empty(); }

  // Connects to --server, or else to a private server with `threads` workers.
  absl::StatusOr<client::Client> Connect(uint32_t threads = 0) const;

 private:
  absl::StatusOr<std::string> ReadToken() const;

  FlagText server_;
  FlagText token_file_;
  bool tls_ = false;
  FlagText ca_file_;
  FlagText resume_timeout_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_SERVER_FLAGS_H_

// Groups of flags that several commands take.

#ifndef SNAKEPIT_CLIENT_CLI_SHARED_FLAGS_H_
#define SNAKEPIT_CLIENT_CLI_SHARED_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/command.h"
#include "snakepit/client.h"

namespace snakepit::cli {

class ServerFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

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

class RulesFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  absl::StatusOr<v1::Rules> Read() const;

 private:
  absl::StatusOr<v1::Rules> ReadBoard() const;

  FlagText size_;
  FlagText walls_;
  FlagText map_;
  FlagText apples_;
  FlagText rival_;
  FlagText starve_steps_;
  FlagText max_steps_;
};

class SeedFlags {
 public:
  void AddTo(std::vector<Flag>& flags);
  absl::StatusOr<v1::Seeds> Read() const;

 private:
  FlagText seeds_;
  FlagText hidden_seeds_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_SHARED_FLAGS_H_

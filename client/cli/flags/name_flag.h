// The flag --name, which says what bots are called in tables and results.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_NAME_FLAG_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_NAME_FLAG_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/flags/flag.h"

namespace snakepit::cli {

class NameFlag {
 public:
  void AddTo(std::vector<Flag>& flags);

  // Returns a name for each of `bots` bots: those that were given, in order,
  // and then empty ones. Refuses more names than bots, and a name that is
  // blank, long or not one line of printable text.
  absl::StatusOr<std::vector<std::string>> Read(size_t bots) const;

  // Returns how often the flag was given.
  size_t count() const { return names_.size(); }

 private:
  std::vector<std::string> names_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_NAME_FLAG_H_

// Reads the values of flags. Errors name the flag and the value. Ranges that
// depend on the rules are left to the server.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_VALUES_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_VALUES_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <limits>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/flags/flag.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::cli {

absl::StatusOr<uint64_t> ParseNumber(
    absl::string_view flag, absl::string_view text, uint64_t min = 0,
    uint64_t max = std::numeric_limits<uint64_t>::max());

// Flags that each set a number in a message.
class NumberFlags {
 public:
  // Returns the flag for `field`, which by default has the flag's name.
  Flag Make(const std::string& name, std::string placeholder, std::string help,
            const std::string& field = "");
  // Sets the fields whose flags were given.
  absl::Status SetIn(google::protobuf::Message& message) const;

 private:
  struct Entry {
    std::string flag;
    std::string field;
    FlagText text = {};
  };

  std::deque<Entry> entries_;  // Flags point into it.
};

// "500ms", "2s", "1.5m"; from a millisecond to a day.
absl::StatusOr<std::chrono::milliseconds> ParseDuration(absl::string_view flag,
                                                        absl::string_view text);

struct Size {
  uint32_t width;
  uint32_t height;
};

// "18x12", or "18" for a square.
absl::StatusOr<Size> ParseSize(absl::string_view text);

// "1-100", "7", or several of these with commas between.
absl::StatusOr<v1::Seeds> ParseSeeds(absl::string_view text);

// One of `choices`, given in any letter case.
absl::StatusOr<std::string> ParseChoice(
    absl::string_view flag, absl::string_view text,
    const std::vector<std::string>& choices);

// A built-in bot, with the model file that it names. Refuses text that a proto
// string cannot carry.
absl::StatusOr<v1::BotSpec> ParseBot(absl::string_view text);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_VALUES_H_

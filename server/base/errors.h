// Pieces of error messages.

#ifndef SNAKEPIT_SERVER_BASE_ERRORS_H_
#define SNAKEPIT_SERVER_BASE_ERRORS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace snakepit {

// A client's text in quotes, escaped and shortened, so that it can neither
// drive a terminal nor overflow a gRPC status.
std::string Quote(absl::string_view text);

// "Did you mean "x"? " if one of `choices` is close to `typed`, followed by the
// list of all choices.
std::string SuggestChoice(absl::string_view typed,
                          const std::vector<std::string>& choices);

// INVALID_ARGUMENT naming the field, the value and the range, unless
// min <= value <= max.
absl::Status CheckRange(absl::string_view field, uint64_t value, uint64_t min,
                        uint64_t max);

// RESOURCE_EXHAUSTED naming a limit and the server flag that sets it.
absl::Status OverLimit(absl::string_view what, uint64_t limit,
                       absl::string_view flag);

// The same status, with "`field`: " before its message.
absl::Status InField(absl::string_view field, const absl::Status& status);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_ERRORS_H_

// Builds the errors that clients receive: a message for people and, where one
// field of the request is at fault, that field's path for programs.

#ifndef SNAKEPIT_SERVER_BASE_ERRORS_H_
#define SNAKEPIT_SERVER_BASE_ERRORS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace snakepit {

// Returns a client's text in quotes, escaped and shortened, so that it can
// neither drive a terminal nor overflow a gRPC status.
std::string Quote(absl::string_view text);

// Returns "Did you mean "x"? " if one of `choices` is close to `typed`,
// followed by the list of all choices.
std::string SuggestChoice(absl::string_view typed,
                          const std::vector<std::string>& choices);

// Returns RESOURCE_EXHAUSTED naming a limit and the server flag that sets it.
absl::Status OverLimit(absl::string_view what, uint64_t limit,
                       absl::string_view flag);

// The field of a request that an error blames. It travels as a payload of the
// absl::Status, and reaches clients as a v1::FieldError.
struct BlamedField {
  std::string path;         // Such as "rules.rival".
  std::string description;  // What is wrong, without the field's name.
};

// Returns the field that `status` blames, if any.
std::optional<BlamedField> GetBlamedField(const absl::Status& status);

// Returns `status` with the same code and message, blaming `field`.
absl::Status Blame(const BlamedField& field, absl::Status status);

// The next four take a `subject`. A path, such as "rules.width", is blamed for
// the error. A phrase with spaces, such as "the number of runs", only appears
// in the message.

// Returns INVALID_ARGUMENT with the message "`subject` `description`".
absl::Status InvalidField(absl::string_view subject,
                          const std::string& description);

// Returns INVALID_ARGUMENT naming the subject, the value and the range, unless
// min <= value <= max.
absl::Status CheckRange(absl::string_view subject, uint64_t value, uint64_t min,
                        uint64_t max);

// Like CheckRange, for a real number that must be from `min` to 1.
absl::Status CheckFraction(absl::string_view subject, double value,
                           double min = 0);

// Returns `status` with "`subject`: " before its message, or OK if it is OK. A
// field that it already blames is taken to lie inside the subject, so "seeds"
// and "hidden_count" make "seeds.hidden_count".
absl::Status InField(absl::string_view subject, const absl::Status& status);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_ERRORS_H_

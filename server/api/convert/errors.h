// Converts a failed call's status into the message of errors.proto.

#ifndef SNAKEPIT_SERVER_API_CONVERT_ERRORS_H_
#define SNAKEPIT_SERVER_API_CONVERT_ERRORS_H_

#include <string>

#include "absl/status/status.h"

namespace snakepit {

// Returns a serialized v1::ErrorStatus that holds the field that `status`
// blames, or an empty string if it blames none.
std::string SerializeErrorDetails(const absl::Status& status);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONVERT_ERRORS_H_

// The limit on the models in any message from a client.

#ifndef SNAKEPIT_SERVER_API_MESSAGE_SIZE_H_
#define SNAKEPIT_SERVER_API_MESSAGE_SIZE_H_

#include <algorithm>
#include <cstddef>

#include "absl/status/status.h"
#include "server/base/errors.h"
#include "server/runtime/limits.h"

namespace snakepit {

// Returns the size in bytes of the largest model in a message of any type. It
// looks into each field that can lead to one.
template <typename Message>
size_t LargestModel(const Message& message) {
  size_t largest = 0;
  const auto visit = [&](const auto& part) {
    largest = std::max(largest, LargestModel(part));
  };
  if constexpr (requires { message.attachments(); }) {
    for (const auto& attachment : message.attachments())
      largest = std::max(largest, attachment.data().size());
  }
  if constexpr (requires { message.resume_from(); })
    largest = message.resume_from().size();
  if constexpr (requires { message.bot(); }) visit(message.bot());
  if constexpr (requires { message.rival(); }) visit(message.rival());
  if constexpr (requires { message.rules(); }) visit(message.rules());
  if constexpr (requires { message.header(); }) visit(message.header());
  if constexpr (requires { message.start(); }) visit(message.start());
  if constexpr (requires { message.setup(); }) visit(message.setup());
  if constexpr (requires { message.settings(); }) visit(message.settings());
  return largest;
}

// Returns RESOURCE_EXHAUSTED if a model of that size is over the limit.
inline absl::Status CheckModelBytes(size_t bytes, const Limits& limits) {
  if (bytes <= limits.max_model_bytes) return absl::OkStatus();
  return OverLimit("bytes in a model", limits.max_model_bytes,
                   "--max-model-bytes");
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_MESSAGE_SIZE_H_

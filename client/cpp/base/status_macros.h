// Early returns for absl::Status, which Abseil itself does not publish. The
// server has the same, so that a client needs none of its code.

#ifndef SNAKEPIT_CLIENT_CPP_BASE_STATUS_MACROS_H_
#define SNAKEPIT_CLIENT_CPP_BASE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(expression) \
  if (absl::Status failure = (expression); !failure.ok()) return failure

#define SNAKEPIT_PASTE_INNER(a, b) a##b
#define SNAKEPIT_PASTE(a, b) SNAKEPIT_PASTE_INNER(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define SNAKEPIT_ASSIGN_OR_RETURN(holder, target, expression) \
  auto holder = (expression);                                 \
  if (!holder.ok()) return holder.status();                   \
  target = *std::move(holder)
// NOLINTEND(bugprone-macro-parentheses)

#define ASSIGN_OR_RETURN(target, expression)                           \
  SNAKEPIT_ASSIGN_OR_RETURN(SNAKEPIT_PASTE(result_, __LINE__), target, \
                            expression)

#endif  // SNAKEPIT_CLIENT_CPP_BASE_STATUS_MACROS_H_

// How slow work shares a thread: it stops when asked, and is called again.

#ifndef SNAKEPIT_SERVER_BASE_PAUSE_H_
#define SNAKEPIT_SERVER_BASE_PAUSE_H_

#include "absl/functional/function_ref.h"

namespace snakepit {

// Slow work calls this now and then, and returns early if the answer is true.
// Its next call goes on where it stopped, so pausing never changes a result.
using ShouldPause = absl::FunctionRef<bool()>;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_PAUSE_H_

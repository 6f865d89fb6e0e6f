// Turns Ctrl-C into a request to stop.

#ifndef SNAKEPIT_CLIENT_CLI_BASE_INTERRUPT_H_
#define SNAKEPIT_CLIENT_CLI_BASE_INTERRUPT_H_

#include <stop_token>

namespace snakepit::cli {

// From the first call on, SIGINT and SIGTERM stop this token instead of the
// program. A second signal ends the program at once.
std::stop_token InterruptToken();

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_BASE_INTERRUPT_H_

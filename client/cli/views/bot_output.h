// Keeps what a user's bot prints from scribbling on the screen.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_BOT_OUTPUT_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_BOT_OUTPUT_H_

#include <stop_token>
#include <string>
#include <thread>

namespace snakepit::cli::terminal {

// If standard error is a terminal, holds back what is written to it, also by
// processes that start meanwhile, and prints the last of it at the end.
class HeldBotOutput {
 public:
  HeldBotOutput();
  HeldBotOutput(const HeldBotOutput&) = delete;
  HeldBotOutput& operator=(const HeldBotOutput&) = delete;
  ~HeldBotOutput();

 private:
  void Collect(const std::stop_token& stop);

  int terminal_ = -1;
  int pipe_ = -1;
  std::string text_;
  bool is_cut_ = false;
  std::jthread collector_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_BOT_OUTPUT_H_

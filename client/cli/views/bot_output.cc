#include "client/cli/views/bot_output.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <iostream>

#include "client/cli/base/text.h"

namespace snakepit::cli::terminal {
namespace {

constexpr size_t kBytesHeld = size_t{8} << 10;
// As much as a pipe holds, so that one read empties it.
constexpr size_t kPipeBytes = size_t{64} << 10;

}  // namespace

HeldBotOutput::HeldBotOutput() {
  std::array<int, 2> ends = {};
  if (isatty(STDERR_FILENO) == 0 || pipe2(ends.data(), O_CLOEXEC) != 0) return;
  pipe_ = ends[0];
  terminal_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);
  collector_ =
      std::jthread([this](const std::stop_token& stop) { Collect(stop); });
}

HeldBotOutput::~HeldBotOutput() {
  if (!collector_.joinable()) return;
  collector_.request_stop();
  dup2(terminal_, STDERR_FILENO);
  collector_.join();
  close(terminal_);
  close(pipe_);
  if (text_.empty()) return;
  if (is_cut_) {
    text_.erase(0, text_.find('\n') + 1);
    std::cerr << "The end of the bot's output (2>FILE keeps all of it):\n";
  }
  std::cerr << Printable(text_) << (text_.ends_with('\n') ? "" : "\n");
}

void HeldBotOutput::Collect(const std::stop_token& stop) {
  std::string buffer(kPipeBytes, '\0');
  for (bool is_last = false; !is_last;) {
    is_last = stop.stop_requested();
    pollfd input = {pipe_, POLLIN, 0};
    if (poll(&input, 1, is_last ? 0 : 100) <= 0) continue;
    const ssize_t count = read(pipe_, buffer.data(), buffer.size());
    if (count > 0) text_.append(buffer, 0, count);
    if (text_.size() <= kBytesHeld) continue;
    text_.erase(0, text_.size() - kBytesHeld);
    is_cut_ = true;
  }
}

}  // namespace snakepit::cli::terminal

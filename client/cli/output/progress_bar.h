// A one-line progress bar on standard error.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_PROGRESS_BAR_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_PROGRESS_BAR_H_

#include <chrono>
#include <cstdint>
#include <string>

namespace snakepit::cli {

// Draws nothing unless standard error is a terminal. Erases itself at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Erase(); }

  // Redraws at most ten times a second.
  void Show(uint64_t done, uint64_t total);
  // Does the same for work that is not counted in games. `share` is 0 to 1.
  void ShowText(double share, const std::string& text);
  // Whether standard error is a terminal, on which it draws.
  bool is_enabled() const { return is_enabled_; }
  // Call before printing anything else to the terminal.
  void Erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_due() const;

  const std::string label_;
  const bool is_enabled_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
  bool is_drawn_ = false;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_PROGRESS_BAR_H_

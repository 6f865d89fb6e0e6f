#include "client/cli/output/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {
namespace {

constexpr int kBarWidth = 24;
constexpr char kEraseLine[] = "\r\x1b[K";

bool CanRedraw() {
  const char* const terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string(terminal) != "dumb");
}

size_t TerminalColumns() {
  winsize size = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0
             ? size.ws_col
             : 80;
}

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), is_enabled_(CanRedraw()) {}

bool ProgressBar::is_due() const {
  return is_enabled_ && (!is_drawn_ || Clock::now() >= next_draw_);
}

void ProgressBar::Show(uint64_t done, uint64_t total) {
  if (total == 0 || !is_due()) return;
  const double share =
      std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  std::string text = absl::StrCat(Grouped(done), "/", Grouped(total), " games");
  if (done > 0) {
    const double elapsed =
        std::chrono::duration<double>(Clock::now() - start_).count();
    const auto left = static_cast<int64_t>(elapsed / share - elapsed);
    absl::StrAppendFormat(&text, ", %d:%02d left", left / 60, left % 60);
  }
  ShowText(share, text);
}

void ProgressBar::ShowText(double share, const std::string& text) {
  if (!is_due()) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);
  const int full = static_cast<int>(std::clamp(share, 0.0, 1.0) * kBarWidth);
  const std::string line = absl::StrCat("[", std::string(full, '#'),
                                        std::string(kBarWidth - full, '.'),
                                        "] ", text, "  ", label_);
  // A line that wraps could not be erased.
  std::cerr << kEraseLine << Printable(line.substr(0, TerminalColumns() - 1))
            << std::flush;
  is_drawn_ = true;
}

void ProgressBar::Erase() {
  if (std::exchange(is_drawn_, false)) std::cerr << kEraseLine << std::flush;
}

}  // namespace snakepit::cli

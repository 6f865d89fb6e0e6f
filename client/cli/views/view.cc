#include "client/cli/views/view.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "client/cli/base/interrupt.h"
#include "client/cli/terminal/layout.h"
#include "client/cli/terminal/screen.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

constexpr std::chrono::milliseconds kFrameTime(15);
constexpr std::chrono::milliseconds kRefreshTime(100);

// Runs a view on a thread of its own, so that a slow bot or server never holds
// up quitting, resizing or Ctrl-Z. Thread-safe.
class ViewRunner {
 public:
  explicit ViewRunner(View& view)
      : view_(view),
        scene_(std::make_shared<const Scene>(view.Describe())),
        thread_([this](const std::stop_token& stop) { Run(stop); }) {}

  // The game stands still while it is not visible.
  void Send(const std::vector<Key>& keys, bool is_visible) {
    const std::lock_guard lock(mutex_);
    if (is_visible) keys_.insert(keys_.end(), keys.begin(), keys.end());
    if (is_visible_ && !is_visible) keys_.push_back(kOutOfSight);
    is_visible_ = is_visible;
    if (!keys_.empty()) has_keys_.notify_one();
  }

  // Returns the latest scene, or the error that closed the view.
  absl::StatusOr<std::shared_ptr<const Scene>> scene() const {
    const std::lock_guard lock(mutex_);
    return scene_;
  }

 private:
  void Run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (scene_.ok()) {
      Pace::Clock::time_point wake = Pace::Clock::now() + kRefreshTime;
      if (is_visible_ && view_.pace().is_running() && view_.CanAdvance())
        wake = std::min(wake, view_.pace().next_tick());
      has_keys_.wait_until(lock, stop, wake, [&] { return !keys_.empty(); });
      const std::vector<Key> keys = std::exchange(keys_, {});
      const bool is_visible = is_visible_;
      const uint64_t cells =
          (*scene_)->board.width() * (*scene_)->board.height();
      lock.unlock();
      // Keys that came before q still count.
      absl::Status status = PressAll(keys, stop);
      if (keys.empty() && stop.stop_requested()) return;
      if (status.ok() && is_visible) status = PlayTick(cells, stop);
      if (status.ok()) status = view_.Refresh();
      auto scene = std::make_shared<const Scene>(view_.Describe());
      lock.lock();
      scene_ = std::move(scene);
      if (!status.ok()) scene_ = status;
    }
  }

  absl::Status PressAll(const std::vector<Key>& keys,
                        const std::stop_token& stop) {
    absl::Status status;
    for (size_t i = 0; i < keys.size() && status.ok(); ++i) {
      if (keys[i] == '.') {
        view_.pace().set_state(Pace::State::kPaused);
        if (view_.CanAdvance()) status = view_.Advance(1, stop);
      } else if (!view_.pace().Press(keys[i])) {
        status = view_.Press(keys[i], stop);
      }
    }
    return status;
  }

  absl::Status PlayTick(uint64_t cells, const std::stop_token& stop) {
    const uint64_t steps =
        view_.CanAdvance() ? view_.pace().BeginTick(cells) : 0;
    if (steps == 0) return absl::OkStatus();
    const Pace::Clock::time_point start = Pace::Clock::now();
    absl::Status status = view_.Advance(steps, stop);
    view_.pace().EndTick(steps, Pace::Clock::now() - start);
    return status;
  }

  View& view_;
  mutable std::mutex mutex_;
  std::condition_variable_any has_keys_;
  std::vector<Key> keys_;
  bool is_visible_ = false;
  absl::StatusOr<std::shared_ptr<const Scene>> scene_;
  // Last, so that it ends first.
  std::jthread thread_;
};

}  // namespace

absl::Status Show(View& view) {
  const std::vector<std::string> seat_colors = view.Describe().seat_colors;
  // Before the screen, so that the terminal is restored before any wait for it.
  ViewRunner runner(view);
  ASSIGN_OR_RETURN(auto screen, Screen::Open(seat_colors));
  std::shared_ptr<const Scene> drawn;
  Extent drawn_extent;
  while (!InterruptToken().stop_requested()) {
    ASSIGN_OR_RETURN(auto scene, runner.scene());
    if (scene != drawn || screen->extent() != drawn_extent) {
      drawn = scene;
      drawn_extent = screen->extent();
      screen->Draw(LayOut(*scene, drawn_extent));
    }
    ASSIGN_OR_RETURN(auto keys, screen->ReadKeys(kFrameTime));
    const bool quits = std::erase(keys, 'q') > 0;
    runner.Send(keys, Fits(*scene, screen->extent()));
    if (quits) return absl::OkStatus();
    if (screen->TakeSuspendRequest()) {
      runner.Send({}, /*is_visible=*/false);
      screen->Suspend();
    }
  }
  return absl::CancelledError("stopped");
}

}  // namespace snakepit::cli::terminal

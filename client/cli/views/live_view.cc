// The view of `watch --session`: a game that someone else is playing.

#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

// The boards that wait to be shown hold at most this many cells in all: about
// 6,000 boards of 18x18, in some tens of megabytes.
constexpr size_t kBacklogCells = size_t{1} << 21;

class LiveView final : public View {
 public:
  LiveView(const client::Client& client, const std::string& id,
           v1::Session session, const Pace& pace)
      : View(pace),
        first_seen_(std::move(session)),
        shown_(first_seen_.rules(), first_seen_.state()),
        listener_([this, client, id](const std::stop_token& stop) {
          const absl::Status ending = client.WatchSession(
              id, [this](const client::Board& board) { Receive(board); }, stop);
          const std::lock_guard lock(mutex_);
          ending_ = ending;
        }) {}

  // While it runs, news may come at any time.
  bool CanAdvance() const override { return !shown_.is_over(); }

  absl::Status Advance(uint64_t steps,
                       const std::stop_token& /*stop*/) override {
    const bool catches_up = pace().is_turbo() && pace().is_running();
    const uint64_t target = shown_.step() + steps;
    const std::lock_guard lock(mutex_);
    while (!backlog_.empty() && (catches_up || shown_.step() < target)) {
      shown_ = std::move(backlog_.front());
      backlog_.pop_front();
    }
    return absl::OkStatus();
  }

  absl::Status Refresh() override {
    const std::lock_guard lock(mutex_);
    return absl::IsNotFound(ending_) ? absl::OkStatus() : ending_;
  }

  Scene Describe() const override {
    Scene scene = SceneOf("Live session", first_seen_, shown_, pace());
    if (!shown_.is_over()) scene.keys = PaceKeys(pace());
    const std::lock_guard lock(mutex_);
    const bool keeps_level = pace().is_turbo() && pace().is_running();
    if (!keeps_level && !backlog_.empty()) {
      scene.facts.push_back({"behind",
                             Grouped(backlog_.back().step() - shown_.step()),
                             Ink::kCaution});
    }
    if (shown_.is_over()) return scene;
    if (absl::IsNotFound(ending_) && backlog_.empty()) {
      scene.badge = "CLOSED";
      scene.message = "The session was deleted, or has expired.";
    } else if (keeps_level) {
      scene.badge = "LIVE";
      scene.badge_ink = Ink::kPlayer;
    }
    return scene;
  }

 private:
  void Receive(const client::Board& board) {
    const std::lock_guard lock(mutex_);
    backlog_.push_back(board);
    if (backlog_.size() * board.width() * board.height() > kBacklogCells)
      backlog_.pop_front();
  }

  const v1::Session first_seen_;
  client::Board shown_;
  mutable std::mutex mutex_;
  std::deque<client::Board> backlog_;
  absl::Status ending_;
  // Last, so that it ends first.
  std::jthread listener_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<View>> OpenLiveView(const client::Client& client,
                                                   const std::string& id,
                                                   const Pace& pace) {
  ASSIGN_OR_RETURN(auto session, client.GetSession(id));
  return std::make_unique<LiveView>(client, id, std::move(session), pace);
}

}  // namespace snakepit::cli::terminal

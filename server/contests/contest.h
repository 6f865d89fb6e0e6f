// The play of one contest, solo or ladder. It is plain single-threaded code:
// all methods run on Environment::queue, and only its book may be read
// elsewhere.

#ifndef SNAKEPIT_SERVER_CONTESTS_CONTEST_H_
#define SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

#include <functional>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "server/contests/environment.h"
#include "server/contests/scorebook.h"

namespace snakepit::contests {

// What the games of one connected entry, or of the server's own, may use.
struct Resources {
  WorkerPool::Share& pool;
  Lease memory;
  // Says that there is news for the client. It is called from any thread, and
  // must not call the contest.
  std::function<void()> wake = [] {};
};

class Contest {
 public:
  virtual ~Contest() = default;

  // Thread-safe.
  Scorebook& book() const { return *book_; }

  // Settles the open games and closes the book, whose standings then never
  // change.
  absl::Status Close() {
    return book_->Close([this] { EndPlay(absl::OkStatus()); });
  }
  // Ends all play for good, with an error. Open games do not count.
  void Halt(const absl::Status& reason) {
    halt_reason_.Update(reason);
    EndPlay(reason);
  }

  // Acts on the time that has passed. Returns whether any player is being
  // timed.
  bool Tick() {
    if (!halt_reason_.ok()) return false;
    // After a failure, which the database logs, the next tick tries again.
    if (!book_->CheckOpen().ok()) Close().IgnoreError();
    return PlayOn();
  }

 protected:
  Contest(std::unique_ptr<Scorebook> book, const Environment& environment)
      : book_(std::move(book)), environment_(environment) {}

  const Environment& environment() const { return environment_; }
  absl::Status CheckTakesEntries() const {
    return halt_reason_.ok() ? book_->CheckOpen() : halt_reason_;
  }

 private:
  // Ends every entry's call with `reason`, which is OK if the contest closes.
  virtual void EndPlay(const absl::Status& reason) = 0;
  virtual bool PlayOn() = 0;

  const std::unique_ptr<Scorebook> book_;
  const Environment& environment_;
  absl::Status halt_reason_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

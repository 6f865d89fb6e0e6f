// What a solo contest and a ladder have in common: books, and the moments at
// which the server turns to them.

#ifndef SNAKEPIT_SERVER_CONTESTS_CONTEST_H_
#define SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "server/contests/scorebook.h"
#include "server/runtime/quota.h"
#include "server/runtime/worker_pool.h"

namespace snakepit::contests {

// What the games of one connected entry, or of the server's own, may use.
struct Resources {
  WorkerPool::Share& pool;
  Lease memory;
  // Says that there is news for the client. It is called from any thread, and
  // under locks, so it must not call the contest.
  std::function<void()> wake = [] {};
};

// Thread-safe.
class Contest {
 public:
  virtual ~Contest() = default;

  Scorebook& book() const { return *book_; }
  // Returns NOT_FOUND once it has been deleted.
  absl::Status CheckExists() const {
    return is_deleted_ ? absl::NotFoundError("the contest has been deleted")
                       : absl::OkStatus();
  }
  void NoteDeleted() { is_deleted_ = true; }

  // Closes the books, and lets the entries go. It waits for the disk.
  virtual absl::Status Close() = 0;
  // Ends all play for good, with `reason`. Open games do not count.
  virtual void Halt(const absl::Status& reason) = 0;

  // Does what is quick and must be on time. Returns whether it should be called
  // again within milliseconds.
  virtual bool Tick(Clock::time_point /*now*/) { return false; }
  // Does what is slow and can wait. Only one thread calls it.
  virtual void KeepHouse() {}

 protected:
  explicit Contest(std::shared_ptr<Scorebook> book) : book_(std::move(book)) {}

  const std::shared_ptr<Scorebook>& shared_book() const { return book_; }

 private:
  const std::shared_ptr<Scorebook> book_;
  std::atomic<bool> is_deleted_ = false;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

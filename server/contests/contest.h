// The play of one contest, solo or ladder. It is plain single-threaded code:
// all methods run on Environment::queue, and only its book may be read
// elsewhere.

#ifndef SNAKEPIT_SERVER_CONTESTS_CONTEST_H_
#define SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "server/base/status_macros.h"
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

  // Settles the open games and closes the book, whose standings then change
  // only by corrections. With no `organizer`, its time is up.
  absl::Status Close(const std::optional<std::string>& organizer) {
    return book_->Close(organizer, [this] { EndPlay(absl::OkStatus()); });
  }
  // As in Scorebook. Play then goes on as the corrected book says.
  absl::StatusOr<Act> Correct(const std::string& organizer,
                              const Correction& correction) {
    RETURN_IF_ERROR(CatchUp());
    const bool was_closed = book_->overview().is_closed;
    ASSIGN_OR_RETURN(Act act, book_->Correct(organizer, correction));
    // The correction stands. Own bots that cannot be entered now are at the
    // next start.
    if (was_closed && !book_->overview().is_closed) Prepare().IgnoreError();
    DismissUnwelcome();
    return act;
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
    if (!book_->CheckOpen().ok()) Close(std::nullopt).IgnoreError();
    return PlayOn();
  }

 protected:
  Contest(std::unique_ptr<Scorebook> book, const Environment& environment)
      : book_(std::move(book)), environment_(environment) {}

  const Environment& environment() const { return environment_; }
  absl::Status CheckTakesEntries() const {
    return halt_reason_.ok() && !book_->RunningFinal() ? book_->CheckOpen()
                                                       : halt_reason_;
  }
  // Lets an organizer's act find what the next tick would. Returns why play was
  // halted.
  absl::Status CatchUp() {
    Tick();
    return halt_reason_;
  }

 private:
  // Gets ready for play under the present terms, and enters the server's own
  // bots unless they have been.
  virtual absl::Status Prepare() = 0;
  // Ends the calls of the entries that may no longer play.
  virtual void DismissUnwelcome() = 0;
  // Ends every entry's call with `reason`, which is OK if the contest closes.
  virtual void EndPlay(const absl::Status& reason) = 0;
  virtual bool PlayOn() = 0;

  const std::unique_ptr<Scorebook> book_;
  const Environment& environment_;
  absl::Status halt_reason_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CONTEST_H_

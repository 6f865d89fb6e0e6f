// All contests of a server, their database, and their threads. One serial queue
// makes every change, apart from the workers, so that no bot's thinking holds
// up a turn. They share it since they share the database's one writer.

#ifndef SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_
#define SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/base/mutex.h"
#include "server/contests/contest.h"

namespace snakepit::contests {

// A server that has never had a contest has no file for them, and no clock.
// Thread-safe.
class Contests {
 public:
  // Fills in a record's settings and terms from Terms::encoded.
  using Decoder = absl::Status (*)(ContestRecord&);

  // With no `folder`, contests end with the server. Every argument must
  // outlive this object.
  Contests(const Limits& limits, Quota& memory, const DataFolder* folder)
      : limits_(limits), memory_(memory), folder_(folder) {}

  // Reads the stored contests. The server's own bots will think on `workers`.
  absl::Status Start(WorkerPool::Share& workers, Decoder decode);
  // Ends all play with UNAVAILABLE. Open games do not count.
  void BeginDraining();
  // Drains, and stops the clock. Call it before the workers are destroyed.
  void Stop();

  // Only tasks of this queue may call a Contest's methods.
  WorkerPool::Share& queue() { return queue_; }

  // These wait for the queue, so its own tasks must not call them.

  // Reads only the record's settings and terms.
  absl::StatusOr<std::shared_ptr<Contest>> Create(ContestRecord record);
  absl::Status Close(Contest& contest, const std::string& organizer);
  // `word` is called on the queue, so that the terms that it gets stay current.
  absl::StatusOr<Act> Correct(
      Contest& contest, const std::string& organizer,
      absl::FunctionRef<absl::StatusOr<Correction>(const Terms&)> word);
  absl::Status StartFinal(Contest& contest, const std::string& organizer,
                          const FinalPlan& plan);
  absl::Status Delete(Contest& contest);

  // Returns the contest with that link or name, or NOT_FOUND. A name counts
  // only if the contest is public or the caller `sees_all`.
  absl::StatusOr<std::shared_ptr<Contest>> Find(absl::string_view link_or_name,
                                                bool sees_all) const;
  // Returns the newest first.
  std::vector<std::shared_ptr<Contest>> List() const;

  // Calls `wake` once, in about a tenth of a second, with no lock held. Viewers
  // poll this way, so that players never pay for waking them.
  void WakeSoon(std::function<void()> wake);

  uint64_t failed_changes() const;

 private:
  // These run on the queue.
  absl::Status OpenDatabase();
  absl::Status Restore(Decoder decode);
  absl::StatusOr<std::shared_ptr<Contest>> Add(ContestRecord record);
  // Returns ALREADY_EXISTS if a contest other than `own` has that name.
  absl::Status CheckNameIsFree(const std::string& name,
                               const Contest* own) const;
  absl::StatusOr<std::shared_ptr<Contest>> Host(ContestRecord record);
  bool Tick(TurnClock::Duration elapsed);

  // Each of these is a thread. The second only reads the contests.
  void RunClock(const std::stop_token& stop);
  void ServeViewers(const std::stop_token& stop);

  const Limits& limits_;
  Quota& memory_;
  const DataFolder* const folder_;
  WorkerPool::Share* workers_ = nullptr;
  // The queue sets these two once, before there is a contest.
  std::unique_ptr<ContestDatabase> database_;
  std::optional<Environment> environment_;
  bool is_draining_ = false;  // Only the queue touches it.

  mutable Mutex mutex_;
  bool has_database_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::shared_ptr<Contest>> contests_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::function<void()>> viewers_ ABSL_GUARDED_BY(mutex_);

  // Its calls take turns, so the clock ticks only once all that had an answer
  // waiting have been heard.
  WorkerPool thread_{1};
  WorkerPool::Share& queue_ = thread_.AddShare();
  std::jthread clock_thread_;
  std::jthread viewer_thread_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_

// All contests of a server, their database, and the two threads that attend to
// them: one keeps the ladders' time, and the other does what is slow.

#ifndef SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_
#define SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/contests/contest.h"
#include "server/contests/contest_database.h"

namespace snakepit::contests {

// A server that has never had a contest has no such file or thread.
// Thread-safe.
class Contests {
 public:
  // Makes Settings out of Settings::encoded.
  using Decoder = absl::StatusOr<Settings> (*)(const std::string&);

  // With no `folder`, contests end with the server. Every argument must
  // outlive this object.
  Contests(const Limits& limits, Quota& memory, const DataFolder* folder);

  // Reads the stored contests. The server's own bots will think on `pool`.
  absl::Status Start(WorkerPool::Share& pool, Decoder decode);
  // Ends all play with UNAVAILABLE. Open games do not count.
  void BeginDraining();
  // Drains, and ends the threads. Call it before the pool is destroyed.
  void Stop();

  // These two wait for the disk.
  absl::StatusOr<std::shared_ptr<Contest>> Create(Settings settings);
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
  // These two require `change_mutex_`.
  absl::Status OpenDatabase();
  absl::StatusOr<std::shared_ptr<Contest>> Host(ContestRecord record);

  void KeepTime(const std::stop_token& stop);
  void KeepHouse(const std::stop_token& stop);
  void WakeViewers();

  const Limits& limits_;
  Quota& memory_;
  const DataFolder* const folder_;
  WorkerPool::Share* pool_ = nullptr;

  // Held while a contest is created or deleted, and taken before `mutex_`.
  std::mutex change_mutex_;
  bool is_draining_ = false;

  mutable std::mutex mutex_;
  std::unique_ptr<ContestDatabase> database_;  // Set at most once.
  std::vector<std::shared_ptr<Contest>> contests_;
  std::vector<std::function<void()>> viewers_;

  std::jthread timekeeper_;
  std::jthread housekeeper_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CONTESTS_H_

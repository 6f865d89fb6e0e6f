// All the sessions of one server: it finds them by id, counts them against
// their owners' quotas, and removes those that nobody uses.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/runtime/quota.h"
#include "server/sessions/session.h"
#include "server/sessions/session_database.h"

namespace snakepit {

// A session's id works only for its owner; anyone else gets NOT_FOUND. Only
// adding and removing wait for the database. Thread-safe.
class SessionStore {
 public:
  using Clock = std::chrono::steady_clock;

  struct Options {
    // How long a session may go unused before RemoveIdle removes it.
    Clock::duration idle_timeout;
    // If set, it keeps every session, and must outlive them all.
    SessionDatabase* database = nullptr;
    std::function<Clock::time_point()> now = Clock::now;
  };

  explicit SessionStore(Options options) : options_(std::move(options)) {}

  bool is_durable() const { return options_.database != nullptr; }
  // Null unless it is durable.
  SessionDatabase* database() const { return options_.database; }

  // Stores and returns `session`, or returns the one that an earlier try of the
  // same request stored. `rules` is as in SessionRecord. ALREADY_EXISTS if the
  // request's id was used with other content; RESOURCE_EXHAUSTED if `quota` is
  // full. For a session with many moves use SessionUpload, which sets
  // `steps_stored`.
  absl::StatusOr<std::shared_ptr<Session>> Add(std::shared_ptr<Session> session,
                                               const RequestKey& key,
                                               std::string rules, Quota& quota,
                                               uint64_t steps_stored = 0);

  // Adds a session that the database has already, even if `quota` is full.
  void AddRestored(std::shared_ptr<Session> session, const RequestKey& key,
                   Quota& quota);
  // Notes a stored session that cannot be read. Calls on it fail with `why`.
  void AddUnreadable(const SessionRecord& record, absl::Status why);

  // Returns the owner's session, and starts its idle time anew. NOT_FOUND if
  // there is none, and PERMISSION_DENIED if `id` is a watch id.
  absl::StatusOr<std::shared_ptr<Session>> Find(const std::string& owner,
                                                const std::string& id);
  // As Find, but also takes anyone's watch id, which leaves the idle time
  // alone.
  absl::StatusOr<std::shared_ptr<Session>> FindToRead(const std::string& owner,
                                                      const std::string& id);

  // Returns up to `count` of the owner's sessions with ids after `after_id`, in
  // order.
  std::vector<std::shared_ptr<Session>> List(const std::string& owner,
                                             const std::string& after_id,
                                             size_t count) const;

  // Deletes and closes a session. Fails as Find does, or if the database does.
  absl::Status Remove(const std::string& owner, const std::string& id);
  // Frees the room of a removed session's moves, which RemoveIdle would
  // otherwise do later. Returns false if it has paused.
  bool FinishRemoving(const std::string& id, ShouldPause should_pause);

  // Removes the sessions that have been idle too long, and goes on with
  // unfinished removals for a moment. Call it regularly.
  void RemoveIdle();

  // Calls the watchers of every session, so that they can notice a shutdown.
  void WakeWatchers();

 private:
  // An owner, and one of its ids.
  using Key = std::pair<std::string, std::string>;
  struct Entry {
    std::shared_ptr<Session> session;
    RequestKey key;
    Lease quota_slot;
    Clock::time_point last_used;
  };
  using Entries = std::map<Key, Entry>;

  void Insert(std::shared_ptr<Session> session, const RequestKey& key,
              Lease quota_slot) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::StatusOr<Entries::iterator> FindEntry(const Key& key)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The caller closes the session once it has let go of the lock.
  std::shared_ptr<Session> Extract(Entries::iterator entry)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const Options options_;
  // Adding and removing hold this while they wait for the database, so that
  // lookups, which need only `mutex_`, go on.
  Mutex change_mutex_ ABSL_ACQUIRED_BEFORE(mutex_);
  mutable Mutex mutex_;
  Entries entries_ ABSL_GUARDED_BY(mutex_);
  std::map<Key, std::string> session_of_request_ ABSL_GUARDED_BY(mutex_);
  std::unordered_map<std::string, std::shared_ptr<Session>> by_watch_id_
      ABSL_GUARDED_BY(mutex_);
  std::map<Key, absl::Status> unreadable_ ABSL_GUARDED_BY(mutex_);
  Notifier notifier_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_

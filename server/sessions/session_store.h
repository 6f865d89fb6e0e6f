// The sessions of one server.

#ifndef SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_
#define SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/runtime/quota.h"
#include "server/sessions/session.h"
#include "server/sessions/session_database.h"

namespace snakepit {

// To anyone but its owner, a session's id names nothing. Only Add and the
// removals wait for the database. Thread-safe.
class SessionStore {
 public:
  using Clock = std::chrono::steady_clock;

  struct Options {
    Clock::duration idle_timeout;
    // If set, it keeps every session, and must outlive them all.
    SessionDatabase* database = nullptr;
    std::function<Clock::time_point()> now = Clock::now;
  };

  explicit SessionStore(Options options) : options_(std::move(options)) {}

  bool is_durable() const { return options_.database != nullptr; }

  // Stores and returns `session`, or returns the one that an earlier try of the
  // same request stored. `rules` is as in SessionRecord.
  absl::StatusOr<std::shared_ptr<Session>> Add(std::shared_ptr<Session> session,
                                               const RequestKey& key,
                                               std::string rules, Quota& quota);

  // Takes in a session from the database, whatever the quota.
  void AddStored(std::shared_ptr<Session> session, const RequestKey& key,
                 Quota& quota);
  // Makes every call on one that cannot be read fail with `why`.
  void AddUnreadable(const SessionRecord& record, absl::Status why);

  // Counts as use, and so puts off expiry.
  absl::StatusOr<std::shared_ptr<Session>> Find(const std::string& owner,
                                                const std::string& id);
  // The same, but also takes anyone's watch id, which does not count as use.
  absl::StatusOr<std::shared_ptr<Session>> FindToRead(const std::string& owner,
                                                      const std::string& id);

  // Up to `count` of the owner's sessions with ids after `after_id`, in order.
  std::vector<std::shared_ptr<Session>> List(const std::string& owner,
                                             const std::string& after_id,
                                             size_t count) const;

  absl::Status Remove(const std::string& owner, const std::string& id);

  // The server calls this every so often.
  void RemoveIdle();

  void WakeWatchers();

 private:
  // An owner, and one of its ids.
  using Key = std::pair<std::string, std::string>;
  struct Entry {
    std::shared_ptr<Session> session;
    RequestKey key;
    Lease place;
    Clock::time_point last_used;
  };
  using Entries = std::map<Key, Entry>;

  // These require `mutex_`.
  void Insert(std::shared_ptr<Session> session, const RequestKey& key,
              Lease place);
  absl::StatusOr<Entries::iterator> FindEntry(const Key& key);
  // The caller closes the session once it has let go of the lock.
  std::shared_ptr<Session> Extract(Entries::iterator entry);

  const Options options_;
  // Held while waiting for the database, which `mutex_` never is. Taken first.
  std::mutex change_mutex_;
  mutable std::mutex mutex_;
  Entries entries_;
  std::map<Key, std::string> session_of_request_;
  std::unordered_map<std::string, std::shared_ptr<Session>> by_watch_id_;
  std::map<Key, absl::Status> unreadable_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SESSIONS_SESSION_STORE_H_

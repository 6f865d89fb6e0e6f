#include "server/sessions/session_store.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {

absl::StatusOr<std::shared_ptr<Session>> SessionStore::Add(
    std::shared_ptr<Session> session, const RequestKey& key, std::string rules,
    Quota& quota, uint64_t steps_stored) {
  const MutexLock change_lock(change_mutex_);
  MutexLock lock(mutex_);
  if (const auto earlier = session_of_request_.find({key.owner, key.id});
      earlier != session_of_request_.end()) {
    Entry& entry = entries_.at({key.owner, earlier->second});
    if (entry.key.content_hash != key.content_hash) {
      return absl::AlreadyExistsError(absl::StrCat(
          "request_id ", Quote(key.id), " was used for a different request"));
    }
    entry.last_used = options_.now();
    return entry.session;
  }
  lock.unlock();
  Lease quota_slot(quota);
  RETURN_IF_ERROR(quota_slot.Resize(1));
  if (is_durable()) {
    const Outcome outcome = session->game()->score().outcome;
    RETURN_IF_ERROR(options_.database->Insert(
        {session->identity(), key, std::move(rules)}, session->unlocked_moves(),
        IsForfeit(outcome) ? std::optional(outcome) : std::nullopt,
        steps_stored));
  }
  lock.lock();
  Insert(session, key, std::move(quota_slot));
  return session;
}

void SessionStore::AddRestored(std::shared_ptr<Session> session,
                               const RequestKey& key, Quota& quota) {
  Lease quota_slot(quota);
  quota_slot.Force(1);
  const MutexLock lock(mutex_);
  Insert(std::move(session), key, std::move(quota_slot));
}

void SessionStore::AddUnreadable(const SessionRecord& record,
                                 absl::Status why) {
  const MutexLock lock(mutex_);
  unreadable_[{record.key.owner, record.identity.id}] = std::move(why);
}

void SessionStore::Insert(std::shared_ptr<Session> session,
                          const RequestKey& key, Lease quota_slot) {
  session->Attach(options_.database, notifier_);
  if (!key.id.empty()) session_of_request_[{key.owner, key.id}] = session->id();
  by_watch_id_[session->identity().watch_id] = session;
  Entry& entry = entries_[{key.owner, session->id()}];
  entry = {std::move(session), key, std::move(quota_slot), options_.now()};
}

absl::StatusOr<SessionStore::Entries::iterator> SessionStore::FindEntry(
    const Key& key) {
  if (const auto entry = entries_.find(key); entry != entries_.end())
    return entry;
  const std::string& id = key.second;
  if (id.empty()) return absl::InvalidArgumentError("session_id is required");
  if (by_watch_id_.contains(id)) {
    return absl::PermissionDeniedError(
        "session_id is a watch id, which can only read the session");
  }
  if (const auto broken = unreadable_.find(key); broken != unreadable_.end())
    return broken->second;
  return absl::NotFoundError(
      absl::StrCat("there is no session ", Quote(id),
                   "; it may have been deleted or have expired"));
}

absl::StatusOr<std::shared_ptr<Session>> SessionStore::Find(
    const std::string& owner, const std::string& id) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const auto entry, FindEntry({owner, id}));
  entry->second.last_used = options_.now();
  return entry->second.session;
}

absl::StatusOr<std::shared_ptr<Session>> SessionStore::FindToRead(
    const std::string& owner, const std::string& id) {
  {
    const MutexLock lock(mutex_);
    const auto watched = by_watch_id_.find(id);
    if (watched != by_watch_id_.end()) return watched->second;
  }
  return Find(owner, id);
}

std::vector<std::shared_ptr<Session>> SessionStore::List(
    const std::string& owner, const std::string& after_id, size_t count) const {
  const MutexLock lock(mutex_);
  std::vector<std::shared_ptr<Session>> page;
  for (auto entry = entries_.upper_bound({owner, after_id});
       entry != entries_.end() && entry->first.first == owner &&
       page.size() < count;
       ++entry) {
    page.push_back(entry->second.session);
  }
  return page;
}

absl::Status SessionStore::Remove(const std::string& owner,
                                  const std::string& id) {
  const MutexLock change_lock(change_mutex_);
  MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const auto entry, FindEntry({owner, id}));
  lock.unlock();
  if (is_durable()) {
    RETURN_IF_ERROR(options_.database->Delete(id));
  }
  lock.lock();
  const std::shared_ptr<Session> session = Extract(entry);
  lock.unlock();
  session->Close();
  return absl::OkStatus();
}

bool SessionStore::FinishRemoving(const std::string& id,
                                  ShouldPause should_pause) {
  return !is_durable() || options_.database->FinishDeleting(id, should_pause);
}

void SessionStore::RemoveIdle() {
  std::vector<std::shared_ptr<Session>> expired;
  {
    const MutexLock change_lock(change_mutex_);
    const MutexLock lock(mutex_);
    const Clock::time_point now = options_.now();
    for (auto next = entries_.begin(); next != entries_.end();) {
      const auto entry = next++;
      if (entry->second.session->is_being_moved())
        entry->second.last_used = now;
      if (now - entry->second.last_used >= options_.idle_timeout)
        expired.push_back(Extract(entry));
    }
  }
  for (const auto& session : expired) {
    session->Close();
    if (!is_durable()) continue;
    options_.database->MakeWayForOthers();
    if (!options_.database->Delete(session->id()).ok())
      options_.database->DeleteLater(session->id());
  }
  if (!is_durable()) return;
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(500);
  options_.database->FinishDeleting([&] { return Clock::now() >= end; });
}

void SessionStore::WakeWatchers() {
  MutexLock lock(mutex_);
  const auto sessions = by_watch_id_;
  lock.unlock();
  for (const auto& [watch_id, session] : sessions) session->NotifyWatchers();
}

std::shared_ptr<Session> SessionStore::Extract(Entries::iterator entry) {
  session_of_request_.erase({entry->second.key.owner, entry->second.key.id});
  by_watch_id_.erase(entry->second.session->identity().watch_id);
  return entries_.extract(entry).mapped().session;
}

}  // namespace snakepit

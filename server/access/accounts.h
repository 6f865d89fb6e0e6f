// Who may call, and how much of the server each holds.

#ifndef SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_
#define SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/token_file.h"
#include "server/base/mutex.h"
#include "server/runtime/limits.h"
#include "server/runtime/quota.h"

namespace snakepit {

// A quota for each thing that clients can hold. Thread-safe.
struct Quotas {
  // Makes the quotas of the whole server or, if `whole` is given, one token's
  // share of those.
  explicit Quotas(const Limits& limits, Quotas* whole = nullptr);

  Quota sessions;
  Quota calls;  // Unary ones.
  Quota streams;
  Quota trainings;
  Quota memory;  // In bytes.
};

// Who made a call.
struct Caller {
  // As in TokenEntry. All three are empty on a server without tokens.
  std::string owner = {};
  std::string label = {};
  std::string digest = {};
  // Whether it may hold contests, and take backups.
  bool is_organizer = false;
};

// The tokens that the server accepts, and their owners' quotas. Thread-safe.
class Accounts {
 public:
  // `organizers` are the names of --organizers. Without tokens everyone
  // organizes if that is "anyone", or if it is empty and the server `is_local`.
  Accounts(const Limits& limits, std::vector<std::string> organizers,
           bool is_local);

  // Accepts only these tokens from now on.
  void SetTokens(const std::vector<TokenEntry>& entries);
  // Returns INVALID_ARGUMENT if an organizer has no token.
  absl::Status CheckOrganizers() const;
  // Returns whether the caller's token still stands for the same user.
  bool StillAccepts(const Caller& caller) const;

  // Returns the names of the tokens, but for those of organizers.
  std::set<std::string> Roster() const;

  // Returns the caller, given the value of the authorization header, or else
  // UNAUTHENTICATED. Until SetTokens is called, everyone is accepted.
  absl::StatusOr<Caller> Authenticate(absl::string_view authorization) const;

  // Returns the owner's quotas, which live as long as this object, even if the
  // token is withdrawn.
  Quotas& QuotasOf(const std::string& owner);
  // Returns the quotas of the whole server.
  const Quotas& whole() const { return whole_; }

 private:
  const Limits& limits_;
  const std::vector<std::string> organizers_;
  const bool anyone_organizes_;
  Quotas whole_;
  mutable Mutex mutex_;
  // Empty on a server without tokens.
  std::unordered_map<std::string, Caller> by_digest_ ABSL_GUARDED_BY(mutex_);
  std::map<std::string, Quotas> shares_ ABSL_GUARDED_BY(mutex_);
};

// Returns an empty lease of memory, for one call or session.
Lease LeaseMemory(Quotas& quotas, const Limits& limits);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_

// Who may call, and how much of the server each holds.

#ifndef SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_
#define SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/token_file.h"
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
  // As in TokenEntry. Both are empty on a server without tokens.
  std::string owner;
  std::string label;
};

// The tokens that the server accepts, and their owners' quotas. Thread-safe.
class Accounts {
 public:
  explicit Accounts(const Limits& limits) : limits_(limits), whole_(limits) {}

  // Accepts only these tokens from now on. Calls that are open go on.
  void SetTokens(const std::vector<TokenEntry>& entries);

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
  Quotas whole_;
  mutable std::mutex mutex_;
  std::optional<std::unordered_map<std::string, Caller>> by_digest_;
  std::map<std::string, Quotas> shares_;
};

// Returns an empty lease of memory, for one call or session.
Lease LeaseMemory(Quotas& quotas, const Limits& limits);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_

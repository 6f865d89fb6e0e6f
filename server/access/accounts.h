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

// Thread-safe.
struct Quotas {
  // The server's own, or else one token's share of `whole`.
  explicit Quotas(const Limits& limits, Quotas* whole = nullptr);

  Quota sessions;
  Quota calls;  // Unary ones.
  Quota streams;
  Quota trainings;
  Quota memory;  // In bytes.
};

struct Caller {
  // As in TokenEntry. Both are empty on a server without tokens.
  std::string owner;
  std::string label;
};

// Thread-safe.
class Accounts {
 public:
  explicit Accounts(const Limits& limits) : limits_(limits), whole_(limits) {}

  // From now on only these tokens pass. Calls that are open go on.
  void SetTokens(const std::vector<TokenEntry>& entries);

  // `authorization` is the header's value. Anyone passes until SetTokens.
  absl::StatusOr<Caller> Authenticate(absl::string_view authorization) const;

  // They live as long as this, also if the owner's token is withdrawn.
  Quotas& QuotasOf(const std::string& owner);
  const Quotas& whole() const { return whole_; }

 private:
  const Limits& limits_;
  Quotas whole_;
  mutable std::mutex mutex_;
  std::optional<std::unordered_map<std::string, Caller>> by_digest_;
  std::map<std::string, Quotas> shares_;
};

// An empty lease of memory, for one call or session.
Lease LeaseMemory(Quotas& quotas, const Limits& limits);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_ACCOUNTS_H_

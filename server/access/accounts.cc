#include "server/access/accounts.h"

#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/sha256.h"

namespace snakepit {
namespace {

Quota MakeQuota(Limit limit, const Limits& limits, Quotas* whole,
                Quota Quotas::* member) {
  if (whole == nullptr) return Quota(limit);
  limit.amount = (limit.amount * limits.token_share_percent + 99) / 100;
  limit.flag = "for one token: --token-share-percent";
  return Quota(limit, &(whole->*member));
}

bool IsAnyone(const std::string& name) {
  return absl::EqualsIgnoreCase(name, "anyone");
}

}  // namespace

Quotas::Quotas(const Limits& limits, Quotas* whole)
    : sessions(MakeQuota({limits.max_sessions, "sessions", "--max-sessions"},
                         limits, whole, &Quotas::sessions)),
      calls(MakeQuota({limits.max_calls, "calls at once", "--max-calls"},
                      limits, whole, &Quotas::calls)),
      streams(MakeQuota({limits.max_streams, "streams", "--max-streams"},
                        limits, whole, &Quotas::streams)),
      trainings(MakeQuota(
          {limits.max_trainings, "trainings at once", "--max-trainings"},
          limits, whole, &Quotas::trainings)),
      memory(MakeQuota({limits.max_memory_mib, "MiB for sessions and calls",
                        "--max-memory-mib", kMebibyte},
                       limits, whole, &Quotas::memory)) {}

Accounts::Accounts(const Limits& limits, std::vector<std::string> organizers,
                   bool is_local)
    : limits_(limits),
      organizers_(std::move(organizers)),
      anyone_organizes_(organizers_.empty() ? is_local
                                            : IsAnyone(organizers_.front())),
      whole_(limits) {}

void Accounts::SetTokens(const std::vector<TokenEntry>& entries) {
  std::set<std::string> organizing;
  for (const std::string& name : organizers_)
    organizing.insert(OwnerNamed(name));
  std::unordered_map<std::string, Caller> by_digest;
  for (const auto& [digest, owner, label] : entries)
    by_digest[digest] = {owner, label, digest, organizing.contains(owner)};
  const MutexLock lock(mutex_);
  by_digest_ = std::move(by_digest);
}

absl::Status Accounts::CheckOrganizers() const {
  const MutexLock lock(mutex_);
  std::set<std::string> owners;
  for (const auto& [digest, caller] : by_digest_) owners.insert(caller.owner);
  for (const std::string& name : organizers_) {
    if (owners.empty() ? IsAnyone(name) : owners.contains(OwnerNamed(name)))
      continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "--organizers names ", Quote(name), ", who has no token. ",
        owners.empty() ? "Give --tokens, or else --organizers anyone"
                       : "Add the line NAME TOKEN to the file of --tokens"));
  }
  return absl::OkStatus();
}

bool Accounts::StillAccepts(const Caller& caller) const {
  const MutexLock lock(mutex_);
  const auto found = by_digest_.find(caller.digest);
  return found != by_digest_.end() && found->second.owner == caller.owner;
}

std::set<std::string> Accounts::Roster() const {
  std::set<std::string> names;
  const MutexLock lock(mutex_);
  for (const auto& [digest, caller] : by_digest_) {
    if (!caller.is_organizer && caller.owner == OwnerNamed(caller.label))
      names.insert(caller.label);
  }
  return names;
}

absl::StatusOr<Caller> Accounts::Authenticate(
    absl::string_view authorization) const {
  constexpr absl::string_view kScheme = "Bearer ";
  // Only digests are compared, so the time taken says nothing about a token.
  const std::string digest = absl::StartsWithIgnoreCase(authorization, kScheme)
                                 ? Sha256Hex(absl::StripAsciiWhitespace(
                                       authorization.substr(kScheme.size())))
                                 : "";
  const MutexLock lock(mutex_);
  if (by_digest_.empty()) return Caller{.is_organizer = anyone_organizes_};
  if (digest.empty()) {
    return absl::UnauthenticatedError(
        "this server needs a token: give --token-file, set SNAKEPIT_TOKEN, or "
        "send the header \"authorization: Bearer TOKEN\"");
  }
  const auto found = by_digest_.find(digest);
  if (found == by_digest_.end())
    return absl::UnauthenticatedError("this server does not know that token");
  return found->second;
}

Quotas& Accounts::QuotasOf(const std::string& owner) {
  if (owner.empty()) return whole_;
  const MutexLock lock(mutex_);
  return shares_.try_emplace(owner, limits_, &whole_).first->second;
}

Lease LeaseMemory(Quotas& quotas, const Limits& limits) {
  return Lease(quotas.memory, Limit{limits.max_request_memory_mib,
                                    "MiB for one call or session",
                                    "--max-request-memory-mib", kMebibyte});
}

}  // namespace snakepit

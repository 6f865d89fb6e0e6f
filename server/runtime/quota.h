// Counts what clients hold, and refuses what is over a limit.

#ifndef SNAKEPIT_SERVER_RUNTIME_QUOTA_H_
#define SNAKEPIT_SERVER_RUNTIME_QUOTA_H_

#include <atomic>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"

namespace snakepit {

// An amount, and the words of its refusal.
struct Limit {
  uint64_t amount;
  const char* what;
  const char* flag;
  // How much of what is counted makes one of `amount`.
  uint64_t unit = 1;

  absl::Status Check(uint64_t wanted) const;
};

// Thread-safe.
class Quota {
 public:
  // What is taken from this is also taken from `whole`, which must outlive it.
  explicit Quota(Limit limit, Quota* whole = nullptr)
      : limit_(limit), whole_(whole) {}

  const Limit& limit() const { return limit_; }
  uint64_t used() const { return used_; }

 private:
  friend class Lease;

  absl::Status Take(uint64_t amount);
  void Add(uint64_t amount);

  const Limit limit_;
  Quota* const whole_;
  std::atomic<uint64_t> used_ = 0;
};

// A part of a quota, given back on destruction. Not thread-safe.
class Lease {
 public:
  // Of nothing, so it never refuses.
  Lease() = default;
  // Empty at first. `most` bounds this lease alone.
  explicit Lease(Quota& quota, std::optional<Limit> most = {})
      : quota_(&quota), most_(most) {}
  Lease(Lease&& other) noexcept;
  Lease& operator=(Lease&& other) noexcept;
  ~Lease() { Force(0); }

  // RESOURCE_EXHAUSTED leaves it as it was. Shrinking always succeeds.
  absl::Status Resize(uint64_t amount);
  // For what is held already, and so cannot be refused.
  void Force(uint64_t amount);

 private:
  Quota* quota_ = nullptr;
  std::optional<Limit> most_;
  uint64_t amount_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_QUOTA_H_

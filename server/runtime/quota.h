// Counts what clients hold, and refuses what is over a limit.
//
//   Quota streams({100, "open streams", "--max-streams"});
//   Lease lease(streams);
//   RETURN_IF_ERROR(lease.Resize(1));  // Held until `lease` is destroyed.

#ifndef SNAKEPIT_SERVER_RUNTIME_QUOTA_H_
#define SNAKEPIT_SERVER_RUNTIME_QUOTA_H_

#include <atomic>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"

namespace snakepit {

// The most that is allowed of something, and the words for an error about it.
struct Limit {
  uint64_t amount;
  const char* what;  // Such as "games in a run".
  const char* flag;  // The server flag that sets `amount`.
  // The size of one of `amount`, such as 2^20 if it is in MiB and bytes are
  // counted.
  uint64_t unit = 1;

  // Returns RESOURCE_EXHAUSTED if `wanted` is more than amount * unit.
  absl::Status Check(uint64_t wanted) const;
};

// A limited supply that leases draw on. Thread-safe.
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
  // Makes a lease that draws on no quota, and so can grow to any size.
  Lease() = default;
  // Makes an empty lease on `quota`, which must outlive it. `most` is a further
  // limit on this lease alone.
  explicit Lease(Quota& quota, std::optional<Limit> most = {})
      : quota_(&quota), most_(most) {}
  Lease(Lease&& other) noexcept;
  Lease& operator=(Lease&& other) noexcept;
  ~Lease() { Force(0); }

  // Makes the lease hold `amount`. If a limit forbids that, returns
  // RESOURCE_EXHAUSTED and changes nothing. Shrinking always succeeds.
  absl::Status Resize(uint64_t amount);
  // Like Resize, but ignores the limits. Use it to count what is already held.
  void Force(uint64_t amount);

 private:
  Quota* quota_ = nullptr;
  std::optional<Limit> most_;
  uint64_t amount_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_QUOTA_H_

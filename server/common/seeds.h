// The seeds of a run, by game index.

#ifndef SNAKEPIT_SERVER_COMMON_SEEDS_H_
#define SNAKEPIT_SERVER_COMMON_SEEDS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace snakepit {

struct SeedRange {
  uint64_t first;
  uint64_t last;  // Included.
};

// Immutable. It stores ranges, so a billion games take no more memory than one.
class Seeds {
 public:
  // Returns the seeds of `ranges`, in that order. Refuses a backward range, and
  // a repeated seed, which would count one game as two samples.
  static absl::StatusOr<Seeds> Given(std::vector<SeedRange> ranges);
  // Returns `count` seeds that nobody can know in advance.
  static Seeds Hidden(uint64_t count);

  // Returns the number of seeds, or the largest uint64 if there are more.
  uint64_t count() const { return count_; }
  bool hidden() const { return ranges_.empty(); }

  // Returns the seed of game `index`, which must be less than count(). A hidden
  // seed is a hash of the index and a secret, so none says anything about
  // another.
  uint64_t Draw(uint64_t index) const;

  // Returns roughly how much memory this takes.
  size_t bytes() const { return ranges_.size() * 32; }

 private:
  Seeds() = default;

  std::vector<SeedRange> ranges_;
  std::vector<uint64_t> first_indexes_;
  uint64_t count_ = 0;
  std::string secret_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_SEEDS_H_

#include "server/common/seeds.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "server/base/secure_random.h"
#include "server/base/sha256.h"

namespace snakepit {

absl::StatusOr<Seeds> Seeds::Given(std::vector<SeedRange> ranges) {
  Seeds seeds;
  seeds.ranges_ = ranges;
  for (const auto [first, last] : ranges) {
    if (first > last) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the range ", first, "-", last, " ends before it starts"));
    }
    seeds.first_indexes_.push_back(seeds.count_);
    seeds.count_ = static_cast<uint64_t>(
        std::min<__uint128_t>(__uint128_t{seeds.count_} + (last - first) + 1,
                              std::numeric_limits<uint64_t>::max()));
  }
  std::ranges::sort(ranges, {}, &SeedRange::first);
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i].first <= ranges[i - 1].last) {
      return absl::InvalidArgumentError(
          absl::StrCat("seed ", ranges[i].first, " occurs twice"));
    }
  }
  return seeds;
}

Seeds Seeds::Hidden(uint64_t count) {
  Seeds seeds;
  seeds.count_ = count;
  seeds.secret_ = SecureRandomId();
  return seeds;
}

uint64_t Seeds::Draw(uint64_t index) const {
  if (hidden()) return Sha256Number(absl::StrCat(secret_, " ", index));
  const size_t range = std::ranges::upper_bound(first_indexes_, index) -
                       first_indexes_.begin() - 1;
  return ranges_[range].first + (index - first_indexes_[range]);
}

}  // namespace snakepit

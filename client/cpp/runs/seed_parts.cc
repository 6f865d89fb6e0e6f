#include "client/cpp/runs/seed_parts.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"

namespace snakepit::client {

absl::StatusOr<std::vector<SeedPart>> SplitSeeds(const v1::Seeds& seeds) {
  // At 24 bytes each, they fit into 4 MiB beside two of the largest models.
  constexpr int kRangesInRequest = 32'768;
  std::vector<SeedPart> parts;
  if (seeds.ranges_size() <= kRangesInRequest) return parts;
  if (seeds.has_hidden_count()) {
    return absl::InvalidArgumentError(
        "seeds: set ranges or hidden_count, not both");
  }
  std::vector<std::pair<uint64_t, uint64_t>> ranges;
  uint64_t games = 0;
  for (const v1::SeedRange& range : seeds.ranges()) {
    const uint64_t last = range.has_last() ? range.last() : range.first();
    if (!range.has_first() || last < range.first() ||
        last - range.first() >= std::numeric_limits<uint64_t>::max() - games) {
      return absl::InvalidArgumentError(
          absl::StrCat("seeds: range ", ranges.size() + 1,
                       " lacks `first`, ends before it starts or is too long"));
    }
    if (ranges.size() % kRangesInRequest == 0)
      parts.emplace_back().begin = games;
    ranges.emplace_back(range.first(), last);
    games += last - range.first() + 1;
    *parts.back().seeds.add_ranges() = range;
    parts.back().end = games;
  }
  std::ranges::sort(ranges);
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i].first > ranges[i - 1].second) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("seeds: seed ", ranges[i].first, " occurs twice"));
  }
  return parts;
}

}  // namespace snakepit::client

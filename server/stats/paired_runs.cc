#include "server/stats/paired_runs.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace snakepit {

absl::Status RunScores::Add(uint64_t seed, const Score& score) {
  if (by_seed_.emplace(seed, score).second) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("seed ", seed, " occurs twice in one run"));
}

absl::StatusOr<PairedRuns> PairBySeed(std::span<const RunScores> runs) {
  PairedRuns paired;
  paired.scores.resize(runs.size());
  for (const auto& game : runs.front().by_seed()) {
    const uint64_t seed = game.first;
    const auto has_seed = [seed](const RunScores& run) {
      return run.by_seed().contains(seed);
    };
    if (!std::ranges::all_of(runs, has_seed)) continue;
    paired.seeds.push_back(seed);
    for (size_t run = 0; run < runs.size(); ++run)
      paired.scores[run].push_back(runs[run].by_seed().at(seed));
  }
  if (paired.seeds.empty()) {
    return absl::InvalidArgumentError(
        "the runs have no seed in common, so no games can be paired");
  }
  return paired;
}

}  // namespace snakepit

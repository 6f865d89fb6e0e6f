#include "server/stats/paired_runs.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"

namespace snakepit {

void PairedRuns::BeginRun() {
  const size_t earlier_runs = runs_.size();
  runs_.emplace_back().against_earlier.resize(earlier_runs);
  tallies_.emplace_back();
}

absl::Status PairedRuns::Add(uint64_t seed, const Score& score) {
  Run& run = runs_.back();
  // Seeds usually rise, and the hint then saves the search.
  run.unpaired.try_emplace(run.unpaired.end(), seed, score);
  if (run.unpaired.size() == run.games_added) {
    return absl::InvalidArgumentError(
        absl::StrCat("seed ", seed, " occurs twice in one run"));
  }
  ++run.games_added;
  return absl::OkStatus();
}

bool PairedRuns::PairNextSeed() {
  std::optional<uint64_t> lowest;
  for (const Run& run : runs_) {
    if (run.unpaired.empty()) continue;
    const uint64_t seed = run.unpaired.begin()->first;
    lowest = std::min(lowest.value_or(seed), seed);
  }
  if (!lowest.has_value()) return false;
  const auto has_it = [&](const Run& run) {
    return !run.unpaired.empty() && run.unpaired.begin()->first == *lowest;
  };
  if (std::ranges::all_of(runs_, has_it)) TallyFirstGames(*lowest);
  for (Run& run : runs_) {
    if (has_it(run)) run.unpaired.erase(run.unpaired.begin());
  }
  return true;
}

void PairedRuns::TallyFirstGames(uint64_t seed) {
  for (size_t second = 0; second < runs_.size(); ++second) {
    const Score& score = runs_[second].unpaired.begin()->second;
    tallies_[second].Add(score, {});
    for (size_t first = 0; first < second; ++first) {
      runs_[second].against_earlier[first].Add(
          {seed, runs_[first].unpaired.begin()->second, score});
    }
  }
}

size_t PairedRuns::bytes() const {
  // A game takes 40 bytes, in a node of the tree that may be half empty.
  constexpr size_t kGameBytes = 96;
  // With its worst games, and its part of the response.
  constexpr size_t kPairBytes = 3072;
  size_t sum = 0;
  for (const Run& run : runs_) {
    sum += run.unpaired.size() * kGameBytes +
           run.against_earlier.size() * kPairBytes;
  }
  for (const Tally& tally : tallies_) sum += tally.bytes();
  return sum;
}

}  // namespace snakepit

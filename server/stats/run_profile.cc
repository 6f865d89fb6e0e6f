#include "server/stats/run_profile.h"

#include <algorithm>
#include <cmath>

#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

constexpr int kMaxBands = 100;

// Returns the least of 1, 2, 5, 10, 20 and so on that is above `floor`, which
// must be less than 10^19.
uint64_t RoundNumberAbove(uint64_t floor) {
  for (uint64_t power = 1;; power *= 10) {
    for (const uint64_t factor : {1, 2, 5}) {
      if (power * factor > floor) return power * factor;
    }
  }
}

}  // namespace

std::optional<Bins> CountInBins(std::span<const uint64_t> values) {
  if (values.empty()) return std::nullopt;
  const auto [min, max] = std::ranges::minmax(values);
  // Few games in many bins would show only noise.
  const auto most_bins = static_cast<uint64_t>(
      std::clamp(3 * std::sqrt(static_cast<double>(values.size())), 8.0, 60.0));
  Bins bins;
  bins.width = RoundNumberAbove((max - min) / most_bins);
  bins.first = min - min % bins.width;
  bins.games.resize((max - bins.first) / bins.width + 1);
  for (const uint64_t value : values)
    ++bins.games[(value - bins.first) / bins.width];
  return bins;
}

RunProfile::RunProfile(int start_length, int area)
    : start_length_(start_length),
      max_apples_(area - start_length),
      band_width_(max_apples_ / kMaxBands + 1),
      bands_(kMaxBands) {}

absl::Status RunProfile::Add(const Score& score,
                             std::span<const uint64_t> apple_steps) {
  RETURN_IF_ERROR(CheckAppleSteps(score, apple_steps));
  apples_.push_back(score.apples);
  if (score.outcome == Outcome::kFilled) filled_steps_.push_back(score.steps);
  uint64_t before = 0;
  for (int apple = 0; apple < std::ssize(apple_steps); ++apple) {
    Band& band = bands_[apple / band_width_];
    ++band.apples;
    band.steps += static_cast<double>(apple_steps[apple] - before);
    band.max_length = std::max(band.max_length, start_length_ + apple);
    before = apple_steps[apple];
  }
  return absl::OkStatus();
}

absl::Status RunProfile::CheckAppleSteps(
    const Score& score, std::span<const uint64_t> apple_steps) const {
  if (apple_steps.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(
      CheckRange("games.score.apples", score.apples, 0, max_apples_));
  RETURN_IF_ERROR(CheckRange("the length of games.apple_steps",
                             apple_steps.size(), score.apples, score.apples));
  uint64_t before = 0;
  for (const uint64_t step : apple_steps) {
    if (step <= before || step > score.steps) {
      return absl::InvalidArgumentError(
          "games.apple_steps must rise, from 1 to at most the game's steps");
    }
    before = step;
  }
  return absl::OkStatus();
}

std::vector<AppleCost> RunProfile::AppleCosts() const {
  std::vector<AppleCost> costs;
  for (int i = 0; i < std::ssize(bands_); ++i) {
    const Band& band = bands_[i];
    if (band.apples == 0) continue;
    costs.push_back(
        {.min_length = start_length_ + i * band_width_,
         .max_length = band.max_length,
         .apples = band.apples,
         .mean_steps = band.steps / static_cast<double>(band.apples)});
  }
  return costs;
}

size_t RunProfile::bytes() const {
  return (apples_.capacity() + filled_steps_.capacity()) * sizeof(uint64_t);
}

}  // namespace snakepit

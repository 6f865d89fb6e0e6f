#include "server/stats/spsa.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <utility>

#include "server/common/random.h"

namespace snakepit {

Spsa::Spsa(std::vector<Range> ranges, const Values& start, double games)
    : ranges_(std::move(ranges)), games_(games), path_(1) {
  for (size_t i = 0; i < ranges_.size(); ++i) {
    const Range& range = ranges_[i];
    assert(range.low < range.high);
    path_[0].push_back(std::clamp(
        (start[i] - range.low) / (range.high - range.low), 0.0, 1.0));
  }
}

Spsa::Place Spsa::Perturbation() const {
  constexpr double kFirstReach = 0.25;
  constexpr double kLastReach = 0.1;
  // On a plateau it feels further and further for an edge.
  const double reach =
      std::lerp(kFirstReach, kLastReach, std::min(played_ / games_, 1.0)) *
      (1 + std::max(ties_ - 1, 0) / 2.0);
  Random random(path_.size());
  Place perturbation;
  for (const Range& range : ranges_) {
    // Else both variants could round to the same number.
    const double least = range.is_whole ? 0.5 / (range.high - range.low) : 0;
    perturbation.push_back(std::clamp(reach, least, 1.0) *
                           (random.Below(2) == 0 ? -1 : 1));
  }
  return perturbation;
}

std::array<Spsa::Values, 2> Spsa::Variants() const {
  const Place perturbation = Perturbation();
  Place first = path_.back();
  Place second = first;
  for (size_t i = 0; i < ranges_.size(); ++i) {
    first[i] -= perturbation[i];
    second[i] += perturbation[i];
  }
  return {ValuesAt(first), ValuesAt(second)};
}

void Spsa::Add(const Round& round) {
  assert(round.games > 0 && round.seeds > 0);
  Place place = path_.back();
  if (round.lead != 0) {
    // Measured against the usual lead, so that the scale is of no account.
    squared_leads_ += round.lead * round.lead;
    const double usual = std::sqrt(squared_leads_ / ++differing_rounds_);
    constexpr double kFirstGain = 0.35;
    constexpr double kLastGain = 0.15;
    const double step = std::lerp(kFirstGain, kLastGain, played_ / games_) *
                        std::clamp(round.lead / (usual + 1e-300), -2.0, 2.0);
    const Place perturbation = Perturbation();
    for (size_t i = 0; i < place.size(); ++i)
      place[i] = std::clamp(place[i] + step * perturbation[i], 0.0, 1.0);
  }
  ties_ = round.lead == 0 ? ties_ + 1 : 0;
  played_ += round.games;
  games_per_seed_ = static_cast<double>(round.games) / round.seeds;
  path_.push_back(std::move(place));
}

Spsa::Values Spsa::Best() const {
  const std::span<const Place> last =
      std::span(path_).last(path_.size() / 3 + 1);
  Place mean(ranges_.size());
  for (const Place& place : last) {
    for (size_t i = 0; i < mean.size(); ++i)
      mean[i] += place[i] / static_cast<double>(last.size());
  }
  return ValuesAt(mean);
}

uint32_t Spsa::SeedsFor(double games) const {
  if (games_per_seed_ == 0) return 1;
  return static_cast<uint32_t>(
      std::clamp(std::ceil(games / games_per_seed_), 1.0, 1e8));
}

Spsa::Values Spsa::ValuesAt(const Place& place) const {
  Values values;
  for (size_t i = 0; i < ranges_.size(); ++i) {
    const auto [low, high, is_whole] = ranges_[i];
    // More digits would only make a bot's name longer.
    const double per_unit =
        is_whole ? 1 : std::pow(10, 3 - std::floor(std::log10(high - low)));
    const double value =
        std::round(std::lerp(low, high, place[i]) * per_unit) / per_unit;
    // Adding 0 turns -0 into 0.
    values.push_back(std::clamp(value, low, high) + 0.0);
  }
  return values;
}

}  // namespace snakepit

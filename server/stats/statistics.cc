#include "server/stats/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace snakepit {
namespace {

// Plain doubles, since long double differs between x86-64 and Arm64.
using Policy =
    boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentsT = boost::math::students_t_distribution<double, Policy>;

constexpr double kNormalQuantile975 = 1.959963984540054;

// The chance that a fair coin shows either side only `fewer` times or less.
double SignTest(double fewer, double tosses) {
  return std::min(
      1.0, 2 * boost::math::ibetac(fewer + 1, tosses - fewer, 0.5, Policy()));
}

}  // namespace

Interval RateInterval(uint64_t successes, uint64_t trials) {
  const auto n = static_cast<double>(trials);
  const double rate = static_cast<double>(successes) / n;
  const double pull = kNormalQuantile975 * kNormalQuantile975 / n;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half =
      std::sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
  return {successes == 0 ? 0 : centre - half,
          successes == trials ? 1 : centre + half};
}

double StudentsQuantile(uint64_t degrees_of_freedom, double share) {
  return boost::math::quantile(
      StudentsT(static_cast<double>(degrees_of_freedom)), share);
}

Difference RateDifference(uint64_t only_first, uint64_t only_second,
                          uint64_t games) {
  const auto lost = static_cast<double>(only_first);
  const auto gained = static_cast<double>(only_second);
  Difference result;
  result.games = games;
  result.mean = (gained - lost) / static_cast<double>(games);
  if (games < 2) return result;
  // Half a game is added to each of the four kinds of pair.
  const double n = static_cast<double>(games) + 2;
  const double centre = (gained - lost) / n;
  const double half = kNormalQuantile975 *
                      std::sqrt(gained + lost + 1 - n * centre * centre) / n;
  result.interval = {std::max(-1.0, centre - half),
                     std::min(1.0, centre + half)};
  if (only_first != only_second)
    result.p_value = SignTest(std::min(lost, gained), lost + gained);
  return result;
}

void DifferenceTally::Add(double difference) {
  ++games_;
  unequal_games_ += difference != 0 ? 1 : 0;
  sum_ += difference;
  const double deviation = difference - mean_;
  mean_ += deviation / static_cast<double>(games_);
  squares_ += deviation * (difference - mean_);
}

Difference DifferenceTally::Test() const {
  Difference result;
  result.games = games_;
  if (games_ == 0) return result;
  const auto n = static_cast<double>(games_);
  // Unlike the running mean, this is exactly 0 if whole numbers cancel.
  result.mean = sum_ / n;
  if (games_ < 2) return result;
  const double error = std::sqrt(squares_ / (n - 1) / n);
  const StudentsT t(n - 1);
  const double half = boost::math::quantile(t, 0.975) * error;
  result.interval = {result.mean - half, result.mean + half};
  if (result.mean == 0) return result;
  // A few games that happen to differ alike have almost no spread, which the t
  // test takes for certainty. They can say no more than their signs do.
  result.p_value = SignTest(0, static_cast<double>(unequal_games_));
  if (error > 0) {
    result.p_value =
        std::max(result.p_value,
                 2 * boost::math::cdf(t, -std::abs(result.mean) / error));
  }
  return result;
}

void Histogram::Add(uint64_t value) {
  ++counts_[value];
  ++count_;
  sum_ += value;
}

std::optional<Distribution> Histogram::Describe() const {
  if (count_ == 0) return std::nullopt;
  const auto n = static_cast<double>(count_);
  Distribution result;
  result.count = count_;
  result.mean = static_cast<double>(sum_) / n;
  result.min = counts_.begin()->first;
  result.max = counts_.rbegin()->first;

  // One pass serves all quantiles, which must therefore be asked in order.
  auto entry = counts_.begin();
  uint64_t passed = 0;
  const auto quantile = [&](double share) {
    const double rank = share * (n - 1);
    const auto below = static_cast<uint64_t>(rank);
    for (; passed + entry->second <= below; ++entry) passed += entry->second;
    const bool above_is_same =
        below + 1 < passed + entry->second || below + 1 == count_;
    const uint64_t gap =
        above_is_same ? 0 : std::next(entry)->first - entry->first;
    return static_cast<double>(entry->first) +
           (rank - std::floor(rank)) * static_cast<double>(gap);
  };
  result.p5 = quantile(0.05);
  result.p25 = quantile(0.25);
  result.median = quantile(0.5);
  result.p75 = quantile(0.75);
  result.p95 = quantile(0.95);
  if (count_ == 1) return result;

  double squares = 0;
  for (const auto& [value, count] : counts_) {
    const double deviation = static_cast<double>(value) - result.mean;
    squares += deviation * deviation * static_cast<double>(count);
  }
  const double deviation = std::sqrt(squares / (n - 1));
  const double half =
      boost::math::quantile(StudentsT(n - 1), 0.975) * deviation / std::sqrt(n);
  result.standard_deviation = deviation;
  result.mean_interval = {std::max(0.0, result.mean - half),
                          result.mean + half};
  return result;
}

}  // namespace snakepit

#include "server/stats/ratings.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace snakepit {
namespace {

// The fit works in strengths: differences are the logarithms of the odds.
constexpr double kEloPerStrength = 400 / std::numbers::ln10;

double Logistic(double lead) { return 1 / (1 + std::exp(-lead)); }

// Adds `weight` times the square of (a's strength - b's) to a quadratic form.
void AddContrast(size_t a, size_t b, double weight, Eigen::MatrixXd& form) {
  form(a, a) += weight;
  form(b, b) += weight;
  form(a, b) -= weight;
  form(b, a) -= weight;
}

// Returns half the width of an interval for a strength. It is Wilson's interval
// in terms of log odds: the usual one when the error is small, and unlike that
// one still of use after nothing but wins.
double HalfWidth(double error, double quantile) {
  return 2 * std::asinh(quantile * error / 2);
}

double HalfWidth(double error, uint64_t samples, double miss_rate) {
  return HalfWidth(error, StudentsQuantile(samples - 1, 1 - miss_rate / 2));
}

}  // namespace

// The strengths that make the closed samples most likely, and their errors.
class RatingTally::Fit {
 public:
  Fit(const RatingTally& tally, size_t anchor, double dependence)
      : tally_(tally),
        anchor_(anchor),
        dependence_(dependence),
        size_(tally.players_),
        samples_(size_),
        linked_(size_),
        points_(Eigen::VectorXd::Zero(size_)),
        strengths_(Eigen::VectorXd::Zero(size_)) {
    Collect();
    FindLinkedPlayers();
    ImagineDraws();
    Maximize();
    EstimateCovariance();
  }

  std::vector<Rating> Ratings(size_t unjudged = 0) const {
    std::vector<Rating> ratings(size_);
    if (samples_[anchor_] == 0) return ratings;
    for (size_t player = 0; player < size_; ++player) {
      if (!linked_[player]) continue;
      ratings[player].elo = kEloPerStrength * strengths_(player);
      const uint64_t samples = std::min(samples_[player], samples_[anchor_]);
      if (player == anchor_ || samples < 2) continue;
      const auto n = static_cast<double>(samples);
      const double variance = covariance_(player, player) * n / (n - 1);
      Judge(strengths_(player), std::sqrt(variance), samples,
            std::max<size_t>(size_ - 1 - unjudged, 1), ratings[player]);
    }
    return ratings;
  }

  std::vector<FieldRating> FieldRatings() const {
    std::vector<Opponents> opponents(size_);
    for (const auto& [pair, link] : links_) {
      const double games = link.meetings + link.imagined_draws;
      opponents[pair.first].emplace_back(strengths_(pair.second), games);
      opponents[pair.second].emplace_back(strengths_(pair.first), games);
    }
    std::vector<FieldRating> field;
    for (const Rating& rating : Ratings()) {
      const size_t own = field.size();
      FieldRating& player = field.emplace_back(FieldRating{rating, 0, {}});
      if (!rating.elo.has_value()) continue;
      player.floor = kEloPerStrength * Floor(own, opponents[own]);
      for (size_t other = 0; other < size_; ++other) {
        const double variance = covariance_(own, own) +
                                covariance_(other, other) -
                                2 * covariance_(own, other);
        player.lead_errors.push_back(kEloPerStrength * std::sqrt(variance));
      }
    }
    return field;
  }

 private:
  // The strength of each, and the games against it.
  using Opponents = std::vector<std::pair<double, double>>;

  // All that two players played against each other.
  struct Link {
    double meetings = 0;
    double samples = 0;
    double imagined_draws = 0;
  };

  void Collect() {
    for (const auto& [schedule, moments] : tally_.moments_) {
      const auto samples = static_cast<double>(moments.samples);
      for (const auto& [pair, meetings] : schedule) {
        Link& link = links_[pair];
        link.meetings += samples * static_cast<double>(meetings);
        link.samples += samples;
      }
      for (size_t i = 0; i < moments.players.size(); ++i) {
        samples_[moments.players[i]] += moments.samples;
        points_(moments.players[i]) +=
            static_cast<double>(moments.points[i]) / 2;
      }
    }
  }

  void FindLinkedPlayers() {
    linked_[anchor_] = true;
    for (bool grew = true; grew;) {
      grew = false;
      for (const auto& [pair, link] : links_) {
        if (linked_[pair.first] == linked_[pair.second]) continue;
        linked_[pair.first] = linked_[pair.second] = grew = true;
      }
    }
  }

  // A whole draw for each pair would pull a large field together, so a player's
  // one draw is shared among all others. That includes those it has not met, or
  // else meeting a newcomer would move its rating whatever the outcome.
  void ImagineDraws() {
    const auto others =
        static_cast<double>(std::ranges::count(linked_, true) - 1);
    for (size_t first = 0; first < size_; ++first) {
      for (size_t second = first + 1; second < size_; ++second) {
        if (!linked_[first] || !linked_[second]) continue;
        links_[{first, second}].imagined_draws = 1 / others;
        points_(first) += 0.5 / others;
        points_(second) += 0.5 / others;
      }
    }
  }

  // Newton's method. A step that changes no pair's odds by more than a factor
  // of e always raises the likelihood, so longer ones are cut to that.
  void Maximize() {
    constexpr int kMostSteps = 200;
    for (int i = 0; i < kMostSteps; ++i) {
      const Eigen::VectorXd step = Curvature().ldlt().solve(Slope());
      double longest = 0;
      for (const auto& [pair, link] : links_) {
        longest =
            std::max(longest, std::abs(step(pair.first) - step(pair.second)));
      }
      strengths_ += step / std::max(1.0, longest);
      if (longest < 1e-7) return;
    }
  }

  // The "sandwich" estimate (White, 1982), which takes the spread from whole
  // samples and so needs no independence within them.
  void EstimateCovariance() {
    Eigen::MatrixXd inverse =
        Curvature().ldlt().solve(Eigen::MatrixXd::Identity(size_, size_));
    inverse(anchor_, anchor_) = 0;
    covariance_ = dependence_ * inverse * Spread() * inverse;
  }

  // The strength at which Rao's score test would just reject the player's
  // points as too many. Unlike an estimate less its error, no loss can raise
  // it.
  double Floor(size_t player, const Opponents& opponents) const {
    constexpr double kQuantile = 2.576;
    constexpr int kHalvings = 32;
    double high = strengths_(player);
    double low = high - 32;
    for (int i = 0; i < kHalvings; ++i) {
      const double middle = (low + high) / 2;
      double surplus = points_(player);
      double variance = 0;
      for (const auto& [strength, games] : opponents) {
        const double share = Logistic(middle - strength);
        surplus -= games * share;
        variance += games * share * (1 - share);
      }
      (surplus > kQuantile * std::sqrt(dependence_ * variance) ? low : high) =
          middle;
    }
    return high;
  }

  bool IsFixed(size_t player) const {
    return player == anchor_ || !linked_[player];
  }

  double ShareOfFirst(Pair pair) const {
    return Logistic(strengths_(pair.first) - strengths_(pair.second));
  }

  // The gradient of the log-likelihood: points won minus points expected.
  Eigen::VectorXd Slope() const {
    Eigen::VectorXd slope = points_;
    for (const auto& [pair, link] : links_) {
      const double games = link.meetings + link.imagined_draws;
      const double share = ShareOfFirst(pair);
      slope(pair.first) -= games * share;
      slope(pair.second) -= games * (1 - share);
    }
    for (size_t player = 0; player < size_; ++player)
      if (IsFixed(player)) slope(player) = 0;
    return slope;
  }

  // Minus the second derivatives of the log-likelihood.
  Eigen::MatrixXd Curvature() const {
    Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(size_, size_);
    for (const auto& [pair, link] : links_) {
      const double games = link.meetings + link.imagined_draws;
      const double share = ShareOfFirst(pair);
      AddContrast(pair.first, pair.second, games * share * (1 - share),
                  curvature);
    }
    for (size_t player = 0; player < size_; ++player) {
      if (!IsFixed(player)) continue;
      curvature.row(player).setZero();
      curvature.col(player).setZero();
      curvature(player, player) = 1;
    }
    return curvature;
  }

  // Sums, over the samples, the products of each two players' surprises: their
  // points won minus their points expected.
  Eigen::MatrixXd Spread() const {
    Eigen::MatrixXd spread = Eigen::MatrixXd::Zero(size_, size_);
    std::vector<double> expected(size_);
    for (const auto& [schedule, moments] : tally_.moments_) {
      const std::vector<size_t>& players = moments.players;
      for (const size_t player : players) expected[player] = 0;
      for (const auto& [pair, meetings] : schedule) {
        const double share = ShareOfFirst(pair);
        expected[pair.first] += static_cast<double>(meetings) * share;
        expected[pair.second] += static_cast<double>(meetings) * (1 - share);
      }
      for (size_t i = 0; i < players.size(); ++i) {
        for (size_t j = 0; j < players.size(); ++j) {
          const double a = expected[players[i]];
          const double b = expected[players[j]];
          spread(players[i], players[j]) +=
              static_cast<double>(moments.products[i * players.size() + j]) /
                  4 -
              static_cast<double>(moments.points[i]) / 2 * b -
              static_cast<double>(moments.points[j]) / 2 * a +
              static_cast<double>(moments.samples) * a * b;
        }
      }
    }
    // A few samples that happen to agree are no proof that all would. So the
    // spread of two samples of coin tosses is added.
    for (const auto& [pair, link] : links_) {
      const double in_a_sample =
          link.samples > 0 ? link.meetings / link.samples : 1;
      AddContrast(pair.first, pair.second,
                  link.imagined_draws * in_a_sample / 2, spread);
    }
    return spread;
  }

  void Judge(double strength, double error, uint64_t samples, size_t verdicts,
             Rating& rating) const {
    const double half = HalfWidth(error, samples, 0.05);
    rating.interval = {kEloPerStrength * (strength - half),
                       kEloPerStrength * (strength + half)};
    // Bonferroni's correction.
    const double threshold = 0.05 / static_cast<double>(verdicts);
    // The least p-value that n samples can give is that of n wins in a row.
    if (std::exp2(1 - static_cast<double>(samples)) > threshold) return;
    if (std::abs(strength) <= HalfWidth(error, samples, threshold)) {
      rating.verdict = Verdict::kNoDifference;
    } else {
      rating.verdict =
          strength > 0 ? Verdict::kSecondIsBetter : Verdict::kFirstIsBetter;
    }
  }

  const RatingTally& tally_;
  size_t anchor_;
  double dependence_;
  size_t size_;
  std::map<Pair, Link> links_;
  std::vector<uint64_t> samples_;
  std::vector<bool> linked_;
  Eigen::VectorXd points_;  // A win is 1 here.
  Eigen::VectorXd strengths_;
  Eigen::MatrixXd covariance_;
};

double ExpectedScore(double elo) { return Logistic(elo / kEloPerStrength); }

bool FieldRating::IsSurelyAbove(size_t other, double other_elo,
                                double quantile) const {
  return (*rating.elo - other_elo) / kEloPerStrength >
         HalfWidth(lead_errors[other] / kEloPerStrength, quantile);
}

void RatingTally::AddGame(std::span<const Placing> placings) {
  for (const Placing& first : placings) {
    for (const Placing& second : placings) {
      if (first.player >= second.player) continue;
      const Pair pair(first.player, second.player);
      Meetings& meetings = meetings_[pair];
      meetings.first = first.player;
      meetings.second = second.player;
      uint64_t points = 0;
      if (first.place < second.place) {
        ++meetings.first_ahead;
        points = 2;
      } else if (first.place == second.place) {
        ++meetings.tied;
        points = 1;
      } else {
        ++meetings.second_ahead;
      }
      ++open_schedule_[pair];
      open_points_[first.player] += points;
      open_points_[second.player] += 2 - points;
    }
  }
}

RatingTally::Moments& RatingTally::OpenMoments() {
  Moments& moments = moments_[open_schedule_];
  const size_t count = open_points_.size();
  if (moments.players.empty()) {
    for (const auto& [player, points] : open_points_)
      moments.players.push_back(player);
    moments.points.resize(count);
    moments.products.resize(count * count);
    moments_bytes_ +=
        256 + 64 * open_schedule_.size() + 8 * count * (count + 2);
  }
  return moments;
}

void RatingTally::AddDuels(const Meetings& duels) {
  const auto [first, second, won, tied, lost] = duels;
  Meetings& all = meetings_[{first, second}];
  all = {first, second, all.first_ahead + won, all.tied + tied,
         all.second_ahead + lost};
  open_schedule_ = {{{first, second}, 1}};
  open_points_ = {{first, 0}, {second, 0}};
  Moments& moments = OpenMoments();
  open_schedule_.clear();
  open_points_.clear();
  moments.samples += won + tied + lost;
  moments.points[0] += 2 * won + tied;
  moments.points[1] += 2 * lost + tied;
  moments.products[0] += 4 * won + tied;
  moments.products[1] += tied;
  moments.products[2] += tied;
  moments.products[3] += 4 * lost + tied;
}

void RatingTally::EndSample() {
  if (open_schedule_.empty()) return;
  Moments& moments = OpenMoments();
  ++moments.samples;
  auto sum = moments.points.begin();
  auto product = moments.products.begin();
  for (const auto& [player, points] : open_points_) {
    *sum++ += points;
    for (const auto& [other, other_points] : open_points_)
      *product++ += points * other_points;
  }
  open_schedule_.clear();
  open_points_.clear();
}

std::vector<Rating> RatingTally::Rate(size_t anchor, size_t unjudged) const {
  return Fit(*this, anchor, /*dependence=*/1).Ratings(unjudged);
}

std::vector<FieldRating> RatingTally::RateField(size_t anchor,
                                                double dependence) const {
  return Fit(*this, anchor, dependence).FieldRatings();
}

std::vector<Meetings> RatingTally::Pairs() const {
  std::vector<Meetings> pairs;
  pairs.reserve(meetings_.size());
  for (const auto& [pair, meetings] : meetings_) pairs.push_back(meetings);
  return pairs;
}

size_t RatingTally::bytes() const {
  return moments_bytes_ + 96 * meetings_.size() + 64 * open_schedule_.size();
}

}  // namespace snakepit

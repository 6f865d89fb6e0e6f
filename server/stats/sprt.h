// A sequential probability ratio test, which tells which of two Elo differences
// is nearer the truth after as few games as it can.
//
//   Sprt sprt(/*elo0=*/0, /*elo1=*/10);
//   while (sprt.decision() == Sprt::Decision::kOpen) sprt.Add(PlayOneSeed());

#ifndef SNAKEPIT_SERVER_STATS_SPRT_H_
#define SNAKEPIT_SERVER_STATS_SPRT_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "absl/status/status.h"

namespace snakepit {

// The generalized test: each hypothesis stands for the likeliest of all
// distributions on 0 to 1 that have its mean. So nothing is assumed about draws
// or about how a seed's games depend on each other, and samples that are all
// alike are not mistaken for certainty.
class Sprt {
 public:
  enum class Decision : uint8_t {
    kOpen,
    kElo0,
    kElo1,
    // Bots that split nearly every seed give no evidence for either of two
    // bounds on both sides of 0, but they do against both.
    kAlike,
  };

  // All that the test remembers.
  struct Samples {
    std::map<double, double> counts;   // By score.
    std::vector<double> rival_shares;  // Summed.
  };

  // Wald's bounds for 5% errors both ways: the logarithm of 0.95 / 0.05.
  static constexpr double kUpperBound = 2.9444389791664403;
  static constexpr double kLowerBound = -kUpperBound;

  // Returns an error that names the cause, unless these bounds can be tested.
  static absl::Status CheckBounds(double elo0, double elo1);

  // The bounds say how far the tested bot is above its baseline. They must pass
  // CheckBounds.
  Sprt(double elo0, double elo1);

  // Adds a sample: the tested bot's share, 0 to 1, of the points of one seed's
  // games. It does nothing once the test is decided. Time and memory grow with
  // the number of different scores.
  //
  // If the two bots play a field and not each other, the score is 0.5 plus half
  // the lead in the share of rivals outlived. `rival_shares` then says how
  // often the two together outlived each rival.
  void Add(double score, std::span<const double> rival_shares = {});

  const Samples& samples() const { return samples_; }
  // Goes on from another test's samples, unless no test could have had them.
  absl::Status Restore(Samples samples);

  // The log-likelihood ratio of elo1 against elo0.
  double llr() const { return llr_; }
  Decision decision() const;

 private:
  void Evaluate();
  // Returns the mean score of a bot with that lead, after `count` samples.
  double MeanScore(double elo, double count) const;
  // Returns how much log-likelihood the samples lose if their distribution must
  // have this mean.
  double Misfit(double mean) const;

  double elo0_;
  double elo1_;
  Samples samples_;
  double llr_ = 0;
  bool rules_out_both_ = false;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_STATS_SPRT_H_

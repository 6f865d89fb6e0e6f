// AnalysisService.Profile, which drawing_calls.h declares.

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "server/api/analysis/drawing_calls.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// The least of 1, 2, 5, 10, 20 and so on that is above `floor`.
// Requires floor < 10^19.
uint64_t RoundNumberAbove(uint64_t floor) {
  for (uint64_t power = 1;; power *= 10) {
    for (const uint64_t factor : {1, 2, 5}) {
      if (power * factor > floor) return power * factor;
    }
  }
}

// Requires values.
void WriteBins(const std::vector<uint64_t>& values, v1::Bins* bins) {
  const auto [min, max] = std::ranges::minmax(values);
  // Few games in many bins would show only noise.
  const auto most_bins = static_cast<uint64_t>(
      std::clamp(3 * std::sqrt(static_cast<double>(values.size())), 8.0, 60.0));
  const uint64_t width = RoundNumberAbove((max - min) / most_bins);
  bins->set_first(min - min % width);
  bins->set_width(width);
  auto& games = *bins->mutable_games();
  games.Resize(static_cast<int>(max / width - min / width + 1), 0);
  for (const uint64_t value : values)
    ++games[static_cast<int>(value / width - min / width)];
}

class ProfileSink final : public Sink<v1::ProfileRequest, v1::ProfileResponse> {
 public:
  explicit ProfileSink(const CallContext& call)
      : limits_(call.limits), memory_(call.LeaseMemory()) {}

  absl::Status Push(const v1::ProfileRequest& request) override {
    if (request.has_rules() != bands_.empty()) {
      return absl::InvalidArgumentError(
          "rules must be in the first message, and only there");
    }
    if (request.has_rules()) {
      RETURN_IF_ERROR(Begin(request.rules()));
    }
    RETURN_IF_ERROR(
        limits_.compared_games().Check(apples_.size() + request.games_size()));
    for (const v1::GameResult& game : request.games()) {
      ASSIGN_OR_RETURN(const Score score,
                       ReadFinalScore(game.score(), "games.score"));
      apples_.push_back(score.apples);
      if (score.outcome == Outcome::kFilled) steps_.push_back(score.steps);
      RETURN_IF_ERROR(AddAppleSteps(game));
    }
    return memory_.Resize((apples_.capacity() + steps_.capacity()) *
                          sizeof(uint64_t));
  }

  absl::StatusOr<Progress> End(v1::ProfileResponse& response,
                               ShouldPause /*should_pause*/) override {
    if (!steps_.empty()) WriteBins(steps_, response.mutable_filled_steps());
    if (!apples_.empty()) WriteBins(apples_, response.mutable_apples());
    for (int i = 0; i < std::ssize(bands_); ++i) {
      const Band& band = bands_[i];
      if (band.apples == 0) continue;
      v1::AppleCost* const cost = response.add_apple_costs();
      cost->set_min_length(start_length_ + i * band_width_);
      cost->set_max_length(band.max_length);
      cost->set_apples(band.apples);
      cost->set_mean_steps(band.steps / static_cast<double>(band.apples));
    }
    return Progress::kDone;
  }

 private:
  // Neighbouring lengths, taken together so that large boards give a curve too.
  struct Band {
    uint64_t apples = 0;
    double steps = 0;
    int max_length = 0;
  };
  static constexpr int kMaxBands = 100;

  absl::Status Begin(const v1::Rules& given) {
    v1::Rules rules;
    if (given.has_width()) rules.set_width(given.width());
    if (given.has_height()) rules.set_height(given.height());
    if (given.has_start()) *rules.mutable_start() = given.start();
    ASSIGN_OR_RETURN(const Setup setup, ReadRules(rules));
    ASSIGN_OR_RETURN(const Game game, Game::Start(setup.rules, 0));
    start_length_ = game.position().player().length();
    max_apples_ = game.position().grid().area() - start_length_;
    band_width_ = max_apples_ / kMaxBands + 1;
    bands_.resize(kMaxBands);
    return absl::OkStatus();
  }

  absl::Status AddAppleSteps(const v1::GameResult& game) {
    const int count = game.apple_steps_size();
    if (count == 0) return absl::OkStatus();
    RETURN_IF_ERROR(CheckRange("games.score.apples", game.score().apples(), 0,
                               max_apples_));
    RETURN_IF_ERROR(CheckRange("the length of games.apple_steps", count,
                               game.score().apples(), game.score().apples()));
    uint64_t before = 0;
    for (int apple = 0; apple < count; ++apple) {
      const uint64_t step = game.apple_steps(apple);
      if (step <= before || step > game.score().steps()) {
        return absl::InvalidArgumentError(
            "games.apple_steps must rise, from 1 to at most the game's steps");
      }
      Band& band = bands_[apple / band_width_];
      ++band.apples;
      band.steps += static_cast<double>(step - before);
      band.max_length = std::max(band.max_length, start_length_ + apple);
      before = step;
    }
    return absl::OkStatus();
  }

  const Limits& limits_;
  Lease memory_;
  int start_length_ = 0;
  int max_apples_ = 0;
  int band_width_ = 1;
  std::vector<Band> bands_;
  std::vector<uint64_t> apples_;
  std::vector<uint64_t> steps_;  // Of filled games.
};

}  // namespace

std::unique_ptr<Sink<v1::ProfileRequest, v1::ProfileResponse>> Profile(
    const CallContext& call) {
  return std::make_unique<ProfileSink>(call);
}

}  // namespace snakepit

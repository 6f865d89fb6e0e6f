// The solo game, as a VectorEnv plays it.

#ifndef SNAKEPIT_SERVER_SOLO_ENV_SOLO_GAMES_H_
#define SNAKEPIT_SERVER_SOLO_ENV_SOLO_GAMES_H_

#include <cstdint>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "server/common/vector_env.h"
#include "server/solo/env/episode.h"
#include "server/solo/env/spaces.h"

namespace snakepit {

// Not thread-safe.
class SoloGames {
 public:
  using Episode = snakepit::Episode;

  struct Options {
    Setup setup;  // Its rules must be valid.
    Vision vision = Vision::kSenses;
    ActionSet actions = ActionSet::kRelative;
    // Whether rewards include Feedback::shaping, which uses `discount`.
    bool shaping = false;
    double discount = kDefaultDiscount;
    Rewards rewards = {};
  };

  // Returns INVALID_ARGUMENT if the discount is not from 0 to 1, or a reward is
  // not finite.
  static absl::StatusOr<SoloGames> Create(Options options);

  // Returns roughly how much memory so many games take.
  uint64_t EstimateBytes(size_t slots) const;

  const Spaces& spaces() const { return spaces_; }
  static constexpr int players() { return 1; }
  bool has_rivals() const { return options_.setup.rival.has_value(); }
  int action_count() const { return spaces_.action_count(); }
  size_t observation_bytes() const { return spaces_.observation_bytes(); }

  absl::Status Start(uint64_t seed, std::optional<Episode>& episode) const;
  static bool IsOver(const Episode& episode) {
    return episode.game().is_over();
  }

  // Calls `tell` with each player and its feedback.
  template <typename Tell>
  void Play(Episode& episode, std::span<const uint8_t> actions,
            Tell tell) const {
    Feedback feedback = episode.Step(
        spaces_.MoveOf(actions[0], episode.game().position()),
        options_.shaping ? std::optional(options_.discount) : std::nullopt,
        options_.rewards);
    feedback.reward += feedback.shaping;
    tell(0, feedback);
  }

  // These two write to bytes that are 0.
  void Observe(const Episode& episode, int /*player*/, char* packed) {
    spaces_.WriteObservation(episode.game().position(), packed);
  }
  void WriteMask(const Episode& episode, int /*player*/, char* packed) const {
    if (!IsOver(episode)) spaces_.WriteMask(episode.game().position(), packed);
  }
  static FinishedEpisode EndingOf(const Episode& episode, int /*player*/) {
    const Score& score = episode.game().score();
    return {.outcome = static_cast<uint64_t>(score.outcome),
            .steps = score.steps,
            .score = score.apples};
  }

  // Has the CPU fetch two games that will be played, the second sooner.
  [[gnu::always_inline]] static void Prefetch(const Episode& later,
                                              const Episode& sooner) {
    later.game().position().PrefetchBoard();
    sooner.game().position().PrefetchPlayer();
  }

 private:
  SoloGames(Options options, Position layout);

  Options options_;
  Position layout_;
  Spaces spaces_;
};

// Compiled with the engine, and so optimized more than its callers.
extern template class VectorEnv<SoloGames>;

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_ENV_SOLO_GAMES_H_

// Battles, as a VectorEnv plays them. The learner's players have the first
// seats, and built-in rivals the rest. An action is the Index of a direction.

#ifndef SNAKEPIT_SERVER_BATTLE_ENV_BATTLE_GAMES_H_
#define SNAKEPIT_SERVER_BATTLE_ENV_BATTLE_GAMES_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/battle/bots/catalog.h"
#include "server/battle/env/picture.h"
#include "server/battle/rules/game.h"
#include "server/common/vector_env.h"

namespace snakepit::battle {

// As SoloGames.
class BattleGames {
 public:
  struct Episode {
    Episode(const Rules& rules, uint64_t seed) : game(rules, seed) {}

    int players_left = 0;
    std::vector<std::unique_ptr<Bot>> rivals;
    Game game;
  };
  struct Feedback {
    double reward;
    bool terminated;
    bool truncated;
  };

  // `rules` must have passed CheckRules. `rewards` has one for each place, or
  // is empty for even steps from 1 down to -1.
  static absl::StatusOr<BattleGames> Create(std::shared_ptr<const Rules> rules,
                                            std::vector<ResolvedBot> rivals,
                                            std::vector<double> rewards);

  uint64_t EstimateBytes(size_t slots) const;

  const Rules& rules() const { return *rules_; }
  int players() const {
    return static_cast<int>(rules_->seats - rivals_.size());
  }
  bool has_rivals() const { return !rivals_.empty(); }
  static constexpr int action_count() { return 4; }
  size_t observation_bytes() const {
    return size_t{kPicturePlanes} * rules_->width * rules_->height;
  }

  absl::Status Start(uint64_t seed, std::optional<Episode>& episode) const;
  // The rivals do not play on by themselves.
  static bool IsOver(const Episode& episode) {
    return episode.players_left == 0;
  }

  // A player is told only of the turn that ends its game.
  void Play(Episode& episode, std::span<const uint8_t> actions,
            absl::FunctionRef<void(int, const Feedback&)> tell) const;

  void Observe(const Episode& episode, int player, char* packed) const;
  void WriteMask(const Episode& episode, int player, char* packed) const;
  static FinishedEpisode EndingOf(const Episode& episode, int player);
  // A position is large, but a turn reads only the start of each of its lists.
  [[gnu::always_inline]] static void Prefetch(const Episode& later,
                                              const Episode& /*sooner*/) {
    const auto* const end = reinterpret_cast<const char*>(&later + 1);
    for (int line = 1; line <= 3; ++line) __builtin_prefetch(end - 64 * line);
    later.game.position().Prefetch();
  }

 private:
  BattleGames() = default;

  double RewardOf(const Position& position, int seat) const;

  std::shared_ptr<const Rules> rules_;
  std::vector<ResolvedBot> rivals_;
  std::vector<double> rewards_;
  bool may_have_hazards_ = true;
};

}  // namespace snakepit::battle

extern template class snakepit::VectorEnv<snakepit::battle::BattleGames>;

#endif  // SNAKEPIT_SERVER_BATTLE_ENV_BATTLE_GAMES_H_

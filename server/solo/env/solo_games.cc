#include "server/solo/env/solo_games.h"

#include <utility>

#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

absl::StatusOr<SoloGames> SoloGames::Create(Options options) {
  RETURN_IF_ERROR(CheckFraction("discount", options.discount));
  RETURN_IF_ERROR(CheckRewards(options.rewards));
  ASSIGN_OR_RETURN(Position layout, LayOut(options.setup.rules));
  return SoloGames(std::move(options), std::move(layout));
}

SoloGames::SoloGames(Options options, Position layout)
    : options_(std::move(options)),
      layout_(std::move(layout)),
      spaces_(options_.vision, options_.actions, layout_.grid()) {}

uint64_t SoloGames::EstimateBytes(size_t slots) const {
  return SetupBytes(options_.setup) + slots * MatchBytes(options_.setup);
}

absl::Status SoloGames::Start(uint64_t seed,
                              std::optional<Episode>& episode) const {
  if (episode.has_value())
    return episode->Restart(options_.setup, layout_, seed);
  ASSIGN_OR_RETURN(episode, Episode::Start(options_.setup, seed));
  return absl::OkStatus();
}

template class VectorEnv<SoloGames>;

}  // namespace snakepit

#include "server/solo/play/score_checker.h"

#include <utility>

#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

ScoreChecker::ScoreChecker(Setup setup, uint64_t max_moves,
                           std::function<Lease()> lease)
    : setup_(std::move(setup)),
      max_moves_(max_moves),
      lease_(std::move(lease)) {
  // Its moves are recorded, so the rival's bot need not be made.
  setup_.rival.reset();
}

absl::Status ScoreChecker::AddMoves(const std::string& player,
                                    const std::string& rival) {
  player_ += player;
  rival_ += rival;
  return steps() <= max_moves_ ? absl::OkStatus() : TooManyMoves(max_moves_);
}

absl::StatusOr<std::optional<Score>> ScoreChecker::PlayOn(uint64_t seed,
                                                          Outcome claimed) {
  constexpr size_t kStretchSteps = size_t{1} << 14;
  if (!is_playing()) {
    ASSIGN_OR_RETURN(
        checker_, ReplayChecker::Start(setup_, seed, {max_moves_, lease_()}));
  }
  const auto stretch_of = [&](const std::string& moves) {
    return ParseMoves(
        moves.substr(std::min(steps_played_, moves.size()), kStretchSteps));
  };
  const auto player = stretch_of(player_);
  const auto rival = stretch_of(rival_);
  RETURN_IF_ERROR(InField("moves", player.status()));
  RETURN_IF_ERROR(InField("rival_moves", rival.status()));
  RETURN_IF_ERROR(checker_->AddMoves(*player, *rival));
  steps_played_ += kStretchSteps;
  if (steps_played_ < steps()) return std::nullopt;

  const auto forfeit =
      IsForfeit(claimed) ? std::optional(claimed) : std::nullopt;
  const Score played = std::move(*checker_).Finish(forfeit).end().score();
  checker_.reset();
  player_.clear();
  rival_.clear();
  steps_played_ = 0;
  return played;
}

size_t ScoreChecker::bytes() const {
  return SetupBytes(setup_) + player_.capacity() + rival_.capacity();
}

}  // namespace snakepit

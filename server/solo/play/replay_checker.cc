#include "server/solo/play/replay_checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit {

absl::StatusOr<ReplayChecker> ReplayChecker::Start(Setup setup, uint64_t seed,
                                                   GameBounds bounds) {
  // Recorded moves need no bot, so a rival that cannot run stays unseated.
  Setup seated = setup;
  if (seated.rival.has_value() && !seated.rival->is_runnable) {
    seated.rival.reset();
  }
  ASSIGN_OR_RETURN(Match match, Match::Start(seated, seed, {.moves = true}));
  RETURN_IF_ERROR(bounds.memory.Resize(RecordedMatchBytes(setup, 0)));
  Game start = match.game();
  return ReplayChecker({.setup = std::move(setup),
                        .start = std::move(start),
                        .match = std::move(match),
                        .bounds = std::move(bounds)});
}

absl::Status ReplayChecker::AddMoves(std::span<const Direction> player,
                                     std::span<const Direction> rival) {
  return AddSomeMoves(player, rival, [] { return false; });
}

absl::Status ReplayChecker::AddSomeMoves(std::span<const Direction>& player,
                                         std::span<const Direction>& rival,
                                         ShouldPause should_pause) {
  constexpr size_t kStretchSteps = size_t{1} << 14;
  if (player.empty() && rival.empty()) return absl::OkStatus();
  const uint64_t steps_before = replay_.end().score().steps;
  if (replay_.end().is_over()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the replay goes on, although the game ended at step ", steps_before));
  }
  const uint64_t steps = steps_before + player.size();
  GameBounds& bounds = replay_.bounds;
  if (steps > bounds.max_moves) return TooManyMoves(bounds.max_moves);
  RETURN_IF_ERROR(
      bounds.memory.Resize(RecordedMatchBytes(replay_.setup, steps)));

  while (true) {
    const size_t count = std::min(player.size(), kStretchSteps);
    const bool is_last = count == player.size();
    const size_t rival_count =
        is_last ? rival.size() : std::min(rival.size(), count);
    RETURN_IF_ERROR(
        replay_.match.Replay(player.first(count), rival.first(rival_count)));
    player = player.subspan(count);
    rival = rival.subspan(rival_count);
    const GameMoves played = replay_.match.TakeMoves();
    for (const int snake : {kPlayer, kRival})
      replay_.moves[snake].Append(played[snake]);
    if (is_last) break;
    if (should_pause()) return absl::OkStatus();
  }
  return replay_.match.ReseatRival(replay_.setup);
}

CheckedReplay ReplayChecker::Finish(std::optional<Outcome> forfeit) && {
  if (forfeit.has_value() && !replay_.end().is_over())
    replay_.match.Forfeit(*forfeit);
  return std::move(replay_);
}

}  // namespace snakepit

#include "server/contests/game_viewer.h"

#include <algorithm>
#include <vector>

#include "server/base/status_macros.h"
#include "server/battle/play/match.h"
#include "server/solo/play/memory_estimates.h"

namespace snakepit::contests {
namespace {

Direction MoveAt(const std::string& letters, size_t step) {
  const char letter = step < letters.size() ? letters[step] : 'U';
  return *std::ranges::find(kDirections, letter, Letter);
}

}  // namespace

absl::Status GameViewer::Open(const Scorebook& book, GameId id) {
  constexpr uint64_t kResponseBytes = uint64_t{128} << 10;
  ASSIGN_OR_RETURN(feed_, book.FindFeed(id));
  const Settings& settings = book.settings();
  if (settings.ladder.has_value()) {
    rules_ = RulesOf(start(), settings);
    battle_.emplace(rules_, start().seed);
    return memory_.Resize(battle::ResultBytes(*settings.ladder, true) +
                          kResponseBytes);
  }
  const Rules& rules = settings.solo->rules;
  RETURN_IF_ERROR(memory_.Resize(GameBytes(rules) + kResponseBytes +
                                 kMaxSnakes * feed_->MoveCount(kPlayer)));
  ASSIGN_OR_RETURN(solo_,
                   Match::Start({rules, std::nullopt}, start().seed, {}));
  return absl::OkStatus();
}

absl::StatusOr<bool> GameViewer::Advance(OnSteps on_steps, OnTurn on_turn) {
  constexpr size_t kMostSteps = 2048;
  constexpr size_t kMostTurns = 16;
  ASSIGN_OR_RETURN(const GameFeed::Stretch stretch,
                   feed_->Read(steps_played_, solo_ ? kMostSteps : kMostTurns));
  size_t steps = 0;
  for (const std::string& moves : stretch.moves)
    steps = std::max(steps, moves.size());
  if (solo_.has_value()) {
    RETURN_IF_ERROR(PlaySolo(stretch, on_steps));
  }
  for (size_t turn = 0; battle_ && turn < steps && !battle_->is_over();
       ++turn) {
    battle::Moves moves = {};
    for (size_t seat = 0; seat < stretch.moves.size(); ++seat)
      moves[seat] = MoveAt(stretch.moves[seat], turn);
    battle_->Play(moves);
    on_turn(battle_->position());
  }
  steps_played_ += steps;
  ending_ = stretch.ending;
  return steps > 0 || ending_.has_value();
}

absl::Status GameViewer::PlaySolo(const GameFeed::Stretch& stretch,
                                  OnSteps on_steps) {
  const Game& game = solo_->game();
  const Position& position = game.position();
  std::vector<Cell> apples = position.apples();
  std::array<std::string, kMaxSnakes> moved;
  const size_t steps = stretch.moves[kPlayer].size();
  for (size_t step = 0; step < steps; ++step) {
    const std::array moves = {MoveAt(stretch.moves[kPlayer], step),
                              MoveAt(stretch.moves[kRival], step)};
    const size_t snakes = position.snakes().size();
    const uint64_t moved_before = game.steps_moved();
    RETURN_IF_ERROR(
        solo_->Replay({&moves[kPlayer], 1}, {&moves[kRival], snakes - 1}));
    if (game.steps_moved() > moved_before) {
      for (size_t snake = 0; snake < position.snakes().size(); ++snake)
        moved[snake].push_back(Letter(moves[snake]));
    }
    if (step + 1 == steps || position.apples() != apples ||
        position.snakes().size() != snakes) {
      on_steps(apples, std::exchange(moved, {}), game);
      apples = position.apples();
    }
  }
  if (stretch.ending.has_value() && !game.is_over() &&
      IsForfeit(stretch.ending->score.outcome)) {
    solo_->Forfeit(stretch.ending->score.outcome);
    on_steps(apples, {}, game);
  }
  return absl::OkStatus();
}

}  // namespace snakepit::contests

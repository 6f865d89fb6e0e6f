#include "server/solo/play/review.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "server/common/prover.h"

namespace snakepit {
namespace {

// As prover.h describes it.
struct SoloWorld {
  using Moves = std::array<Direction, kMaxSnakes>;

  Game game;
  Flood* flood;
  Bitboard* open;

  std::array<Direction, 4> OwnMoves() const {
    std::array moves = kDirections;
    std::ranges::sort(moves, {}, [&](Direction move) {
      return std::pair(!game.position().IsSafe(kPlayer, move), move);
    });
    return moves;
  }

  template <typename Visit>
  bool AnyReply(Direction move, int /*turns*/, Visit visit) const {
    bool has_replied = false;
    for (const Direction reply : kDirections) {
      if (!game.position().has_rival()) break;
      if (!game.position().IsSafe(kRival, reply)) continue;
      if (visit(Moves{move, reply})) return true;
      has_replied = true;
    }
    return !has_replied && visit(Moves{move, Direction::kUp});
  }

  Outlook Play(const Moves& moves) {
    const uint64_t steps_before = game.steps_moved();
    game.Step(moves[kPlayer], moves[kRival]);
    if (game.is_over())
      return game.steps_moved() == steps_before ? Outlook::kLost
                                                : Outlook::kSafe;
    return game.position().has_rival() ? Outlook::kOpen : OutlookAlone();
  }

  // A snake that can reach its tail can follow it for ever. One that fills its
  // room before any cell at the edge of that comes free is shut in.
  Outlook OutlookAlone() const {
    const Position& position = game.position();
    const Snake& snake = position.player();
    if (snake.length() == 2) return Outlook::kOpen;
    open->SetToPassable(position);
    const int room = flood->Room(snake.head(), *open) - 1;
    if (flood->Borders(snake.tail())) return Outlook::kSafe;
    for (int i = 1; i <= std::min(room, snake.length() - 1); ++i) {
      if (flood->Borders(snake.FromTail(i))) return Outlook::kOpen;
    }
    const bool may_fill =
        snake.length() + std::ssize(position.apples()) == position.open_count();
    return may_fill ? Outlook::kOpen : Outlook::kLost;
  }
};

Mistake::Kind KindOf(const Position& position, Direction played, size_t turns) {
  if (!position.IsSafe(kPlayer, played)) return Mistake::Kind::kCollision;
  if (!position.has_rival()) return Mistake::Kind::kDeadEnd;
  return turns == 1 ? Mistake::Kind::kHeadToHead : Mistake::Kind::kCornered;
}

}  // namespace

SoloReview::SoloReview(const Game& start, const GameMoves& moves,
                       uint64_t last_reachable)
    : moves_(moves),
      // A rival can cut a path that is still open.
      first_step_(last_reachable - std::min<uint64_t>(last_reachable, 16)),
      game_(start),
      flood_(start.position().grid()),
      open_(start.position().grid()) {}

bool SoloReview::Search(ShouldPause should_pause) {
  while (!game_.is_over() && unsettled_steps_left_ > 0) {
    const uint64_t step = game_.score().steps;
    const Direction played = moves_[kPlayer][step];
    if (step >= first_step_) Judge(played);
    game_.Step(played, step < moves_[kRival].size() ? moves_[kRival][step]
                                                    : Direction::kUp);
    if ((step >= first_step_ || step % 1024 == 0) && should_pause())
      return false;
  }
  return true;
}

void SoloReview::Judge(Direction played) {
  // Each node copies the board.
  constexpr int kCellsToCopy = 1'000'000;
  const Position& position = game_.position();
  Prover<SoloWorld> prover(
      std::min(kCellsToCopy / position.grid().area(), 5000));
  SoloWorld world = {game_, &flood_, &open_};
  world.game.StopApples();
  // Alone, a search that runs out of nodes is lost in a pocket. Beside a rival,
  // it never ends otherwise.
  const auto is_safe = [&](const auto& line) {
    return line.empty() && (prover.saw_all() || position.has_rival());
  };
  const auto line = prover.Punish(world, played);
  if (is_safe(line)) return loss_.reset();
  if (line.empty()) --unsettled_steps_left_;

  Mistake mistake = {game_.score().steps, played};
  for (const Direction move : kDirections) {
    if (move != played && is_safe(prover.Punish(world, move)))
      mistake.better.push_back(move);
  }
  if (mistake.better.empty()) return;
  mistake.kind = KindOf(position, played, line.size());
  for (const SoloWorld::Moves& moves : std::views::reverse(line)) {
    mistake.is_proven = true;
    mistake.line.resize(position.snakes().size());
    for (size_t seat = 0; seat < world.game.position().snakes().size(); ++seat)
      mistake.line[seat] += Letter(moves[seat]);
    world.Play(moves);
  }
  loss_ = std::move(mistake);
}

}  // namespace snakepit

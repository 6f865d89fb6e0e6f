#include "server/solo/rules/game.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "server/base/status_macros.h"
#include "server/solo/rules/random_walls.h"

namespace snakepit {
namespace {

// What becomes of `snake` when all snakes move to `targets` together.
Outcome Fate(const Position& position, int snake,
             const std::array<Cell, kMaxSnakes>& targets) {
  const Cell target = targets[snake];
  const Tile tile = position.tile(target);
  const auto remaining_body_of = [&](int owner) {
    const bool keeps_tail = position.tile(targets[owner]) == Tile::kApple;
    return tile == TileOf(owner) &&
           (keeps_tail || target != position.snakes()[owner].tail());
  };
  const int other = 1 - snake;
  if (tile == Tile::kWall) return Outcome::kHitWall;
  if (target == position.snakes()[snake].neck() || remaining_body_of(snake)) {
    return Outcome::kHitSelf;
  }
  if (target == targets[other] || remaining_body_of(other))
    return Outcome::kHitRival;
  return Outcome::kInProgress;
}

}  // namespace

absl::StatusOr<Game> Game::Start(const Rules& rules, uint64_t seed) {
  ASSIGN_OR_RETURN(Position position, LayOut(rules));
  RETURN_IF_ERROR(AddRandomWalls(static_cast<int>(rules.random_walls),
                                 DeriveStream(seed, Stream::kWalls), position));
  return Game(rules, seed, std::move(position));
}

absl::Status Game::Restart(const Rules& rules, const Position& layout,
                           uint64_t seed) {
  position_ = layout;
  RETURN_IF_ERROR(AddRandomWalls(static_cast<int>(rules.random_walls),
                                 DeriveStream(seed, Stream::kWalls),
                                 position_));
  *this = Game(rules, seed, std::move(position_));
  return absl::OkStatus();
}

Game::Game(const Rules& rules, uint64_t seed, Position position)
    : position_(std::move(position)),
      apple_stream_(seed),
      apple_count_(rules.apple_count),
      starve_steps_(rules.StarveSteps()),
      max_steps_(rules.max_steps),
      heading_(position_.player().heading()) {
  PlaceApplesAndJudge();
}

void Game::TakeUpCounts(uint64_t steps, uint64_t steps_since_apple) {
  score_.steps = steps;
  steps_since_apple_ = steps_since_apple;
  PlaceApplesAndJudge();
}

uint64_t Game::steps_moved() const {
  const bool died = score_.outcome == Outcome::kHitWall ||
                    score_.outcome == Outcome::kHitSelf ||
                    score_.outcome == Outcome::kHitRival;
  return score_.steps - (died ? 1 : 0);
}

void Game::Step(Direction player, Direction rival) {
  if (position_.has_rival()) {
    StepWithRival(player, rival);
  } else {
    StepAlone(player);
  }
}

[[gnu::flatten]] size_t Game::Run(std::span<const Direction> moves) {
  if (moves.empty()) return 0;
  // The last step always goes through StepAlone, which alone can end a game.
  const size_t allowed =
      std::min<uint64_t>({moves.size(), starve_steps_ - steps_since_apple_,
                          max_steps_ - score_.steps});
  // At length 2 the tail is also the neck, which Glide does not check.
  const auto [played, bends] = position_.player().length() > 2
                                   ? position_.Glide(moves.first(allowed - 1))
                                   : Position::Glided();
  score_.direction_changes += bends;
  score_.steps += played;
  steps_since_apple_ += played;
  if (played > 0) heading_ = moves[played - 1];
  StepAlone(moves[played]);
  return played + 1;
}

void Game::StepAlone(Direction direction) {
  CountStep(direction);
  const Cell target =
      position_.grid().Neighbor(position_.player().head(), direction);
  // This only saves time, for the usual way to eat.
  const std::vector<Cell>& apples = position_.apples();
  if (apple_count_ == 1 && apples.size() == 1 && apples.front() == target &&
      position_.free_count() > 0) {
    ++score_.apples;
    steps_since_apple_ = 0;
    position_.EatAndReplaceApple(apple_stream_.Below(position_.free_count()));
    if (score_.steps >= max_steps_) score_.outcome = Outcome::kStepLimit;
    return;
  }
  if (!position_.IsSafe(kPlayer, direction)) {
    score_.outcome = position_.tile(target) == Tile::kWall ? Outcome::kHitWall
                                                           : Outcome::kHitSelf;
    return;
  }
  MovePlayer(target);
  PlaceApplesAndJudge();
}

void Game::StepWithRival(Direction player, Direction rival) {
  CountStep(player);
  const std::array<Cell, kMaxSnakes> targets = {
      position_.grid().Neighbor(position_.player().head(), player),
      position_.grid().Neighbor(position_.snakes()[kRival].head(), rival)};
  score_.outcome = Fate(position_, kPlayer, targets);
  if (is_over()) return;

  // The rival's tail goes first and its head last: either snake may be
  // entering the cell that the other's tail leaves.
  const bool rival_survives =
      Fate(position_, kRival, targets) == Outcome::kInProgress;
  if (!rival_survives) {
    position_.RemoveRival();
  } else if (position_.tile(targets[kRival]) != Tile::kApple) {
    position_.LiftTail(kRival);
  }
  MovePlayer(targets[kPlayer]);
  if (rival_survives) position_.ExtendHead(kRival, targets[kRival]);
  PlaceApplesAndJudge();
}

void Game::CountStep(Direction direction) {
  assert(!is_over());
  ++score_.steps;
  ++steps_since_apple_;
  score_.direction_changes += direction != heading_ ? 1 : 0;
  heading_ = direction;
}

void Game::MovePlayer(Cell target) {
  if (position_.tile(target) == Tile::kApple) {
    ++score_.apples;
    steps_since_apple_ = 0;
  } else {
    position_.LiftTail(kPlayer);
  }
  position_.ExtendHead(kPlayer, target);
}

void Game::PlaceApplesAndJudge() {
  while (position_.apples().size() < apple_count_ &&
         position_.free_count() > 0) {
    position_.AddApple(
        position_.FreeCell(apple_stream_.Below(position_.free_count())));
  }
  if (position_.player().length() == position_.open_count()) {
    score_.outcome = Outcome::kFilled;
  } else if (steps_since_apple_ >= starve_steps_) {
    score_.outcome = Outcome::kStarved;
  } else if (score_.steps >= max_steps_) {
    score_.outcome = Outcome::kStepLimit;
  }
}

}  // namespace snakepit

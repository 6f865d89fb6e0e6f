#include "server/game/game.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "server/base/status_macros.h"
#include "server/game/random_walls.h"

namespace snakepit {
namespace {

// The number of moves that differ from the one before, eight at a time.
uint64_t CountDirectionChanges(std::span<const Direction> moves) {
  constexpr uint64_t kEveryByte = 0x0101010101010101;
  const auto change_flags = [&](size_t first) {
    uint64_t before = 0;
    uint64_t after = 0;
    std::memcpy(&before, &moves[first - 1], sizeof(before));
    std::memcpy(&after, &moves[first], sizeof(after));
    const uint64_t difference = before ^ after;
    return (difference | difference >> 1) & kEveryByte;
  };
  uint64_t changes = 0;
  size_t i = 1;
  if (moves.size() <= 8) {
    for (; i < moves.size(); ++i) changes += moves[i] != moves[i - 1] ? 1 : 0;
    return changes;
  }
  for (; i + 8 < moves.size(); i += 8)
    changes += (change_flags(i) * kEveryByte) >> 56;
  // The last eight, less those that are counted already.
  const size_t last = moves.size() - 8;
  return changes +
         (((change_flags(last) >> (8 * (i - last))) * kEveryByte) >> 56);
}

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

Game::Game(const Rules& rules, uint64_t seed, Position position)
    : position_(std::move(position)),
      apple_stream_(seed),
      apple_count_(rules.apple_count),
      starve_steps_(rules.StarveSteps()),
      max_steps_(rules.max_steps),
      heading_(position_.player().heading()) {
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

size_t Game::Run(std::span<const Direction> moves) {
  if (moves.empty()) return 0;
  // The last step always goes through StepAlone, which alone can end a game.
  const size_t allowed =
      std::min<uint64_t>({moves.size(), starve_steps_ - steps_since_apple_,
                          max_steps_ - score_.steps});
  // At length 2 the tail is also the neck, which Glide does not check.
  const size_t played = position_.player().length() > 2
                            ? position_.Glide(moves.first(allowed - 1))
                            : 0;
  if (played > 0) {
    score_.direction_changes += CountDirectionChanges(moves.first(played)) +
                                (moves[0] != heading_ ? 1 : 0);
    heading_ = moves[played - 1];
    score_.steps += played;
    steps_since_apple_ += played;
  }
  StepAlone(moves[played]);
  return played + 1;
}

void Game::StepAlone(Direction direction) {
  CountStep(direction);
  const Cell target =
      position_.grid().Neighbor(position_.player().head(), direction);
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

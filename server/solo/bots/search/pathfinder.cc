#include "server/solo/bots/search/pathfinder.h"

#include <algorithm>
#include <cstdlib>

namespace snakepit {

Pathfinder::Pathfinder(const Grid& grid, int snake)
    : snake_(snake), flood_(grid), open_(grid), apple_flood_(grid) {
  path_.reserve(grid.area());
}

void Pathfinder::Look(const Position& position) {
  position_ = &position;
  size_t count = 0;
  for (const Direction direction : kDirections) {
    careful_moves_[count] = direction;
    count += position.IsSafe(snake_, direction) ? 1 : 0;
  }
  careful_count_ = safe_count_ = count;
  if (!position.has_rival()) return;
  const auto is_contested = [&](Direction direction) {
    return IsContested(position.grid().Neighbor(snake().head(), direction));
  };
  const auto safe_moves = std::span(careful_moves_).first(count);
  if (!std::ranges::all_of(safe_moves, is_contested))
    careful_count_ -= std::ranges::remove_if(safe_moves, is_contested).size();
}

bool Pathfinder::IsContested(Cell cell) const {
  const Snake& other = position_->snakes()[1 - snake_];
  return std::ranges::any_of(kDirections, [&](Direction direction) {
    const Cell target = position_->grid().Neighbor(other.head(), direction);
    return cell == target ||
           (cell == other.tail() && position_->tile(target) == Tile::kApple);
  });
}

std::span<const Direction> Pathfinder::PathToApple() {
  is_path_continued_ = CanContinuePath();
  if (!is_path_continued_) {
    SearchForApple();
  } else if (!path_.empty()) {
    ++path_moves_made_;
  }
  last_head_ = snake().head();
  // At length 2 the tail is the neck, and so opens no way.
  const bool is_plain = !position_->has_rival() && snake().length() > 2;
  last_length_ = is_plain ? snake().length() : 0;
  return std::span(path_).subspan(path_moves_made_);
}

// A step that does not eat opens just one new cell, that of the tail. A new
// search would give the old answer unless a way as short leads through there.
bool Pathfinder::CanContinuePath() const {
  const Grid& grid = position_->grid();
  if (snake().length() != last_length_ || snake().neck() != last_head_)
    return false;
  if (!path_.empty() &&
      grid.Neighbor(last_head_, path_[path_moves_made_]) != snake().head()) {
    return false;
  }
  const Cell tail = snake().tail();
  if (!apple_flood_.Borders(tail)) return true;
  if (path_.empty()) return false;
  const auto moves_from_tail = [&](Cell cell) {
    const Point from = grid.PointOf(tail);
    const Point to = grid.PointOf(cell);
    return std::abs(to.x - from.x) + std::abs(to.y - from.y);
  };
  const int moves_left = path_.size() - path_moves_made_ - 1;
  const int moves_to_tail = moves_from_tail(snake().head());
  return std::ranges::all_of(apples_, [&](Cell apple) {
    return moves_to_tail + moves_from_tail(apple) > moves_left;
  });
}

void Pathfinder::SearchForApple() {
  const Grid& grid = position_->grid();
  Cell cell = snake().head();
  open_.SetToPassable(*position_);
  open_.Add(snake().tail());
  for (const Direction direction : kDirections)
    open_.Remove(grid.Neighbor(cell, direction));
  for (const Direction direction : careful_moves())
    open_.Add(grid.Neighbor(cell, direction));
  apples_.clear();
  for (const Cell apple : position_->apples()) {
    if (open_.Has(apple)) apples_.push_back(apple);
  }

  path_.clear();
  path_moves_made_ = 0;
  for (int left = apple_flood_.Distance(apples_, open_, cell).value_or(0);
       left > 0; --left) {
    path_.push_back(
        *std::ranges::find_if(kDirections, [&](Direction direction) {
          return apple_flood_.IsNearer(grid.Neighbor(cell, direction), left);
        }));
    cell = grid.Neighbor(cell, path_.back());
  }
}

std::optional<int> Pathfinder::TailDistanceAfter(
    std::span<const Direction> path) {
  const Grid& grid = position_->grid();
  open_.SetToPassable(*position_);
  Cell head = snake().head();
  Cell tail = snake().tail();
  int tail_moves = 0;
  for (const Direction move : path) {
    head = grid.Neighbor(head, move);
    if (position_->tile(head) != Tile::kApple) {
      open_.Add(tail);
      // Past the old head, the tail goes along the path too.
      ++tail_moves;
      tail = tail_moves < snake().length()
                 ? snake().FromTail(tail_moves)
                 : grid.Neighbor(tail, path[tail_moves - snake().length()]);
    }
    open_.Remove(head);
  }
  return flood_.Distance({&head, 1}, open_, tail);
}

Direction Pathfinder::RoomiestMove() {
  Direction best = snake().heading();
  int most_room = 0;
  open_.SetToPassable(*position_);
  open_.Add(snake().tail());
  for (const Direction direction : careful_moves()) {
    const int room = flood_.Room(
        position_->grid().Neighbor(snake().head(), direction), open_);
    if (room > most_room) {
      most_room = room;
      best = direction;
    }
  }
  return best;
}

Plan Pathfinder::PlanAside(Direction move) {
  const bool has_path = !path_.empty();
  if (safe_count_ == 0) return Plan::Stall(move, "It has no safe move.");
  if (!has_path && OnlyContestedWaysLeadToApples()) {
    return Plan::Stall(move,
                       "The way to an apple begins with a cell that the rival "
                       "could take too.");
  }
  if (careful_count_ == 1) {
    Plan plan = Plan::Single(move, has_path ? Reason::kRoute : Reason::kStall);
    plan.stall_cause = safe_count_ == 1
                           ? "It is the only move."
                           : "It is the only move that the rival cannot block.";
    return plan;
  }
  return Plan::Stall(
      move, has_path ? "The shortest path to an apple would cut it off from "
                       "its tail."
                     : "It sees no clear path to an apple.");
}

// Requires that no path begins with a careful move.
bool Pathfinder::OnlyContestedWaysLeadToApples() {
  if (careful_count_ == safe_count_) return false;
  open_.SetToPassable(*position_);
  open_.Add(snake().tail());
  return flood_.Distance(position_->apples(), open_, snake().head())
      .has_value();
}

}  // namespace snakepit

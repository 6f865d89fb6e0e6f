#include "server/battle/rules/position.h"

#include <algorithm>
#include <cassert>
#include <limits>

namespace snakepit::battle {

Position::Position(const Rules& rules)
    : board_(BoardOf(rules)),
      mode_(rules.mode),
      hazard_damage_(rules.hazard_damage),
      occupants_(board_.area()),
      has_food_(board_.area()),
      hazards_(board_.area()) {
  // The move itself takes the last point of health.
  if (!rules.map.empty() && hazard_damage_ > 0)
    hazards_in_a_wall_ = (kFullHealth - 2) / hazard_damage_ + 1;
  if (!rules.start.has_value()) return;
  turn_ = rules.start->turn;
  for (const GivenSnake& snake : rules.start->snakes)
    AddSnake(snake.body, static_cast<int>(snake.health));
  for (const Point point : rules.start->hazards)
    AddHazard(board_.CellAt(point));
  if (IsConstrictor(mode_) && rules.map.empty()) return;
  for (const Point point : rules.start->food) AddFood(board_.CellAt(point));
}

std::vector<Point> Position::Body(int seat) const {
  const Snake& snake = snakes_[seat];
  std::vector<Point> body(snake.length(), snake.tail());
  for (int link = 0, i = snake.links(); i > 0; ++link, --i)
    body[i - 1] = board_.Neighbor(body[i], snake.Link(link));
  return body;
}

int Position::Place(int seat) const {
  if (snakes_[seat].is_alive()) return 1;
  int place = 1;
  for (int other = 0; other < seats(); ++other) {
    place += snakes_[other].is_alive() ||
             snakes_[other].last_turn() > snakes_[seat].last_turn();
  }
  return place;
}

void Position::AddSnake(std::span<const Point> body, int health) {
  assert(seats() < kMaxSeats && !body.empty());
  Snake& snake = snakes_.emplace_back();
  ++living_;
  snake.health_ = health;
  snake.head_ = snake.tail_ = body.back();
  occupants_[board_.CellAt(body.back())] = seats();
  for (auto next = body.rbegin() + 1; next != body.rend(); ++next) {
    if (*next == snake.head_) {
      ++snake.stacked_;
      continue;
    }
    const Direction move =
        *std::ranges::find_if(kDirections, [&](Direction direction) {
          return board_.Neighbor(snake.head_, direction) == *next;
        });
    snake.PushHead(move, board_);
    occupants_[board_.CellAt(*next)] = seats();
  }
}

void Position::RestartSnake(std::span<const Point> body) {
  assert(seats() == 1 && living_ == 1);
  snakes_.clear();
  living_ = 0;
  std::ranges::fill(occupants_, 0);
  ClearFood();
  AddSnake(body, kFullHealth);
}

void Position::AddFood(Cell cell) {
  assert(!HasFood(cell));
  has_food_[cell] = 1;
  food_.push_back(cell);
}

void Position::RemoveFood(Cell cell) {
  has_food_[cell] = 0;
  food_.erase(std::remove(food_.begin(), food_.end(), cell), food_.end());
}

void Position::ClearFood() {
  for (const Cell cell : food_) has_food_[cell] = 0;
  food_.clear();
}

inline void Position::Move(int seat, Direction move) {
  Snake& snake = snakes_[seat];
  snake.PushHead(move, board_);
  --snake.health_;
  if (snake.stacked_ > 0) {
    --snake.stacked_;
  } else {
    occupants_[board_.CellAt(snake.tail_)] = 0;
    snake.PopTail(board_);
  }
}

inline bool Position::FeedOrStarve(int seat) {
  Snake& snake = snakes_[seat];
  if (!board_.Contains(snake.head_)) {
    Remove(seat,
           snake.health_ == 0 ? Cause::kOutOfHealth : Cause::kWallCollision);
    return false;
  }
  const Cell cell = board_.CellAt(snake.head_);
  if (HasFood(cell)) {
    snake.health_ = kFullHealth;
    ++snake.stacked_;
    // A snake of one segment grows under its own head.
    if (snake.links() == 0) occupants_[cell] = seat + 1;
    return true;
  }
  snake.health_ = std::clamp(snake.health_ - hazards_[cell] * hazard_damage_, 0,
                             kFullHealth);
  if (snake.health_ == 0)
    Remove(seat, hazards_[cell] > 0 ? Cause::kHazard : Cause::kOutOfHealth);
  return false;
}

inline Cause Position::Collision(int seat) const {
  const Snake& snake = snakes_[seat];
  if (const int hit = SeatAt(board_.CellAt(snake.head_)); hit != kNobody) {
    const bool is_under_own_head = snake.links() == 0 && snake.stacked_ > 0;
    return hit == seat || is_under_own_head ? Cause::kSelfCollision
                                            : Cause::kSnakeCollision;
  }
  for (int i = 0; i < seats(); ++i) {
    const Snake& other = snakes_[i];
    if (i != seat && other.head_ == snake.head_ && other.is_alive() &&
        other.length() >= snake.length()) {
      return Cause::kHeadCollision;
    }
  }
  return Cause::kNone;
}

void Position::Remove(int seat, Cause cause) {
  assert(snakes_[seat].is_alive() && cause != Cause::kNone);
  snakes_[seat].cause_ = cause;
  snakes_[seat].last_turn_ = turn_;
  --living_;
  const uint8_t removed = seat + 1;
  for (uint8_t& occupant : std::span(occupants_.data(), occupants_.size()))
    occupant = occupant == removed ? 0 : occupant;
}

// What lies in a direction cannot be predicted, so this does not branch on it.
uint32_t Position::OpenMoves(int seat) const {
  const auto [x, y] = snakes_[seat].head();
  const int right = board_.width() - 1;
  const int bottom = board_.height() - 1;
  const std::array<Cell, 4> cells = {
      board_.CellAt({x, y == 0 ? bottom : y - 1}),
      board_.CellAt({x == right ? 0 : x + 1, y}),
      board_.CellAt({x, y == bottom ? 0 : y + 1}),
      board_.CellAt({x == 0 ? right : x - 1, y})};
  const auto moves_to = [&](auto is_meant) {
    uint32_t moves = 0;
    for (int i = 0; i < 4; ++i) moves |= uint32_t{is_meant(cells[i])} << i;
    return moves;
  };
  uint32_t open = moves_to([&](Cell cell) { return SeatAt(cell) == kNobody; });
  for (const Snake& snake : snakes_) {
    const bool leaves_tail = snake.is_alive() & (snake.stacked() == 0);
    const Cell tail = leaves_tail ? board_.CellAt(snake.tail()) : -1;
    open |= moves_to([&](Cell cell) { return cell == tail; });
  }
  if (hazards_in_a_wall_ != std::numeric_limits<int>::max())
    open &= ~moves_to([&](Cell cell) { return IsWall(cell); });
  if (board_.is_wrapped()) return open;
  return open & (uint32_t{y != 0} | uint32_t{x != right} << 1 |
                 uint32_t{y != bottom} << 2 | uint32_t{x != 0} << 3);
}

void Position::Play(const Moves& moves) {
  ++turn_;
  const int seats = this->seats();
  for (int seat = 0; seat < seats; ++seat) {
    if (snakes_[seat].is_alive()) Move(seat, moves[seat]);
  }
  // Food stays until all have eaten, since several heads can share one.
  std::array<bool, kMaxSeats> has_eaten = {};
  for (int seat = 0; seat < seats; ++seat) {
    if (snakes_[seat].is_alive()) has_eaten[seat] = FeedOrStarve(seat);
  }
  std::array<Cause, kMaxSeats> collisions = {};
  for (int seat = 0; seat < seats; ++seat) {
    if (has_eaten[seat]) RemoveFood(board_.CellAt(snakes_[seat].head_));
    if (snakes_[seat].is_alive()) collisions[seat] = Collision(seat);
  }
  for (int seat = 0; seat < seats; ++seat) {
    Snake& snake = snakes_[seat];
    if (collisions[seat] != Cause::kNone) Remove(seat, collisions[seat]);
    if (!snake.is_alive()) continue;
    occupants_[board_.CellAt(snake.head_)] = seat + 1;
    if (IsConstrictor(mode_)) {
      snake.health_ = kFullHealth;
      snake.stacked_ = std::max(snake.stacked_, 1);
    }
  }
  if (IsConstrictor(mode_)) ClearFood();
}

}  // namespace snakepit::battle

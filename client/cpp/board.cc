#include "snakepit/board.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace snakepit::client {
namespace {

constexpr int kMaxHealth = 100;
constexpr std::string_view kLetters = "URDL";
constexpr std::array kDirections = {Direction::kUp, Direction::kRight,
                                    Direction::kDown, Direction::kLeft};

template <typename Cells>
Cells CellsOf(const google::protobuf::RepeatedPtrField<v1::Point>& points) {
  Cells cells;
  for (const v1::Point& point : points) cells.push_back({point.x(), point.y()});
  return cells;
}

v1::Outcome NearestOutcome(v1::DeathCause cause) {
  switch (cause) {
    case v1::DEATH_CAUSE_HAZARD:
    case v1::DEATH_CAUSE_OUT_OF_HEALTH:
      return v1::OUTCOME_STARVED;
    case v1::DEATH_CAUSE_WALL_COLLISION:
      return v1::OUTCOME_HIT_WALL;
    case v1::DEATH_CAUSE_SNAKE_SELF_COLLISION:
      return v1::OUTCOME_HIT_SELF;
    case v1::DEATH_CAUSE_SNAKE_COLLISION:
    case v1::DEATH_CAUSE_HEAD_COLLISION:
      return v1::OUTCOME_HIT_RIVAL;
    default:
      return v1::OUTCOME_STEP_LIMIT;
  }
}

}  // namespace

const char* Name(Direction direction) {
  return std::array{"up", "right", "down", "left"}[static_cast<int>(direction)];
}

char Letter(Direction direction) {
  return kLetters[static_cast<int>(direction)];
}

std::string OutcomeName(v1::Outcome outcome) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Outcome_Name(outcome), "OUTCOME_"));
}

Cell Neighbor(Cell cell, Direction direction) {
  constexpr std::array<Cell, 4> kOffsets = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const Cell offset = kOffsets[static_cast<int>(direction)];
  return {cell.x + offset.x, cell.y + offset.y};
}

Board::Board(const v1::Rules& rules, const v1::GameState& state, uint64_t game)
    : width_(static_cast<int>(state.position().width())),
      height_(static_cast<int>(state.position().height())),
      apples_(CellsOf<std::vector<Cell>>(state.position().apples())),
      walls_(CellsOf<std::vector<Cell>>(state.position().walls())),
      cover_(width_ * height_),
      game_(game),
      step_(state.score().steps()),
      steps_since_apple_(state.steps_since_apple()),
      starve_steps_(rules.starve_steps()),
      max_steps_(rules.has_max_steps() ? rules.max_steps()
                                       : std::numeric_limits<uint64_t>::max()),
      outcome_(state.score().outcome()) {
  for (const Cell wall : walls_) Cover(wall, 1);
  for (const v1::Snake& snake : state.position().snakes()) {
    Body& body = body_.empty() ? body_ : rivals_.emplace_back();
    body = CellsOf<Body>(snake.body());
    for (const Cell cell : body) Cover(cell, 1);
  }
}

Board::Board(const v1::BattleRules& rules, const v1::BattleTurn& turn)
    : width_(static_cast<int>(turn.position().width())),
      height_(static_cast<int>(turn.position().height())),
      apples_(CellsOf<std::vector<Cell>>(turn.position().food())),
      cover_(width_ * height_),
      game_(turn.game()),
      step_(turn.position().turn()),
      steps_since_apple_(kMaxHealth -
                         turn.position().snakes(turn.seat()).health()),
      starve_steps_(kMaxHealth),
      max_steps_(rules.has_max_turns()
                     ? uint64_t{rules.start().turn()} + rules.max_turns()
                     : std::numeric_limits<uint64_t>::max()),
      outcome_(turn.is_over()
                   ? NearestOutcome(turn.position().snakes(turn.seat()).cause())
                   : v1::OUTCOME_IN_PROGRESS),
      mode_(rules.mode()),
      map_(rules.map()),
      seat_(turn.seat()),
      hazards_(CellsOf<std::vector<Cell>>(turn.position().hazards())),
      hazard_damage_(rules.hazard_damage()) {
  snakes_.reserve(turn.position().snakes_size());
  for (const v1::BattleSnake& sent : turn.position().snakes()) {
    const bool is_own = snakes_.size() == seat_;
    snakes_.push_back({CellsOf<Body>(sent.body()),
                       static_cast<int>(sent.health()), sent.cause()});
    const Snake& snake = snakes_.back();
    if (is_own) body_ = snake.body;
    if (!snake.is_alive()) continue;
    if (!is_own) rivals_.push_back(snake.body);
    for (const Cell cell : snake.body) Cover(cell, 1);
  }
}

Direction Board::heading() const {
  const auto neck =
      std::ranges::find_if(body_, [&](Cell cell) { return cell != head(); });
  if (neck == body_.end()) return Direction::kUp;
  for (const Direction direction : kDirections) {
    if (Next(*neck, direction) == head()) return direction;
  }
  return Direction::kUp;
}

int Board::health() const {
  if (is_battle()) return snakes_[seat_].health;
  return kMaxHealth -
         static_cast<int>(kMaxHealth * steps_since_apple_ / starve_steps_);
}

Cell Board::Next(Cell cell, Direction direction) const {
  const Cell next = Neighbor(cell, direction);
  if (!is_wrapped()) return next;
  return {(next.x + width_) % width_, (next.y + height_) % height_};
}

bool Board::IsSafeInBattle(Cell target) const {
  // Each snake's last segment moves on. A stacked tail leaves another behind.
  const auto leaving = std::ranges::count_if(snakes_, [&](const Snake& snake) {
    return snake.is_alive() && snake.body.back() == target;
  });
  if (cover_[target.y * width_ + target.x] > leaving) return false;
  return std::ranges::find(apples_, target) != apples_.end() ||
         health() > 1 + hazard_damage_ * std::ranges::count(hazards_, target);
}

bool Board::IsSafe(Direction direction) const {
  const Cell target = Next(head(), direction);
  if (!Contains(target)) return false;
  if (is_battle()) return IsSafeInBattle(target);
  if (cover_[target.y * width_ + target.x] == 0) return true;
  const auto ends_there = [&](const Body& body) {
    return body.back() == target;
  };
  return target != body_[1] &&
         (ends_there(body_) || std::ranges::any_of(rivals_, ends_there));
}

std::vector<Direction> Board::safe_moves() const {
  std::vector<Direction> moves;
  moves.reserve(kDirections.size());
  for (const Direction direction : kDirections) {
    if (IsSafe(direction)) moves.push_back(direction);
  }
  return moves;
}

uint64_t Board::steps_left() const {
  return std::min(starve_steps_ - steps_since_apple_, max_steps_ - step_);
}

bool Board::Foresee(Direction direction) {
  const Cell target = Neighbor(head(), direction);
  if (is_battle() || !rivals_.empty() || steps_left() <= 1 ||
      !IsSafe(direction) ||
      std::ranges::find(apples_, target) != apples_.end()) {
    return false;
  }
  foreseen_tails_.push_back(body_.back());
  Cover(body_.back(), -1);
  body_.pop_back();
  body_.push_front(target);
  Cover(target, 1);
  ++step_;
  ++steps_since_apple_;
  return true;
}

absl::Status Board::Apply(const v1::GameDelta& delta) {
  const auto misfit = [] {
    return absl::DataLossError("a delta does not fit the game before it");
  };
  if (delta.snakes().empty() || delta.snakes_size() > std::ssize(rivals_) + 1)
    return misfit();
  // The server has not played an answer that came too late.
  for (; foreseen_tails_.size() > delta.snakes(0).moves().size();
       foreseen_tails_.pop_back()) {
    if (delta.score().outcome() == v1::OUTCOME_IN_PROGRESS) return misfit();
    Cover(head(), -1);
    body_.pop_front();
    body_.push_back(foreseen_tails_.back());
    Cover(body_.back(), 1);
  }
  for (; std::ssize(rivals_) >= delta.snakes_size(); rivals_.pop_back()) {
    for (const Cell cell : rivals_.back()) Cover(cell, -1);
  }
  for (int i = 0; i < delta.snakes_size(); ++i) {
    const v1::SnakeDelta& snake = delta.snakes(i);
    const std::string moves = snake.moves().substr(foreseen_tails_.size());
    foreseen_tails_.clear();
    if (!MoveSnake(moves, snake.length(), i == 0 ? body_ : rivals_[i - 1]))
      return misfit();
  }
  for (const v1::Point& apple : delta.apples_removed())
    std::erase(apples_, Cell{apple.x(), apple.y()});
  for (const v1::Point& apple : delta.apples_added())
    apples_.push_back({apple.x(), apple.y()});
  step_ = delta.score().steps();
  steps_since_apple_ = delta.steps_since_apple();
  outcome_ = delta.score().outcome();
  return absl::OkStatus();
}

bool Board::MoveSnake(const std::string& moves, size_t length, Body& body) {
  if (length < 2 || moves.find_first_not_of(kLetters) != std::string::npos)
    return false;
  for (const char letter : moves) {
    body.push_front(Neighbor(body.front(), kDirections[kLetters.find(letter)]));
    Cover(body.front(), 1);
  }
  for (; body.size() > length; body.pop_back()) Cover(body.back(), -1);
  return body.size() == length;
}

bool Board::Contains(Cell cell) const {
  return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
}

void Board::Cover(Cell cell, int change) {
  if (Contains(cell)) cover_[cell.y * width_ + cell.x] += change;
}

std::string Board::Draw() const {
  std::string text;
  for (int i = 1; i <= width_ * height_; ++i)
    text += i % width_ == 0 ? ".\n" : ". ";
  const auto mark = [&](const auto& cells, char first, char rest) {
    for (const Cell cell : cells) {
      if (Contains(cell))
        text[2 * (cell.y * width_ + cell.x)] =
            cell == cells.front() ? first : rest;
    }
  };
  mark(hazards_, '~', '~');
  mark(walls_, '#', '#');
  mark(apples_, '*', '*');
  for (const Body& rival : rivals_) mark(rival, 'X', 'x');
  mark(body_, '@', 'o');
  return text;
}

}  // namespace snakepit::client

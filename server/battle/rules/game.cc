#include "server/battle/rules/game.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <string_view>
#include <utility>

namespace snakepit::battle {
namespace {

// A stream's tag is its name in ASCII.
constexpr Random NamedStream(uint64_t seed, std::string_view name) {
  uint64_t tag = 0;
  for (const char letter : name) tag = tag << 8 | static_cast<uint8_t>(letter);
  return DeriveStream(seed, static_cast<Stream>(tag));
}

void ShuffleStarts(std::span<Point> starts, Random& random) {
  for (size_t i = starts.size() - 1; i > 0; --i)
    std::swap(starts[i], starts[random.Below(i + 1)]);
}

// Puts a food diagonally beside a head, away from the middle.
void PlaceFirstFood(Point head, Random& random, Position& position) {
  const Board& board = position.board();
  const int middle = board.width() / 2;
  const auto is_outward = [&](int from, int step) {
    return (from - middle) * step > 0;
  };
  const auto is_edge = [&](int at) {
    return at == 0 || at == board.width() - 1;
  };
  std::array<Cell, 4> cells = {};
  int count = 0;
  for (const int dy : {-1, 1}) {
    for (const int dx : {-1, 1}) {
      const Point point = {head.x + dx, head.y + dy};
      if ((is_outward(head.x, dx) || is_outward(head.y, dy)) &&
          !(is_edge(point.x) && is_edge(point.y)) &&
          !position.HasFood(board.CellAt(point))) {
        cells[count++] = board.CellAt(point);
      }
    }
  }
  position.AddFood(cells[random.Below(count)]);
}

void PlaceUsualStart(int seats, Random random, Position& position) {
  const int size = position.board().width();
  const int far = size - 2;
  const int mid = size / 2;
  std::array<Point, kMaxSeats> starts = {{{1, 1},
                                          {far, 1},
                                          {1, far},
                                          {far, far},  // The corners.
                                          {mid, 1},
                                          {1, mid},
                                          {far, mid},
                                          {mid, far}}};
  ShuffleStarts(std::span(starts).first(4), random);
  ShuffleStarts(std::span(starts).last(4), random);
  if (random.Below(2) != 0) std::ranges::rotate(starts, starts.begin() + 4);
  for (const Point head : std::span(starts).first(seats))
    position.AddSnake(std::array{head, head, head}, kFullHealth);

  if (position.mode() == Mode::kConstrictor) return;
  if (seats <= 4 || size >= 11) {
    for (const Point head : std::span(starts).first(seats))
      PlaceFirstFood(head, random, position);
  }
  position.AddFood(position.board().CellAt({mid, mid}));
}

}  // namespace

Game::Game(const Rules& rules, uint64_t seed)
    : position_(rules),
      food_random_(NamedStream(seed, "food")),
      hazard_random_(NamedStream(seed, "hazards")),
      minimum_food_(rules.minimum_food),
      food_chance_(static_cast<int>(rules.food_chance)),
      shrink_interval_(rules.shrink_interval),
      max_turns_(rules.max_turns) {
  if (!rules.start.has_value()) {
    PlaceUsualStart(static_cast<int>(rules.seats), NamedStream(seed, "start"),
                    position_);
  }
  if (rules.mode == Mode::kRoyale) safe_ = AroundSafeCells(position_);
}

Game::Rectangle Game::AroundSafeCells(const Position& position) {
  const Board& board = position.board();
  Rectangle safe = {board.width(), -1, board.height(), -1};
  for (Cell cell = 0; cell < board.area(); ++cell) {
    if (position.HazardsAt(cell) > 0) continue;
    const auto [x, y] = board.PointOf(cell);
    safe = {std::min(safe.left, x), std::max(safe.right, x),
            std::min(safe.top, y), std::max(safe.bottom, y)};
  }
  return safe;
}

void Game::Play(const Moves& moves) {
  assert(!is_over());
  position_.Play(moves);
  ++turns_played_;
  if (position_.IsDecided() || position_.mode() == Mode::kConstrictor) return;

  if (position_.food().size() < minimum_food_) {
    while (position_.food().size() < minimum_food_ && DrawFood()) continue;
  } else if (food_chance_ > 0 && food_random_.Below(100) < food_chance_ - 1) {
    DrawFood();
  }
  if (position_.mode() == Mode::kRoyale &&
      position_.turn() % shrink_interval_ == 0) {
    Shrink();
  }
}

bool Game::DrawFood() {
  const Board board = position_.board();
  std::array<uint8_t, kMaxArea> is_free;
  int count = 0;
  for (Cell cell = 0; cell < board.area(); ++cell) {
    is_free[cell] = static_cast<uint8_t>(position_.SeatAt(cell) == kNobody) &
                    static_cast<uint8_t>(!position_.HasFood(cell));
    count += is_free[cell];
  }
  for (int seat = 0; seat < position_.seats(); ++seat) {
    const Snake& snake = position_.snake(seat);
    if (!snake.is_alive()) continue;
    for (const Direction direction : kDirections) {
      const Point beside = Board::Beside(snake.head(), direction);
      if (board.Contains(beside))
        count -= std::exchange(is_free[board.CellAt(beside)], 0);
    }
  }
  if (count == 0) return false;
  Cell cell = -1;
  for (int left = food_random_.Below(count); left >= 0;)
    left -= is_free[++cell];
  position_.AddFood(cell);
  return true;
}

void Game::Shrink() {
  const int edge = hazard_random_.Below(4);
  safe_.left += edge == 0;
  safe_.right -= edge == 1;
  safe_.top += edge == 2;
  safe_.bottom -= edge == 3;
  const Board& board = position_.board();
  for (Cell cell = 0; cell < board.area(); ++cell) {
    const auto [x, y] = board.PointOf(cell);
    const bool is_safe = x >= safe_.left && x <= safe_.right &&
                         y >= safe_.top && y <= safe_.bottom;
    if (!is_safe && position_.HazardsAt(cell) == 0) position_.AddHazard(cell);
  }
}

Random SeatStream(uint64_t seed, int seat) {
  const std::array name = {'s', 'e', 'a', 't', static_cast<char>('0' + seat)};
  return NamedStream(seed, {name.data(), name.size()});
}

}  // namespace snakepit::battle

// A position as the duelist's search sees it: small, and quick to copy and to
// play on. The snakes are numbered from 0, its own. Hazards stay as they are,
// and no food is added.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_WORLD_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_WORLD_H_

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstdint>

#include "server/battle/bots/duelist/cell_set.h"
#include "server/battle/rules/position.h"

namespace snakepit::battle::duelist {

inline constexpr int kMostTurnsAhead = 64;

using Snakes = boost::container::static_vector<int, kMaxSeats>;

// A move for each snake, in two bits.
using PackedMoves = uint32_t;
constexpr int MoveOf(PackedMoves moves, int snake) {
  return static_cast<int>(moves >> 2 * snake & 3);
}
constexpr PackedMoves WithMove(PackedMoves moves, int snake, int move) {
  return (moves & ~(3U << 2 * snake)) | static_cast<uint32_t>(move)
                                            << 2 * snake;
}

// What all positions of one search share.
template <typename Set>
struct Terrain {
  static constexpr Square kOffBoard = kSquareCount;

  explicit Terrain(const Position& position)
      : board(position.board()),
        mode(position.mode()),
        is_solo(position.is_solo()) {
    for (int y = 0; y < board.height(); ++y) {
      for (int x = 0; x < board.width(); ++x) Survey(position, {x, y});
    }
  }

  // Returns the cells one move away. It may hold some beyond the board.
  Set Around(const Set& cells) const {
    const Set near = cells.Left() | cells.Right() | cells.Up() | cells.Down();
    if (!board.is_wrapped()) return near;
    return near | cells.Left(board.width() - 1) |
           cells.Right(board.width() - 1) | (cells.RowEverywhere(0) & bottom) |
           (cells.RowEverywhere(board.height() - 1) & top);
  }

  Board board;
  Mode mode;
  bool is_solo;
  Set ground;  // All but the walls.
  Set hazards;
  Set top;
  Set bottom;
  Set edge;  // Empty if the edges join.
  Set dark;  // As on a chessboard.
  // By Square.
  const Set* only = SetsOfOneCell();
  std::array<std::array<Square, 4>, kSquareCount> neighbors;
  std::array<int16_t, kSquareCount> damage;
  // By snake: its seat, and the squares that it has been on, oldest first. A
  // move overwrites that of any other line of play at the same depth.
  std::array<int, kMaxSeats> seats;
  std::array<std::array<Square, kMaxArea + kMostTurnsAhead>, kMaxSeats> trails;

 private:
  static const Set* SetsOfOneCell() {
    static const auto* const kSets = [] {
      auto* const sets = new std::array<Set, kSquareCount>();
      for (int square = 0; square < kSquareCount; ++square) {
        const Point point = PointOf(square);
        if (Set::Fits({point.x + 1, point.y + 1, false}))
          (*sets)[square].Add(point);
      }
      return sets;
    }();
    return kSets->data();
  }

  void Survey(const Position& position, Point point) {
    const Cell cell = board.CellAt(point);
    const Square square = SquareAt(point);
    damage[square] = static_cast<int16_t>(
        std::clamp(position.HazardsAt(cell) * position.hazard_damage(),
                   -kFullHealth, kFullHealth));
    if (!position.IsWall(cell)) ground |= only[square];
    if (damage[square] > 0) hazards |= only[square];
    if (point.y == 0) top |= only[square];
    if (point.y == board.height() - 1) bottom |= only[square];
    if ((point.x + point.y) % 2 == 0) dark |= only[square];
    for (const Direction move : kDirections) {
      const Point to = board.Neighbor(point, move);
      neighbors[square][Index(move)] =
          board.Contains(to) ? SquareAt(to) : kOffBoard;
      if (!board.Contains(to)) edge |= only[square];
    }
  }
};

struct Body {
  bool is_alive() const { return health > 0; }
  int length() const { return head - tail + 1 + stacked; }

  // Places in the snake's trail.
  int16_t tail;
  int16_t head;
  int16_t stacked;
  int16_t health;
};

template <typename Set>
class World {
 public:
  // Leaves out the removed snakes. The one in `seat` must be alive.
  World(const Position& position, int seat, Terrain<Set>& terrain)
      : terrain_(&terrain) {
    for (int i = 0; i < position.seats(); ++i) {
      const int next = (seat + i) % position.seats();
      if (position.snake(next).is_alive()) AddSnake(position.snake(next), next);
    }
    for (const Cell cell : position.food())
      food_ |= terrain.only[SquareAt(position.board().PointOf(cell))];
  }

  const Terrain<Set>& terrain() const { return *terrain_; }
  int snakes() const { return snakes_; }
  int living() const { return living_; }
  const Body& body(int snake) const { return bodies_[snake]; }
  Square head(int snake) const {
    return terrain_->trails[snake][bodies_[snake].head];
  }
  Square tail(int snake) const {
    return terrain_->trails[snake][bodies_[snake].tail];
  }
  int HeadsApart(int one, int other) const {
    return terrain_->board.MovesApart(PointOf(head(one)), PointOf(head(other)));
  }
  // Returns the living rivals, the nearest head first.
  Snakes RivalsByDistance() const {
    return LivingBy(1, [&](int snake) { return HeadsApart(0, snake); });
  }
  Snakes LongestFirst() const {
    return LivingBy(0, [&](int snake) { return -bodies_[snake].length(); });
  }
  const Set& occupied() const { return occupied_; }
  const Set& food() const { return food_; }

  // Returns the cells that Position::IsOpen.
  Set OpenCells() const {
    Set open = terrain_->ground - occupied_;
    for (int snake = 0; snake < snakes_; ++snake) {
      if (bodies_[snake].is_alive() && bodies_[snake].stacked == 0)
        open |= terrain_->only[tail(snake)];
    }
    return open;
  }
  // Returns a bit for each move from a square into one of `cells`.
  uint32_t MovesInto(const Set& cells, Square from) const {
    uint32_t moves = 0;
    for (int move = 0; move < 4; ++move) {
      const Square to = terrain_->neighbors[from][move];
      const bool is_on_board = to != Terrain<Set>::kOffBoard;
      moves |= uint32_t{is_on_board && cells.Has(to)} << move;
    }
    return moves;
  }

  // As Position::Play, with which a test compares it.
  void Play(PackedMoves moves) {
    std::array<Square, kMaxSeats> heads;
    Set eaten;
    for (int snake = 0; snake < snakes_; ++snake) {
      if (bodies_[snake].is_alive())
        heads[snake] = Move(snake, MoveOf(moves, snake), eaten);
    }
    food_ -= eaten;
    uint32_t crashed = 0;
    for (int snake = 0; snake < snakes_; ++snake) {
      if (bodies_[snake].is_alive())
        crashed |= uint32_t{Crashes(snake, heads)} << snake;
    }
    for (int snake = 0; snake < snakes_; ++snake) {
      Body& body = bodies_[snake];
      if ((crashed >> snake & 1) != 0) Remove(snake);
      if (!body.is_alive()) continue;
      occupied_ |= terrain_->only[heads[snake]];
      if (!IsConstrictor(terrain_->mode)) continue;
      body.health = kFullHealth;
      body.stacked = std::max<int16_t>(body.stacked, 1);
      food_ = {};
    }
  }

 private:
  // Sorts the living snakes from `first` on. Equals keep their order.
  template <typename Key>
  Snakes LivingBy(int first, Key key) const {
    Snakes sorted;
    for (int snake = first; snake < snakes_; ++snake) {
      if (!bodies_[snake].is_alive()) continue;
      sorted.push_back(snake);
      for (int i = sorted.size() - 1; i > 0 && key(snake) < key(sorted[i - 1]);
           --i)
        std::swap(sorted[i], sorted[i - 1]);
    }
    return sorted;
  }

  void AddSnake(const Snake& snake, int seat) {
    Point point = snake.tail();
    for (int link = 0;; ++link) {
      terrain_->trails[snakes_][link] = SquareAt(point);
      occupied_ |= terrain_->only[SquareAt(point)];
      if (link == snake.links()) break;
      point = terrain_->board.Neighbor(point, snake.Link(link));
    }
    terrain_->seats[snakes_] = seat;
    bodies_[snakes_] = {0, static_cast<int16_t>(snake.links()),
                        static_cast<int16_t>(snake.stacked()),
                        static_cast<int16_t>(snake.health())};
    living_ = ++snakes_;
  }

  // Moves and feeds a snake, or removes it. Returns its new head, which is not
  // yet among the occupied cells.
  Square Move(int snake, int move, Set& eaten) {
    Body& body = bodies_[snake];
    const Square to = terrain_->neighbors[head(snake)][move];
    terrain_->trails[snake][++body.head] = to;
    if (body.stacked > 0) {
      --body.stacked;
    } else {
      occupied_ -= terrain_->only[tail(snake)];
      ++body.tail;
    }
    if (to == Terrain<Set>::kOffBoard) {
      body.health = 0;
    } else if (food_.Has(to)) {
      eaten |= terrain_->only[to];
      body.health = kFullHealth;
      ++body.stacked;
    } else {
      body.health = static_cast<int16_t>(
          std::min(body.health - 1 - terrain_->damage[to], kFullHealth));
    }
    if (!body.is_alive()) Remove(snake);
    return to;
  }

  bool Crashes(int snake, const std::array<Square, kMaxSeats>& heads) const {
    const Body& body = bodies_[snake];
    // A snake of one segment grows under its own head.
    bool crashes = occupied_.Has(heads[snake]) ||
                   (body.head == body.tail && body.stacked > 0);
    for (int other = 0; other < snakes_; ++other) {
      crashes |= other != snake && bodies_[other].is_alive() &&
                 heads[other] == heads[snake] &&
                 bodies_[other].length() >= body.length();
    }
    return crashes;
  }

  void Remove(int snake) {
    Body& body = bodies_[snake];
    for (int place = body.tail; place < body.head; ++place)
      occupied_ -= terrain_->only[terrain_->trails[snake][place]];
    body.health = 0;
    --living_;
  }

  Set occupied_;
  Set food_;
  Terrain<Set>* terrain_;
  int snakes_ = 0;
  int living_ = 0;
  std::array<Body, kMaxSeats> bodies_ = {};
};

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_WORLD_H_

#include "server/battle/bots/duelist/territory.h"

#include <cstdint>
#include <span>

#include "server/battle/bots/duelist/cell_set.h"

namespace snakepit::battle::duelist {
namespace {

template <typename Set>
class SetFinder final : public TerritoryFinder {
 public:
  explicit SetFinder(const Board& board) : shape_(board) {}

  void NoteHazards(const Position& position) override {
    hazards_ = {};
    ground_ = {};
    for (Cell cell = 0; cell < position.board().area(); ++cell) {
      if (position.HazardsAt(cell) * position.hazard_damage() > 0)
        Add(hazards_, cell);
      if (!position.IsWall(cell)) Add(ground_, cell);
    }
  }

  void Find(const Position& position, Territories& territories) override {
    Set food = {};
    for (const Cell cell : position.food()) Add(food, cell);
    Set open = ground_;
    size_t living = 0;
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (!position.snake(seat).is_alive()) continue;
      territories[seat] = {};
      open &= ~Begin(position, seat, territories[seat], claims_[living++]);
    }
    // With the count known, the compiler unrolls the loops of a duel.
    if (living == 2) {
      Spread(std::span(claims_).template first<2>(), open, food);
    } else {
      Spread(std::span(claims_).first(living), open, food);
    }
    for (const Claim& claim : std::span(claims_).first(living)) {
      claim.territory->cells = Count(claim.owned);
      claim.territory->food = Count(claim.owned & food);
      if (hazards_ != Set{})
        claim.territory->hazards = Count(claim.owned & hazards_);
    }
  }

 private:
  // One living snake, as it spreads.
  struct Claim {
    Territory* territory;
    int length;
    // The steps for which its tail stays, and the cells that it then frees.
    int tail_delay;
    int body_cells;
    Set owned;
    // The cells that it can enter on the next step, if they are open by then.
    Set reach;
    std::array<uint16_t, kMaxArea> from_tail;
  };

  // Returns the cells of the snake's body.
  Set Begin(const Position& position, int seat, Territory& territory,
            Claim& claim) const {
    const Board& board = position.board();
    const Snake& snake = position.snake(seat);
    claim.territory = &territory;
    claim.length = snake.length();
    claim.tail_delay =
        IsConstrictor(position.mode()) ? kMaxArea : snake.stacked();
    claim.body_cells = snake.links() + 1;
    Set body = {};
    Point point = snake.tail();
    for (int link = 0;; ++link) {
      claim.from_tail[link] = board.CellAt(point);
      Add(body, claim.from_tail[link]);
      if (link == snake.links()) break;
      point = board.Neighbor(point, snake.Link(link));
    }
    Set head = {};
    Add(head, board.CellAt(point));
    claim.owned = {};
    claim.reach = shape_.Neighbors(head);
    return body;
  }

  template <size_t kExtent>
  void Spread(std::span<Claim, kExtent> claims, Set open, const Set& food) {
    for (int step = 1;; ++step) {
      Set reached = {};
      for (Claim& claim : claims) {
        const int freed = step - 1 - claim.tail_delay;
        if (freed >= 0 && freed < claim.body_cells)
          Add(open, claim.from_tail[freed]);
      }
      for (Claim& claim : claims) reached |= claim.reach &= open;
      open &= ~reached;
      bool goes_on = false;
      for (Claim& claim : claims) {
        Set won = claim.reach;
        for (const Claim& other : claims) {
          if (&other != &claim && other.length >= claim.length)
            won &= ~other.reach;
        }
        goes_on |= Take(won, step, food, claim);
      }
      if (!goes_on) return;
      // All its cells spread, not only the new ones: a snake can wait in them
      // for a body to pass.
      for (Claim& claim : claims) {
        claim.reach =
            claim.territory->is_trapped ? Set{} : shape_.Neighbors(claim.owned);
      }
    }
  }

  // Returns whether the snake's fate is still open.
  static bool Take(const Set& won, int step, const Set& food, Claim& claim) {
    Territory& territory = *claim.territory;
    if (won != Set{}) {
      claim.owned |= won;
      if (territory.food_distance == 0 && (won & food) != Set{})
        territory.food_distance = step;
      return true;
    }
    const int room = Count(claim.owned);
    if (claim.tail_delay == kMaxArea || room >= claim.length) return false;
    territory.is_trapped = room < step;
    return !territory.is_trapped;
  }

  Shape<Set> shape_;
  Set hazards_ = {};
  Set ground_ = shape_.all();  // All but the walls.
  std::array<Claim, kMaxSeats> claims_ = {};
};

}  // namespace

std::unique_ptr<TerritoryFinder> TerritoryFinder::For(const Board& board) {
  if (board.area() <= kSmallSetCells)
    return std::make_unique<SetFinder<SmallSet>>(board);
  return std::make_unique<SetFinder<LargeSet>>(board);
}

}  // namespace snakepit::battle::duelist

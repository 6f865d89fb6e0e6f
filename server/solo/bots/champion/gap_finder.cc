#include "server/solo/bots/champion/gap_finder.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace snakepit::champion {
namespace {

constexpr int kMaxGapShakes = 8;
// Loops are numbered from this one, which holds the body.
constexpr int kMainLoop = 1;
constexpr int kNoLoop = 0;

}  // namespace

GapFinder::GapFinder(const Streets& streets)
    : grid_(streets.grid()),
      open_roles_(grid_.size()),
      next_(grid_.size()),
      previous_(grid_.size()),
      came_from_(grid_.size()),
      loop_of_(grid_.size()),
      loops_(grid_.size() / 2 + 2) {
  queue_.reserve(grid_.size());
  // Moves alternate between the colours of a chessboard. So the spare has the
  // colour of which there is one more, and a matching has exactly one spare.
  const auto colour = [&](Cell cell) {
    return (streets.point(cell).x + streets.point(cell).y) % 2 == 0 ? 1 : -1;
  };
  int surplus = 0;
  for (Cell cell = 0; cell < grid_.size(); ++cell)
    surplus += streets.IsStreet(cell) ? colour(cell) : 0;
  may_have_loop_ = std::abs(surplus) <= 1;
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (!streets.IsStreet(cell)) continue;
    open_roles_[cell] =
        kLeaves | kEnters | (colour(cell) == surplus ? kMayBeSpare : 0);
    may_have_loop_ &= std::ranges::count_if(kDirections, [&](Direction way) {
                        return streets.IsStreet(grid_.Neighbor(cell, way));
                      }) >= 2;
  }
  roles_ = open_roles_;
  may_have_loop_ = may_have_loop_ && MatchAll();
}

bool GapFinder::Match(std::span<const Cell> body) {
  roles_ = open_roles_;
  head_ = body.back();
  neck_ = body.size() == 2 ? body.front() : kNoCell;
  for (const Cell cell : body) {
    roles_[cell] = cell == head_ ? kLeaves : cell == body.front() ? kEnters : 0;
    if (cell != head_ || next_[cell] == neck_ || next_[cell] == cell)
      Unlink(cell);
    if (cell != body.front() || previous_[cell] == cell)
      Unlink(previous_[cell]);
  }
  return MatchAll();
}

void GapFinder::Unlink(Cell from) {
  previous_[std::exchange(next_[from], kNoCell)] = kNoCell;
}

bool GapFinder::MatchAll() {
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if ((roles_[cell] & kLeaves) != 0 && next_[cell] == kNoCell &&
        !Augment(cell)) {
      return false;
    }
  }
  return true;
}

// Gives `start` a successor, by a chain of cells that each take another's.
bool GapFinder::Augment(Cell start) {
  const std::array offsets = {-grid_.stride(), 1, grid_.stride(), -1};
  const int first_way = random_.Below(4);
  queue_.assign(1, start);
  came_from_[start] = start;
  Cell last = kNoCell;
  Cell vacant = kNoCell;
  for (size_t i = 0; i < queue_.size() && vacant == kNoCell; ++i) {
    last = queue_[i];
    const int ways = (roles_[last] & kMayBeSpare) != 0 ? 5 : 4;
    for (int way = 0; way < ways && vacant == kNoCell; ++way) {
      const Cell to = way == 4 ? last : last + offsets[(first_way + way) % 4];
      if ((roles_[to] & kEnters) == 0 || (last == head_ && to == neck_))
        continue;
      const Cell owner = previous_[to];
      if (owner == kNoCell) {
        vacant = to;
      } else if (came_from_[owner] == kNoCell) {
        came_from_[owner] = last;
        queue_.push_back(owner);
      }
    }
  }
  const bool is_found = vacant != kNoCell;
  for (; vacant != kNoCell; last = came_from_[last]) {
    previous_[vacant] = last;
    std::swap(next_[last], vacant);
  }
  for (const Cell cell : queue_) came_from_[cell] = kNoCell;
  return is_found;
}

bool GapFinder::Complete(std::span<const Cell> body, Witness& witness) {
  if (!Match(body)) return false;
  for (int shakes = 0; shakes <= kMaxGapShakes; ++shakes) {
    int loops = NumberLoops(body, witness);
    // Splices among empty cells leave a matching, and a good one to keep.
    loops = SpliceAll(/*makes_gaps=*/false, loops, witness.next);
    for (Cell cell = 0; cell < grid_.size(); ++cell) {
      if ((roles_[cell] & kLeaves) == 0 || cell == witness.spare) continue;
      next_[cell] = witness.next[cell];
      previous_[next_[cell]] = cell;
    }
    loops = SpliceAll(/*makes_gaps=*/true, loops, witness.next);
    if (loops == 1 && FindTwin(witness)) return true;
    Shake(witness);
    if (!MatchAll()) return false;
  }
  return false;
}

// Starts the witness from the matching, and returns how many loops it has.
int GapFinder::NumberLoops(std::span<const Cell> body, Witness& witness) {
  witness.next = next_;
  witness.spare = witness.twin = kNoCell;
  for (size_t i = 1; i < body.size(); ++i) witness.next[body[i - 1]] = body[i];
  std::ranges::fill(loop_of_, kNoLoop);
  loops_.Reset();
  int count = 0;
  const auto number_loop = [&](Cell cell) {
    for (++count; loop_of_[cell] == kNoLoop; cell = witness.next[cell])
      loop_of_[cell] = count;
  };
  number_loop(head_);
  for (Cell cell = 1; cell < grid_.size(); ++cell) {
    if (witness.next[cell] == cell) {
      witness.spare = cell;
      witness.next[cell] = kNoCell;
    } else if (witness.next[cell] != kNoCell && loop_of_[cell] == kNoLoop) {
      number_loop(cell);
    }
  }
  return count;
}

// Returns how many of the `loops` are left.
int GapFinder::SpliceAll(bool makes_gaps, int loops, std::vector<Cell>& next) {
  for (int before = 0; loops > 1 && loops != before;) {
    before = loops;
    for (Cell cell = 0; cell < grid_.size(); ++cell) {
      if (loop_of_[cell] <= kMainLoop ||
          loops_.Find(loop_of_[cell]) == loops_.Find(kMainLoop)) {
        continue;
      }
      const int aside = std::abs(next[cell] - cell) == 1 ? grid_.stride() : 1;
      if (Splice(cell, aside, makes_gaps, next) ||
          Splice(cell, -aside, makes_gaps, next)) {
        --loops;
      }
    }
  }
  return loops;
}

// Two loops that run side by side become one if both links are turned. `cell`
// is not on the main loop.
bool GapFinder::Splice(Cell cell, int aside, bool makes_gaps,
                       std::vector<Cell>& next) {
  Cell from = cell;
  Cell to = next[cell];
  const bool runs_the_same_way = next[to + aside] != from + aside;
  if (runs_the_same_way && next[from + aside] != to + aside) return false;
  if (runs_the_same_way) std::swap(from, to);
  if ((!makes_gaps && (roles_[to + aside] & kLeaves) == 0) ||
      !loops_.Join(loop_of_[to + aside], loop_of_[cell])) {
    return false;
  }
  if (runs_the_same_way) {
    // Turns the loop of `cell` round.
    Cell last = cell;
    for (Cell here = from; here != cell;) {
      const Cell onward = std::exchange(next[here], last);
      last = std::exchange(here, onward);
    }
    next[cell] = last;
  }
  next[from] = from + aside;
  next[to + aside] = to;
  return true;
}

bool GapFinder::FindTwin(Witness& witness) const {
  if (witness.spare == kNoCell) return true;
  const auto touches_spare = [&](Cell cell) {
    const int apart = std::abs(cell - witness.spare);
    return apart == 1 || apart == grid_.stride();
  };
  for (const Direction direction : kDirections) {
    const Cell twin = witness.next[grid_.Neighbor(witness.spare, direction)];
    if (twin != kNoCell && touches_spare(witness.next[twin])) {
      witness.twin = twin;
      return true;
    }
  }
  return false;
}

// Forces another successor on a cell that was left out of the main loop.
void GapFinder::Shake(const Witness& failed) {
  queue_.clear();
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (loop_of_[cell] != kNoLoop &&
        loops_.Find(loop_of_[cell]) != loops_.Find(kMainLoop)) {
      queue_.push_back(cell);
    }
  }
  if (failed.spare != kNoCell) queue_.push_back(failed.spare);
  const Cell cell = queue_[random_.Below(queue_.size())];
  const int first_way = random_.Below(4);
  for (int way = 0; way < 4; ++way) {
    const Cell to = grid_.Neighbor(cell, kDirections[(first_way + way) % 4]);
    if ((roles_[to] & kEnters) == 0 || to == next_[cell]) continue;
    Unlink(cell);
    Unlink(previous_[to]);
    next_[cell] = to;
    previous_[to] = cell;
    return;
  }
}

}  // namespace snakepit::champion

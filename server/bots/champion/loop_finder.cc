#include "server/bots/champion/loop_finder.h"

#include <algorithm>
#include <array>

namespace snakepit::champion {
namespace {

constexpr uint8_t kUnseen = 4;
constexpr int kMaxShakes = 8;

}  // namespace

LoopFinder::LoopFinder(const Position& position)
    : grid_(position.grid()),
      open_needs_(grid_.size()),
      links_(grid_.size()),
      came_by_(grid_.size(), kUnseen),
      loops_(grid_.size()) {
  queue_.reserve(grid_.size());
  for (Cell cell = 0; cell < grid_.size(); ++cell)
    open_needs_[cell] = position.tile(cell) == Tile::kWall ? 0 : 2;
  needs_ = open_needs_;
  may_have_loop_ = LinkAll();
}

bool LoopFinder::CompleteLoop(std::span<const Cell> body,
                              std::vector<Cell>& next) {
  needs_ = open_needs_;
  for (const Cell cell : body) {
    needs_[cell] = cell == body.front() || cell == body.back() ? 1 : 0;
    while (MissingLinks(cell) < 0) Toggle(cell, AnyLink(cell));
  }
  for (int shakes = 0;; ++shakes) {
    if (!LinkAll()) return false;
    if (SpliceAll(body.back(), body.front())) break;
    if (shakes == kMaxShakes) return false;
    Shake();
  }

  next.assign(grid_.size(), 0);
  for (size_t i = 1; i < body.size(); ++i) next[body[i - 1]] = body[i];
  for (Cell last = 0, cell = body.back(); cell != body.front();
       last = cell, cell = next[cell]) {
    for (const Direction direction : kDirections) {
      const Cell side = grid_.Neighbor(cell, direction);
      if (IsLinked(cell, direction) && side != last) next[cell] = side;
    }
  }
  return true;
}

int LoopFinder::MissingLinks(Cell cell) const {
  constexpr std::array<uint8_t, 16> kBitCounts = {0, 1, 1, 2, 1, 2, 2, 3,
                                                  1, 2, 2, 3, 2, 3, 3, 4};
  return needs_[cell] - kBitCounts[links_[cell]];
}

void LoopFinder::Toggle(Cell cell, Direction direction) {
  links_[cell] ^= 1 << Index(direction);
  links_[grid_.Neighbor(cell, direction)] ^= 1 << Index(Opposite(direction));
}

Direction LoopFinder::AnyLink(Cell cell) {
  int index = random_.Below(4);
  while (!IsLinked(cell, kDirections[index])) index = (index + 1) % 4;
  return kDirections[index];
}

bool LoopFinder::LinkAll() {
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    while (MissingLinks(cell) > 0) {
      if (!Augment(cell)) return false;
    }
  }
  return true;
}

// Finds a path that adds and removes links in turn, and ends by adding one to
// another cell that lacks it.
bool LoopFinder::Augment(Cell start) {
  constexpr uint8_t kAdds = 8;
  const int first_direction = random_.Below(4);
  queue_.assign(1, start);
  came_by_[start] = 0;
  Cell end = start;
  for (size_t i = 0; i < queue_.size() && end == start; ++i) {
    const Cell cell = queue_[i];
    const bool adds = (came_by_[cell] & kAdds) == 0;
    for (int k = 0; k < 4 && end == start; ++k) {
      const Direction direction = kDirections[(first_direction + k) % 4];
      const Cell side = grid_.Neighbor(cell, direction);
      if (needs_[side] == 0 || came_by_[side] != kUnseen ||
          IsLinked(cell, direction) == adds) {
        continue;
      }
      came_by_[side] = Index(Opposite(direction)) | (adds ? kAdds : 0);
      queue_.push_back(side);
      if (adds && MissingLinks(side) > 0) end = side;
    }
  }
  for (Cell cell = end; cell != start;) {
    const Direction back = kDirections[came_by_[cell] % 4];
    Toggle(cell, back);
    cell = grid_.Neighbor(cell, back);
  }
  for (const Cell cell : queue_) came_by_[cell] = kUnseen;
  return end != start;
}

// Returns whether one loop is left.
bool LoopFinder::SpliceAll(Cell head, Cell tail) {
  loops_.Reset();
  loops_.Join(head, tail);
  int count = -1;
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (needs_[cell] > 0) ++count;
    for (const Direction direction : {Direction::kUp, Direction::kLeft}) {
      if (IsLinked(cell, direction) &&
          loops_.Join(grid_.Neighbor(cell, direction), cell)) {
        --count;
      }
    }
  }
  for (int before = 0; count > 1 && count != before;) {
    before = count;
    for (Cell cell = 0; cell < grid_.size(); ++cell) {
      if (Splice(cell, Direction::kRight, Direction::kDown) ||
          Splice(cell, Direction::kDown, Direction::kRight)) {
        --count;
      }
    }
  }
  return count == 1;
}

// Two loops that run side by side become one if both links are turned.
bool LoopFinder::Splice(Cell cell, Direction along, Direction aside) {
  if (!IsLinked(cell, along)) return false;
  const Cell other = grid_.Neighbor(cell, aside);
  if (!IsLinked(other, along) || !loops_.Join(cell, other)) return false;
  Toggle(cell, along);
  Toggle(other, along);
  Toggle(cell, aside);
  Toggle(grid_.Neighbor(cell, along), aside);
  return true;
}

// Forces a link between two loops that touch but cannot be spliced.
void LoopFinder::Shake() {
  const int offset = random_.Below(grid_.size());
  for (int i = 0; i < grid_.size(); ++i) {
    const Cell cell = (offset + i) % grid_.size();
    if (needs_[cell] == 0) continue;
    for (const Direction direction : kDirections) {
      const Cell side = grid_.Neighbor(cell, direction);
      if (needs_[side] == 0 || loops_.Find(cell) == loops_.Find(side)) continue;
      Toggle(cell, AnyLink(cell));
      Toggle(side, AnyLink(side));
      Toggle(cell, direction);
      return;
    }
  }
}

}  // namespace snakepit::champion

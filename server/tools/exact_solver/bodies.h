// Every body that fits on a small empty board, as a trie that grows from the
// tail: a body's children are the bodies with one more cell at the head.

#ifndef SNAKEPIT_SERVER_TOOLS_EXACT_SOLVER_BODIES_H_
#define SNAKEPIT_SERVER_TOOLS_EXACT_SOLVER_BODIES_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

namespace snakepit::exact {

// Cells are numbered in row-major order, with no rim.
class Bodies {
 public:
  // The bodies of one length, which are known by their index.
  struct Level {
    std::vector<uint8_t> head;
    // The same body without its tail.
    std::vector<uint32_t> without_tail;
    // With one more entry than there are bodies, so that it also gives the end.
    std::vector<uint32_t> first_child;
  };

  // Where a mirror or turn of the board takes each cell. The first does
  // nothing.
  using Symmetry = std::vector<uint8_t>;
  // A body as one symmetry shows it: its index, and a bit for each of its
  // cells.
  struct Image {
    uint32_t body = 0;
    uint64_t cells = 0;
  };

  // The board may have at most 64 cells.
  Bodies(int width, int height);

  int area() const { return width_ * height_; }
  const Level& level(int length) const { return levels_[length]; }
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }

  // Returns the child with this head, which must exist.
  uint32_t Child(int length, uint32_t body, int head) const;

  // Returns whether no symmetry takes `cell` to an earlier one.
  bool IsFirstOfItsKind(int cell) const;

  // Visits the bodies of a length in families, each of which is one body under
  // every symmetry. A family may be visited twice.
  using Visitor = absl::FunctionRef<void(std::span<const Image>)>;
  void ForEachFamily(int length, Visitor visit) const {
    Descend(0, length, {}, visit);
  }

 private:
  using Images = std::array<Image, 8>;

  void ListSymmetries();
  std::vector<uint64_t> Grow(int length, std::span<const uint64_t> cells);
  void Descend(int length, int wanted_length, const Images& images,
               Visitor visit) const;

  int width_;
  int height_;
  std::vector<Symmetry> symmetries_;
  // By length. Level 0 holds only the empty body.
  std::vector<Level> levels_;
};

}  // namespace snakepit::exact

#endif  // SNAKEPIT_SERVER_TOOLS_EXACT_SOLVER_BODIES_H_

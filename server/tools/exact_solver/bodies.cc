#include "server/tools/exact_solver/bodies.h"

#include <algorithm>
#include <utility>

namespace snakepit::exact {

Bodies::Bodies(int width, int height)
    : width_(width), height_(height), levels_(area() + 2) {
  ListSymmetries();
  levels_[0].head = {0};
  std::vector<uint64_t> cells = {0};
  for (int length = 0; length <= area(); ++length) cells = Grow(length, cells);
}

void Bodies::ListSymmetries() {
  for (int flips = 0; flips < (width_ == height_ ? 8 : 4); ++flips) {
    Symmetry& symmetry = symmetries_.emplace_back(area());
    for (int cell = 0; cell < area(); ++cell) {
      int x = cell % width_;
      int y = cell / width_;
      if ((flips & 1) != 0) x = width_ - 1 - x;
      if ((flips & 2) != 0) y = height_ - 1 - y;
      if ((flips & 4) != 0) std::swap(x, y);
      symmetry[cell] = y * width_ + x;
    }
  }
}

// Takes the cells of each body of a length, and returns those of its children.
std::vector<uint64_t> Bodies::Grow(int length,
                                   std::span<const uint64_t> cells) {
  Level& parents = levels_[length];
  Level& children = levels_[length + 1];
  std::vector<uint64_t> grown;
  const auto add_child = [&](uint32_t parent, int head) {
    if ((cells[parent] >> head & 1) != 0) return;
    grown.push_back(cells[parent] | uint64_t{1} << head);
    children.head.push_back(head);
    children.without_tail.push_back(
        length == 0 ? 0
                    : Child(length - 1, parents.without_tail[parent], head));
  };
  parents.first_child.reserve(cells.size() + 1);
  for (uint32_t parent = 0; parent < cells.size(); ++parent) {
    parents.first_child.push_back(grown.size());
    if (length == 0) {
      for (int cell = 0; cell < area(); ++cell) add_child(parent, cell);
      continue;
    }
    const int head = parents.head[parent];
    if (head >= width_) add_child(parent, head - width_);
    if (head % width_ > 0) add_child(parent, head - 1);
    if (head % width_ + 1 < width_) add_child(parent, head + 1);
    if (head + width_ < area()) add_child(parent, head + width_);
  }
  parents.first_child.push_back(grown.size());
  children.head.shrink_to_fit();
  children.without_tail.shrink_to_fit();
  return grown;
}

uint32_t Bodies::Child(int length, uint32_t body, int head) const {
  uint32_t child = levels_[length].first_child[body];
  while (levels_[length + 1].head[child] != head) ++child;
  return child;
}

bool Bodies::IsFirstOfItsKind(int cell) const {
  return std::ranges::all_of(symmetries_, [&](const Symmetry& symmetry) {
    return symmetry[cell] >= cell;
  });
}

void Bodies::Descend(int length, int wanted_length, const Images& images,
                     Visitor visit) const {
  if (length == wanted_length)
    return visit(std::span(images).first(symmetries_.size()));
  const std::vector<uint32_t>& first_child = levels_[length].first_child;
  for (uint32_t child = first_child[images[0].body];
       child < first_child[images[0].body + 1]; ++child) {
    const int head = levels_[length + 1].head[child];
    if (length == 0 && !IsFirstOfItsKind(head)) continue;
    Images of_child;
    for (size_t i = 0; i < symmetries_.size(); ++i) {
      const int cell = symmetries_[i][head];
      of_child[i] = {Child(length, images[i].body, cell),
                     images[i].cells | uint64_t{1} << cell};
    }
    Descend(length + 1, wanted_length, of_child, visit);
  }
}

}  // namespace snakepit::exact

// Union-find over small integers.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_DISJOINT_SETS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_DISJOINT_SETS_H_

#include <numeric>
#include <vector>

namespace snakepit::champion {

// Allocates only when constructed.
class DisjointSets {
 public:
  explicit DisjointSets(int size) : parents_(size) { Reset(); }

  void Reset() { std::iota(parents_.begin(), parents_.end(), 0); }

  int Find(int item) {
    while (parents_[item] != item)
      item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  // Returns whether the two were apart.
  bool Join(int a, int b) {
    a = Find(a);
    b = Find(b);
    parents_[b] = a;
    return a != b;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_DISJOINT_SETS_H_

// Finds routes to an apple that leave the body on a loop.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_ROUTE_SEARCH_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_ROUTE_SEARCH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/bots/champion/snugness.h"
#include "server/bots/champion/streets.h"
#include "server/bots/champion/timetable.h"

namespace snakepit::champion {

// The cells that the head enters, of which only the last holds an apple.
using Route = std::span<const Cell>;

// How widely a beam search looks.
struct Breadth {
  int beam;      // Partial routes kept at each step; at most 256.
  int per_cell;  // Of those, how many may end on one cell.
  int lengths;   // Route lengths tried, 4 apart, from the least that works.
  int routes;    // Routes kept of each length.
};

// For each route length, a breadth-first search back from the apples marks the
// cells from which the head can still arrive on time. A beam search then picks
// the routes through them that pack the body most tightly (see snugness.h).
// `due` is always the step at which the apple is eaten. Does not allocate once
// its buffers have grown.
class RouteSearch {
 public:
  // `streets` must outlive the search.
  explicit RouteSearch(const Streets& streets);

  // Returns routes to one of `apples`, which are street cells. They are valid
  // until the next call. It may find none, even if one exists.
  std::span<const Route> Find(const Timetable& timetable,
                              std::span<const Cell> apples, Breadth breadth,
                              const StepWeights& weights);

 private:
  static constexpr int kNoDetour = 2;

  // The end of a partial route.
  struct Node {
    int parent;
    int snugness;
    uint16_t cell;
    uint16_t to_go;
    uint16_t rings_open;
    // The exit that keeps circling back to where the route left the marked
    // ways, if it has.
    uint8_t detour;
    // Its parent's place in the beam.
    uint8_t slot;
  };

  int LeastDueStep();
  bool MarkWays(int due);
  void RunBeam(int earliest, int due);
  void Extend(int index, int slot, int step, int due);
  int RingOpens(int index, const uint64_t* marks, const Exit& exit, int step,
                int due) const;
  int ScoreStep(const uint64_t* marks, const Exit& exit, int way, int due);
  void KeepBest(int step, int earliest);
  void Mark(uint64_t* marks, Cell cell) const;
  void AddRoute(const Node& last, int length);

  const Streets& streets_;
  const Timetable* timetable_ = nullptr;
  std::span<const Cell> apples_;
  Breadth breadth_ = {};
  StepWeights weights_ = {};
  Snugness snugness_;

  std::vector<uint16_t> to_go_;
  std::vector<Cell> queue_;
  std::vector<Node> nodes_;
  std::vector<Node> children_;
  std::vector<uint32_t> ranking_;
  std::vector<uint8_t> routes_at_cell_;
  // For each route in the beam, a bit for each cell and post that it touches.
  int words_;
  std::vector<uint64_t> marks_;
  std::vector<uint64_t> next_marks_;

  std::vector<Cell> route_cells_;
  std::vector<int> route_lengths_;
  std::vector<Route> routes_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_ROUTE_SEARCH_H_

// Finds routes to an apple along the streets.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_ROUTE_SEARCH_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_ROUTE_SEARCH_H_

#include <climits>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/solo/bots/champion/pockets.h"
#include "server/solo/bots/champion/snugness.h"
#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/timetable.h"

namespace snakepit::champion {

// How widely a search looks. Its first pass is for the least length that works.
// Each later one is for several lengths at once, which is nearly as good as a
// pass for each.
struct Breadth {
  int beam;      // Partial routes kept at each step; at most 128.
  int per_cell;  // Of those, how many may end on one cell.
  int shortest;  // Routes kept of the least length.
  int passes = 1;
  int laps = 0;    // How much longer the routes of each later pass may be.
  int longer = 0;  // Routes kept of each of those lengths.

  // Where a block is 3 long, a lap holds two lengths.
  int most_routes() const {
    return shortest + (passes - 1) * 2 * laps * longer;
  }
};

// Which routes a search may return.
struct RouteLimits {
  // The earliest step at which the apple may be eaten is the one after this.
  int not_before = 0;
  // The steps after the apple for which a new ring may stay closed.
  int ring_steps = 0;
  // Routes must be shorter than this.
  int shorter_than = INT_MAX;
};

// In each pass, a breadth-first search back from the apples marks the
// cells from which the head can still arrive on time. A beam search then picks
// the routes through them that pack the body most tightly (see snugness.h).
// `due` is always the last step at which the apple may be eaten. Does not
// allocate once its buffers have grown.
class RouteSearch {
 public:
  // `streets` must outlive the search.
  explicit RouteSearch(const Streets& streets);

  // Returns routes to one of `apples`, which are street cells. They are valid
  // until the next call. It may find none, even if one exists. A route counts
  // only if `is_wanted` agrees.
  std::span<const Route> Find(const Timetable& timetable,
                              std::span<const Cell> apples, Breadth breadth,
                              const StepWeights& weights, RouteLimits limits,
                              absl::FunctionRef<bool(Route)> is_wanted);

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
    // Whether the step to it may have cut empty cells off, on two-way streets.
    bool may_cut_off = false;
  };

  int LeastDueStep(int latest);
  bool MarkWays(int due);
  template <int kWays>
  bool MarkWaysWith(int due);
  void RunBeam(int earliest, int due, absl::FunctionRef<bool(Route)> is_wanted);
  void Extend(int index, int slot, int step, int due);
  void ExtendTwoWay(int index, int slot, int step, int due);
  // As Timetable::RingOpens, less the steps for which a ring may stay closed.
  int RingBars(const Exit& exit) const {
    return timetable_->RingOpens(exit) - limits_.ring_steps;
  }
  int RingOpens(int index, const uint64_t* marks, const Exit& exit, int step,
                int due) const;
  int ScoreStep(const uint64_t* marks, const Exit& exit, int way, int due);
  int ScoreContacts(int taken_around) const;
  void KeepBest(int step, int earliest, int due,
                absl::FunctionRef<bool(Route)> is_wanted);
  void Mark(uint64_t* marks, Cell cell) const;
  bool AddRoute(const Node& last, int length,
                absl::FunctionRef<bool(Route)> is_wanted);

  const Streets& streets_;
  const Timetable* timetable_ = nullptr;
  std::span<const Cell> apples_;
  Breadth breadth_ = {};
  RouteLimits limits_;
  int routes_per_length_ = 0;
  StepWeights weights_ = {};
  Snugness snugness_;
  std::optional<Pockets> pockets_;

  // The step for which `to_go_` was marked, if the head is among its cells.
  int marked_due_ = 0;
  std::vector<uint16_t> to_go_;
  std::vector<Cell> queue_;
  std::vector<Node> nodes_;
  std::vector<Node> children_;
  std::vector<uint32_t> ranking_;
  std::vector<uint8_t> routes_at_cell_;
  // For each route in the beam, a bit for each cell and post that it touches.
  // On two-way streets, also for all cells that are taken when it eats.
  int words_;
  std::vector<uint64_t> marks_;
  std::vector<uint64_t> next_marks_;

  std::vector<Cell> route_cells_;
  std::vector<int> route_lengths_;
  std::vector<Route> routes_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_ROUTE_SEARCH_H_

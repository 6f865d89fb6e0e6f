// Finds routes to an apple in all four directions, after which the body can
// be one unbroken stretch of a loop. Revision 1 uses it off the one-way
// streets.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_OPEN_SEARCH_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_OPEN_SEARCH_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/bots/champion/disjoint_sets.h"
#include "server/bots/champion/route_search.h"
#include "server/game/position.h"

namespace snakepit::champion {

// Works like RouteSearch, but has no exact test for a loop. Its routes are free
// of collisions, and only likely to leave one: the caller must check.
// Does not allocate once its buffers have grown.
class OpenSearch {
 public:
  explicit OpenSearch(const Grid& grid);

  // Returns routes to an apple for a player with no rival, best first. They are
  // valid until the next call.
  std::span<const Route> Find(const Position& position, Breadth breadth);

 private:
  struct Node {
    int parent;
    int snugness;
    Cell cell;
    // Its parent's place in the beam.
    int slot;
    // A bit for each obstacle that the body and the route are joined to.
    uint64_t joined;
  };
  struct Found {
    int64_t cost;
    int start;
    int length;
  };

  void NumberObstacles();
  bool MarkWays(const Position& position, bool mind_splits);
  bool IsTaken(Cell cell, const uint8_t* visited) const;
  bool Splits(Cell from, Cell to, const uint8_t* visited,
              uint64_t& joined) const;
  bool LeavesDeadEnd(Cell from, Cell to, const uint8_t* visited) const;
  void RunBeam();
  void Extend(int index, int slot, int step);
  void AddRoute(const Node& last, int length);
  int64_t MeanTravel(Route route);

  Grid grid_;
  // Offsets of the eight cells around one, clockwise from the one above.
  std::array<int, 8> around_;
  Breadth breadth_ = {};
  Cell head_ = 0;
  int length_ = 0;
  int empty_count_ = 0;
  // The step at which the routes that are being sought eat.
  int due_ = 0;
  // The first step that may enter each cell.
  std::vector<int> opens_;
  std::vector<int> to_go_;
  std::vector<Cell> queue_;
  DisjointSets obstacles_;
  std::vector<uint8_t> obstacle_bits_;

  std::vector<Node> nodes_;
  std::vector<Node> children_;
  std::vector<uint8_t> routes_at_cell_;
  // For each route in the beam, a bit for each cell.
  std::vector<uint8_t> visited_;
  std::vector<uint8_t> next_visited_;

  std::vector<int> later_opens_;
  std::vector<int> steps_;
  std::vector<Cell> later_body_;
  std::vector<Cell> body_;
  std::vector<Cell> route_cells_;
  std::vector<Found> found_;
  std::vector<Route> routes_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_OPEN_SEARCH_H_

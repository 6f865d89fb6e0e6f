// One-way streets, on which it is cheap to tell whether a body lies on a loop.
// docs/champion.md has the picture and the proof.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_STREETS_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_STREETS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/bots/champion/disjoint_sets.h"
#include "server/game/position.h"

namespace snakepit::champion {

// A cell of the rim, so never one that a snake can be on.
inline constexpr Cell kNoCell = 0;
// A "post" is a point between cells: the centre or a corner of a 2x2 block.
inline constexpr int kNoPost = 0;

// The two ways out of a cell: on around its block, or across into the next.
inline constexpr int kAround = 0;
inline constexpr int kAcross = 1;

// One of the two moves that the streets allow from a cell.
struct Exit {
  uint16_t to = kNoCell;
  // The post that the move reaches. None if the cell has no other exit.
  uint16_t post = kNoPost;
  // The cell whose same exit passes between the same posts the other way.
  uint16_t oncoming = kNoCell;
};

// The board is cut into 2x2 blocks; an odd side makes the last ones 3 long.
// Each cell touches two posts: its block's centre and its nearest block corner.
// Corners joined by a wall or the rim are one post.
class Streets {
 public:
  // Returns the streets for the walls of `position`, or nothing unless each
  // block is all wall or all open, and the open ones are connected. Blocks are
  // circled anticlockwise, unless `clockwise`.
  static std::optional<Streets> Lay(const Position& position, bool clockwise);

  const Grid& grid() const { return grid_; }
  // Returns the number of open cells, not counting spare().
  int cell_count() const { return cell_count_; }
  // Centres are numbered from 1, and corners from first_corner().
  int first_corner() const { return first_corner_; }
  int post_count() const { return post_count_; }

  const Exit& exit(Cell cell, int way) const { return cells_[cell].exits[way]; }
  // The cell whose exit `way` leads to `cell`, if any.
  Cell entry(Cell cell, int way) const { return cells_[cell].entries[way]; }
  int centre(Cell cell) const { return cells_[cell].centre; }
  int corner(Cell cell) const { return cells_[cell].corner; }
  Point point(Cell cell) const { return {cells_[cell].x, cells_[cell].y}; }
  bool IsStreet(Cell cell) const { return centre(cell) != kNoPost; }

  // A board with two odd sides has a 3x3 block, whose middle cell is on no
  // street. That is the "spare". A snake may pass through it instead of the
  // board's corner next to it, its "twin". Both are kNoCell on other boards.
  Cell spare() const { return spare_; }
  Cell twin() const { return twin_; }

  // The least length that a route could have. Among 2x2 blocks, all routes
  // between two cells have this length plus a multiple of 4.
  int LeastSteps(Cell from, Cell to) const;

  // Sets `next` to each cell's successor on a loop through all street cells, of
  // which `body` (tail first) is one stretch. Fails if there is no such loop.
  bool CompleteLoop(std::span<const Cell> body, std::vector<Cell>& next);

 private:
  // All that is known about one cell, kept together for the searches' sake.
  struct StreetCell {
    std::array<Exit, 2> exits;
    std::array<uint16_t, 2> entries = {};
    uint16_t centre = kNoPost;
    uint16_t corner = kNoPost;
    uint8_t x = 0;
    uint8_t y = 0;
  };

  Streets(const Grid& grid, bool clockwise);

  bool LayBlock(const Position& position, Point block);
  void LayJunction(Point from, Point to, Point other_from, Point other_to);
  void NumberCorners();

  Grid grid_;
  bool clockwise_;
  int first_corner_;
  int post_count_;
  int cell_count_ = 0;
  int block_count_ = 0;
  Cell spare_ = kNoCell;
  Cell twin_ = kNoCell;
  std::vector<StreetCell> cells_;
  // One of the two oncoming cells at each side that open blocks share.
  std::vector<Cell> junctions_;
  DisjointSets sets_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_STREETS_H_

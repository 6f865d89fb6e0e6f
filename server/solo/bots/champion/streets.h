// The moves that a search may make. On one-way streets every body has a
// witness, which is cheap to build; docs/champion.md has the picture and the
// proof. Two-way streets allow all moves, and promise nothing.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_STREETS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_STREETS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/solo/bots/champion/disjoint_sets.h"
#include "server/solo/bots/champion/witness.h"
#include "server/solo/rules/position.h"

namespace snakepit::champion {

// The length by which routes and learned tables scale with the board.
inline int MeanSide(const Grid& grid) {
  return (grid.width() + grid.height()) / 2;
}

// A "post" is a point between cells: the centre or a corner of a 2x2 block.
inline constexpr int kNoPost = 0;

// The two ways out of a cell on one-way streets: on around its block, or across
// into the next. On two-way streets, the ways are the four directions.
inline constexpr int kAround = 0;
inline constexpr int kAcross = 1;

// One of the moves that the streets allow from a cell.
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
  // Returns two-way streets through all open cells. No move on them reaches a
  // post, and they have no spare.
  static Streets LayTwoWay(const Position& position);

  const Grid& grid() const { return grid_; }
  bool is_two_way() const { return is_two_way_; }
  int way_count() const { return is_two_way_ ? 4 : 2; }
  // The steps that the least detour adds to a route.
  int lap() const { return is_two_way_ ? 2 : 4; }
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

  // The least length that a route could have. Unless a block is 3 long, all
  // routes between two cells have this length plus a number of laps.
  int LeastSteps(Cell from, Cell to) const;

  // These two are for one-way streets. Each sets `next` to each cell's
  // successor on a loop through all street cells, and takes `body` tail first.
  //
  // Fails unless the body can be one unbroken stretch of the loop.
  bool CompleteLoop(std::span<const Cell> body, std::vector<Cell>& next);
  // Leaves gaps in the body where it must, and so fails only if the body does
  // not keep to the streets.
  bool CompleteLoopWithGaps(std::span<const Cell> body,
                            std::vector<Cell>& next);

 private:
  // All that is known about one cell, kept together for the searches' sake.
  struct StreetCell {
    std::array<Exit, 4> exits;
    std::array<uint16_t, 4> entries = {};
    uint16_t centre = kNoPost;
    uint16_t corner = kNoPost;
    uint8_t x = 0;
    uint8_t y = 0;
  };

  Streets(const Grid& grid, bool clockwise);

  bool LayBlock(const Position& position, Point block);
  void LayJunction(Point from, Point to, Point other_from, Point other_to);
  void NumberCorners();
  void Settle(Cell cell, int way, std::vector<Cell>& next) const;

  Grid grid_;
  bool clockwise_;
  bool is_two_way_ = false;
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
  // Of cells, by the loop that they are on.
  DisjointSets loops_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_STREETS_H_

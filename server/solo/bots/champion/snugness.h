// Scores a step by its "snugness": how tightly it packs the body against itself
// and the walls. The route search keeps the routes whose steps score highest.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SNUGNESS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SNUGNESS_H_

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/timetable.h"

namespace snakepit::champion {

// What is measured about the cell that a step enters. "Body" means the part of
// the present body that is still there when the apple is eaten.
enum StepFeature : uint8_t {
  kRouteSides,
  kRouteDiagonals,
  kWallSides,
  kBodySides,
  kLastingSides,  // As kBodySides, but more for cells that stay longer.
  kPassingSides,  // Cells that the tail leaves on the way.
  kBodyDiagonals,
  kNewCentre,
  kNewCorner,
  kGoesAcross,
  kFromRoom,  // The distance from the middle of the empty cells.
  kFromRim,
  kFromTail,
  kFromApple,
  // These two describe the end of a partial route, and do not add up.
  kStepsToGo,
  kOnDetour,
  // The step may cut some empty cells off: on one-way streets it closes a ring,
  // and on two-way streets it touches something ahead.
  kCutsOff,
  kRingSteps,  // How long that ring stays closed after the apple.
  kDeadEnds,   // Two-way only: the ways out that cells beside the route lack.
  kStepFeatureCount,
};
using StepWeights = std::array<int, kStepFeatureCount>;

// The part of a step's score that does not depend on the route before it.
// Allocates only when constructed.
class Snugness {
 public:
  // `streets` must outlive it.
  explicit Snugness(const Streets& streets)
      : streets_(streets), scores_(streets.grid().size()) {}

  // Prepares to score routes that eat `apple` at step `due`. `timetable` and
  // `weights` must outlive the calls of Of that follow.
  void Set(const Timetable& timetable, const StepWeights& weights, Cell apple,
           int due) {
    timetable_ = &timetable;
    weights_ = &weights;
    apple_ = streets_.point(apple);
    tail_ = streets_.point(timetable.OpensAt(due));
    due_ = due;
    std::ranges::fill(scores_, kUnknown);
  }

  // Returns the score for entering `cell`.
  int Of(Cell cell) {
    if (scores_[cell] == kUnknown) scores_[cell] = Compute(cell);
    return scores_[cell];
  }

 private:
  static constexpr int kUnknown = INT_MIN;

  int Compute(Cell cell) const {
    const StepWeights& weights = *weights_;
    const Grid& grid = streets_.grid();
    const int sides = grid.width() + grid.height();
    const Point at = streets_.point(cell);
    const auto from = [&](Point to) {
      return std::abs(at.x - to.x) + std::abs(at.y - to.y);
    };
    const auto stays = [&](Cell other) {
      return streets_.IsStreet(other) && timetable_->CellOpens(other) > due_;
    };
    int score = 0;
    // In units of the board's width plus its height.
    int scaled =
        4 * (weights[kFromRoom] * from(timetable_->middle_of_empty_cells()) +
             weights[kFromTail] * from(tail_) +
             weights[kFromApple] * from(apple_)) +
        8 * weights[kFromRim] *
            std::min({at.x, at.y, grid.width() - 1 - at.x,
                      grid.height() - 1 - at.y});
    for (const Direction direction : kDirections) {
      const Cell side = grid.Neighbor(cell, direction);
      const int opens = timetable_->CellOpens(side);
      score += streets_.IsStreet(side) ? 0 : weights[kWallSides];
      score +=
          opens > 0 ? weights[opens > due_ ? kBodySides : kPassingSides] : 0;
      scaled +=
          weights[kLastingSides] * std::clamp(opens - due_, 0, 2 * sides) / 2;
      const Cell diagonal =
          grid.Neighbor(side, kDirections[(Index(direction) + 1) % 4]);
      score += stays(diagonal) ? weights[kBodyDiagonals] : 0;
    }
    return score + scaled / sides;
  }

  const Streets& streets_;
  const Timetable* timetable_ = nullptr;
  const StepWeights* weights_ = nullptr;
  Point apple_;
  Point tail_;
  int due_ = 0;
  std::vector<int> scores_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_SNUGNESS_H_

// Describes the ends of routes on two-way streets cell by cell, for the
// network. The Survey's means cannot tell a hole from a detour, or say which
// parts of the body can be laid anew.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_PATTERNS_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_PATTERNS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/bots/champion/value/survey.h"

namespace snakepit::champion {

// Times fall into so many classes, each half as long again as the one before.
inline constexpr int16_t kTimeClasses = 16;
// A cell's "kind" is the class of the time at which the body leaves it, or
// else kTimeClasses plus that of the steps to it.
inline constexpr int16_t kCellKinds = 2 * kTimeClasses;
inline constexpr int kWindowSide = 7;

// The first number of each family of patterns. 0 is no pattern.
//
// Two cells that touch: the kind of the one that opens first, and how much
// later the other does.
inline constexpr int16_t kFirstContact = 1;
// A cell's distances from the rim, up to 4 each way, and its kind.
inline constexpr int16_t kFirstPlace =
    kFirstContact + kCellKinds * kTimeClasses;
// An empty cell's two estimates of the steps to it.
inline constexpr int16_t kFirstSteps = kFirstPlace + 15 * kCellKinds;
// Its colour on an odd board, its empty neighbours, and the wait for an apple.
inline constexpr int16_t kFirstWait = kFirstSteps + kTimeClasses * kTimeClasses;
// A cell of a window that turns with the head, and one of 8 contents.
inline constexpr int16_t kFirstWindow = kFirstWait + 2 * 5 * kTimeClasses;
inline constexpr int kPatternCount =
    kFirstWindow + 8 * kWindowSide * kWindowSide;

// Each route takes one lane, as in the Survey.
class Patterns {
 public:
  // `streets` must outlive it.
  explicit Patterns(const Streets& streets) : streets_(streets) {}

  // Returns the patterns at the ends of the `routes` that `survey` has just
  // measured, or none on one-way streets. They are valid until the next call.
  std::span<const AlignedLanes> Find(const Timetable& timetable,
                                     const Survey& survey,
                                     std::span<const Route> routes);

  // Returns the pattern of the wait for `cell`, after the first of those
  // routes.
  int WaitAt(Cell cell) const {
    return waits_.empty() ? 0 : waits_[cell].lanes[0];
  }

 private:
  void DescribeCells(const Survey& survey);
  void DescribeWindow(const Survey& survey, Cell head, Cell tail, int lane,
                      std::span<AlignedLanes> window) const;

  const Streets& streets_;
  // These two are by cell.
  std::vector<AlignedLanes> kinds_;
  std::vector<AlignedLanes> waits_;
  std::vector<AlignedLanes> found_;
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_PATTERNS_H_

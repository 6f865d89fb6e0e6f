// Measures features of the positions that routes end in, sixteen at a time. The
// Planner weighs them to estimate how quickly later apples will be reached.

#ifndef SNAKEPIT_SERVER_BOTS_CHAMPION_SURVEY_H_
#define SNAKEPIT_SERVER_BOTS_CHAMPION_SURVEY_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/bots/champion/route_search.h"
#include "server/bots/champion/streets.h"
#include "server/bots/champion/timetable.h"

namespace snakepit::champion {

// Two estimates of the steps to a cell. Both let the snake wait for the body to
// pass. The strict one also waits for rings to open before it closes them.
enum Estimate : uint8_t { kLoose, kStrict, kEstimateCount };

// For each estimate, means of the steps to the next apple.
enum TravelFeature : uint8_t {
  kTravel,
  kNearTravel,  // Capped at the board's side.
  kFarTravel,   // Capped at twice that.
  kTailTravel,  // To the cells that the tail leaves next.
  kTravelFeatureCount,
};

// For now and for two later times, the shape of what is left of the body.
enum ShapeFeature : uint8_t {
  kCentres,     // Block centres that it touches.
  kCorners,     // Block corners that it touches.
  kOutline,     // Sides between it and empty cells.
  kRimCells,    // Empty cells along the rim.
  kSpread,      // The mean distance between two empty cells.
  kHeadOffset,  // The mean distance from the head to an empty cell.
  kMidOffset,   // The same from the middle of the board.
  kShapeFeatureCount,
};
inline constexpr int kHorizonCount = 3;

inline constexpr int kFeatureCount = int{kEstimateCount} * kTravelFeatureCount +
                                     kHorizonCount * kShapeFeatureCount;

// Distances are in steps and counts in sides of the board, times kFeatureUnit.
using Features = std::array<int, kFeatureCount>;
inline constexpr int kFeatureUnit = 256;

// Each route takes one lane of a vector, so a batch costs as much as one route.
// Allocates only when constructed.
class Survey {
 public:
  static constexpr int kLanes = 16;

  // `streets` must outlive the survey.
  explicit Survey(const Streets& streets);

  // Takes 1 to kLanes routes, and returns the features at the end of each. They
  // are valid until the next call.
  std::span<const Features> Measure(const Timetable& timetable,
                                    std::span<const Cell> apples,
                                    std::span<const Route> routes);

  // Returns the steps to `cell` from the end of route number `route` in the
  // last call of Measure.
  int Steps(Estimate estimate, int route, Cell cell) const {
    return steps_[estimate][cell].lanes[route];
  }

 private:
  using Lanes = int16_t __attribute__((vector_size(2 * kLanes)));
  // Without AVX the compiler would align the bare type less.
  struct alignas(sizeof(Lanes)) AlignedLanes {
    Lanes lanes;
  };

  void PlaceBodies(const Timetable& timetable, std::span<const Route> routes);
  void FindDistances(Estimate estimate, std::span<const Route> routes);
  void MeasureTravel(Estimate estimate, std::span<const Cell> apples,
                     std::span<const Route> routes);
  void MeasureShape(int horizon, std::span<const Route> routes);

  const Streets& streets_;
  int side_;
  int length_ = 0;
  // As in a Timetable, from the end of each route.
  std::vector<AlignedLanes> cells_;
  std::vector<AlignedLanes> posts_;
  std::array<std::vector<AlignedLanes>, kEstimateCount> steps_;
  // Empty cells in each column, then in each row.
  std::vector<AlignedLanes> lines_;
  std::vector<uint16_t> queue_;
  std::vector<uint16_t> is_queued_;
  std::array<Features, kLanes> features_ = {};
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_BOTS_CHAMPION_SURVEY_H_

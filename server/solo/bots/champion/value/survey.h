// Measures features of the positions that routes end in, sixteen at a time. The
// Planner weighs them to estimate how quickly later apples will be reached.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_SURVEY_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_SURVEY_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/bots/champion/route_search.h"
#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/timetable.h"

namespace snakepit::champion {

// Two estimates of the steps to a cell. Both let the snake wait for the body to
// pass. The strict one also waits for rings to open before it closes them; on
// two-way streets, it does not count on the body moving at all.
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

// Features that only a body with gaps needs. They come after all others.
enum GapFeature : uint8_t {
  // For each estimate, travel with two more caps: half a side, and four sides.
  kCloseTravel = 0,
  kLongTravel = kCloseTravel + kEstimateCount,
  // For each horizon: the pieces of empty space, less the holes in them.
  kPieces = kLongTravel + kEstimateCount,
  // For each horizon: the empty cells with at most two empty neighbours.
  kNarrows = kPieces + kHorizonCount,
  // Two-way only: travel that also waits for a way out of the apple's cell,
  // uncapped and capped at three sides.
  kThroughTravel = kNarrows + kHorizonCount,
  kNearThroughTravel,
  kGapFeatureCount,
};

inline constexpr int kFirstShapeFeature =
    int{kEstimateCount} * kTravelFeatureCount;
inline constexpr int kFirstGapFeature =
    kFirstShapeFeature + kHorizonCount * kShapeFeatureCount;
// Then come the ShapeFeatures of two more horizons, when half of the body is
// left, and only its newest part.
inline constexpr int kFirstLateFeature = kFirstGapFeature + kGapFeatureCount;
inline constexpr int kLateHorizonCount = 2;
// The last are kPieces and kNarrows again, for the times at which long rings
// are still closed.
inline constexpr int kFirstLongRingFeature =
    kFirstLateFeature + kLateHorizonCount * kShapeFeatureCount;
inline constexpr int kFeatureCount = kFirstLongRingFeature + 2 * kHorizonCount;

// Distances are in steps and counts in sides of the board, times kFeatureUnit.
using Features = std::array<int, kFeatureCount>;
inline constexpr int kFeatureUnit = 256;

// One number for each route of a batch.
inline constexpr int kLanes = 16;
using Lanes = int16_t __attribute__((vector_size(2 * kLanes)));
// Without AVX the compiler would align the bare type less.
struct alignas(sizeof(Lanes)) AlignedLanes {
  Lanes lanes;
};

// Each route takes one lane of a vector, so a batch costs as much as one route.
// Allocates only when constructed.
class Survey {
 public:
  // `streets` must outlive the survey. `ring_steps` is the longest that cells
  // may stay cut off. If `long_ring_steps` is 0, the features of long rings
  // are left at 0.
  Survey(const Streets& streets, int ring_steps, int long_ring_steps);

  // Takes 1 to kLanes routes, and returns the features at the end of each. They
  // are valid until the next call.
  std::span<const Features> Measure(const Timetable& timetable,
                                    std::span<const Cell> apples,
                                    std::span<const Route> routes);

  // These are by cell, for the ends of the routes that were last measured.
  // When each opens, as in a Timetable:
  std::span<const AlignedLanes> opens() const { return cells_; }
  std::span<const AlignedLanes> steps(Estimate estimate) const {
    return steps_[estimate];
  }
  // The best guess at the steps that an apple there would take.
  std::span<const AlignedLanes> waits() const {
    return streets_.is_two_way() ? through_ : steps_[kLoose];
  }
  int length() const { return length_; }

  // The mean of the board's width and height.
  int side() const { return side_; }

 private:
  void PlaceBodies(const Timetable& timetable, std::span<const Route> routes);
  void FindDistances(std::span<const Route> routes);
  void MeasureTravel(Estimate estimate, std::span<const Cell> apples,
                     std::span<const Route> routes);
  void MeasureShape(int16_t time, int first_feature,
                    std::span<const Route> routes);
  // Sets kPieces and kNarrows, which lie kHorizonCount features apart.
  void MeasurePieces(int16_t time, int first_feature, size_t route_count);
  void MeasureWaysThrough(size_t route_count);
  int16_t TimeOf(int horizon) const;

  const Streets& streets_;
  int side_;
  int ring_steps_;
  bool has_long_rings_;
  int length_ = 0;
  // As in a Timetable, from the end of each route.
  std::vector<AlignedLanes> cells_;
  std::vector<AlignedLanes> posts_;
  std::array<std::vector<AlignedLanes>, kEstimateCount> steps_;
  std::vector<AlignedLanes> through_;
  // Empty cells in each column, then in each row.
  std::vector<AlignedLanes> lines_;
  std::vector<uint16_t> queue_;
  std::vector<uint16_t> is_queued_;
  std::array<Features, kLanes> features_ = {};
};

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_VALUE_SURVEY_H_

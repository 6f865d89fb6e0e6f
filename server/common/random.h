// The game's generator, and the streams that one seed gives.

#ifndef SNAKEPIT_SERVER_COMMON_RANDOM_H_
#define SNAKEPIT_SERVER_COMMON_RANDOM_H_

#include <cstdint>

namespace snakepit {

// SplitMix64, by Steele, Lea and Flood.
class Random {
 public:
  explicit constexpr Random(uint64_t state) : state_(state) {}

  constexpr uint64_t Next() {
    state_ += 0x9e3779b97f4a7c15;
    uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // A number from 0 to bound - 1. Always takes exactly one draw.
  template <typename Integer>
  constexpr Integer Below(Integer bound) {
    return static_cast<Integer>(
        (__uint128_t{Next()} * static_cast<uint64_t>(bound)) >> 64);
  }

 private:
  uint64_t state_;
};

// Each tag is the stream's name in ASCII.
enum class Stream : uint64_t {
  kWalls = 0x77616c6c73,
  kPlayerBot = 0x706c61796572,
  kRivalBot = 0x726976616c,
};

// Apples draw from Random(seed) itself; everything else from one of these.
constexpr Random DeriveStream(uint64_t seed, Stream stream) {
  return Random(Random(seed ^ static_cast<uint64_t>(stream)).Next());
}

// Returns the seed of game number `index` in the endless series that `seed`
// names. These spread over all 64 bits, so they do not meet the seeds of
// evaluations.
constexpr uint64_t SeriesSeed(uint64_t seed, uint64_t index) {
  constexpr uint64_t kTag = 0x736572696573;  // "series"
  return Random(Random(seed ^ kTag).Next() + index).Next();
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_COMMON_RANDOM_H_

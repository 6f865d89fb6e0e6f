// Cuts a list of seeds that is too long for one request into parts, which a run
// plays in a call each.

#ifndef SNAKEPIT_CLIENT_CPP_RUNS_SEED_PARTS_H_
#define SNAKEPIT_CLIENT_CPP_RUNS_SEED_PARTS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::client {

struct SeedPart {
  v1::Seeds seeds;
  // The index in the whole run of its first game, and of the one after its
  // last.
  uint64_t begin = 0;
  uint64_t end = 0;
};

// Returns the parts in order, or none if the seeds fit into one request. Since
// the server sees only one part at a time, this refuses a bad range and a
// repeated seed for it, as INVALID_ARGUMENT.
absl::StatusOr<std::vector<SeedPart>> SplitSeeds(const v1::Seeds& seeds);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_RUNS_SEED_PARTS_H_

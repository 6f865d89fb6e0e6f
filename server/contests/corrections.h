// What organizers may ask of a contest. These functions only check a request
// and put it into words: the Amendment that they return changes the contest.

#ifndef SNAKEPIT_SERVER_CONTESTS_CORRECTIONS_H_
#define SNAKEPIT_SERVER_CONTESTS_CORRECTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "server/contests/entry_list.h"

namespace snakepit::contests {

// These four are as in snakepit.v1.CorrectContestRequest.
struct NewTerms {
  Terms terms;
  bool reopens = false;
};
struct Renaming {
  EntryId entry = 0;
  std::string name;
};
struct Removal {
  EntryId entry = 0;
  bool undo = false;
};
struct Bar {
  std::string user;
  bool undo = false;
  bool is_on_roster = false;
};
using Correction = std::variant<NewTerms, Renaming, Removal, Bar>;

enum class Phase : uint8_t { kOpen, kClosed, kInFinal };

// Its act has no description if everything is already as asked.
absl::StatusOr<Amendment> AmendmentFor(const Correction& correction,
                                       const EntryList& entries, Phase phase);

// As in snakepit.v1.StartFinalRequest.
struct FinalPlan {
  FinalSettings settings = {};
  std::optional<uint32_t> top = {};
  std::vector<std::string> entries = {};
  std::vector<std::string> held_for = {};
};

// `ranked` are the rows of the ladder's standings.
absl::StatusOr<Amendment> AmendmentFor(const FinalPlan& plan,
                                       const EntryList& entries,
                                       const std::vector<Row>& ranked,
                                       uint32_t number, int64_t date);

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_CORRECTIONS_H_

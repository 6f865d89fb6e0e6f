// The schedule and the table of a final. Both follow from its record and its
// stored games, in any order, so a restart finds them as they were.

#ifndef SNAKEPIT_SERVER_CONTESTS_FINAL_H_
#define SNAKEPIT_SERVER_CONTESTS_FINAL_H_

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "server/contests/entry_list.h"

namespace snakepit::contests {

// A level tie of a bracket goes on for up to this many games, two at a time.
// After that the better seed wins.
inline constexpr uint32_t kMostExtraGames = 10;

// The next game of two entries.
struct Fixture {
  std::array<EntryId, 2> seats;
  uint32_t round;
  uint32_t number;  // Among the games of these two, from 0.

  // It is the same for all pairs, and for both ways of seating one.
  uint64_t Seed(const FinalRecord& final) const;
};

// As in snakepit.v1.BracketTie.
struct BracketTie {
  uint32_t round;
  std::array<EntryId, 2> entries;
  std::array<double, 2> points = {};
  EntryId winner = 0;
};

// As in snakepit.v1.Final.
struct FinalStandings {
  std::shared_ptr<const FinalRecord> record;
  bool is_finished = false;
  uint64_t games = 0;
  uint64_t planned_games = 0;
  std::optional<int64_t> waits_until = {};
  std::vector<Row> rows = {};
  std::vector<BracketTie> ties = {};
};

// Not thread-safe.
class Final {
 public:
  explicit Final(const FinalRecord& record);

  const std::shared_ptr<const FinalRecord>& record() const { return record_; }
  bool is_running() const { return !is_finished_ && !record_->is_called_off; }
  bool Has(EntryId id) const { return seedings_.contains(id); }
  uint64_t bytes() const;

  void Count(const GameRecord& game);
  void CallOff();

  // Returns the next game of each pair that has one, those that have played
  // least first.
  std::vector<Fixture> Fixtures() const;
  // Leaves out removed entries, and in a round robin all games against them.
  FinalStandings Rank(const EntryList& entries) const;

 private:
  // Returns the index in `meetings_` of how one has done against the other.
  size_t IndexOf(EntryId own, EntryId other) const {
    return seedings_.at(own) * seedings_.size() + seedings_.at(other);
  }
  uint64_t PlannedGames() const;
  std::vector<BracketTie> Bracket() const;
  void Decide(BracketTie& tie) const;

  std::shared_ptr<const FinalRecord> record_;
  std::map<EntryId, size_t> seedings_;  // Places in the record's entries.
  std::vector<FinalFigures> meetings_;
  uint64_t games_ = 0;
  bool is_finished_ = false;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_FINAL_H_

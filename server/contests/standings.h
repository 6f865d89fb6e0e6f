// Turns the totals of entries into a ranking that says who cannot be told
// apart.

#ifndef SNAKEPIT_SERVER_CONTESTS_STANDINGS_H_
#define SNAKEPIT_SERVER_CONTESTS_STANDINGS_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/battle/runs/tally.h"
#include "server/contests/records.h"
#include "server/stats/ratings.h"
#include "server/stats/statistics.h"

namespace snakepit::contests {

// The server enters its own bots before anyone else can, so this is the first.
inline constexpr EntryId kAnchor = 1;
// With fewer, an entry of a ladder is unranked.
inline constexpr uint64_t kLeastRankedGames = 30;

// As in snakepit.v1.SoloFigures.
struct SoloFigures {
  uint64_t filled = 0;
  double fill_rate = 0;
  Interval fill_rate_interval = {};
  double apples = 0;
  std::optional<Interval> apples_interval = {};
  std::optional<double> steps = {};
  std::optional<Interval> steps_interval = {};
  uint64_t forfeits = 0;
};

// As in snakepit.v1.FinalFigures.
struct FinalFigures {
  battle::Record record = {};
  uint64_t forfeits = 0;
  uint64_t missed_moves = 0;

  uint64_t games() const { return record.wins + record.draws + record.losses; }
  double points() const { return record.wins + 0.5 * record.draws; }
};

// The finished games of one solo entry.
class SoloTotals {
 public:
  void Add(const Score& score);

  // Counts each game that is missing from `planned_games` as lost, so that an
  // entry can never gain by stopping.
  SoloFigures Figures(uint32_t planned_games) const;

  size_t bytes() const { return apples_.bytes() + filled_steps_.bytes(); }

 private:
  uint64_t games_ = 0;
  uint64_t forfeits_ = 0;
  Histogram apples_;
  Histogram filled_steps_;
};

// Who has outlived whom in a ladder. The order of its games makes no
// difference, and memory grows only with the pairs that have met.
class LadderTotals {
 public:
  void Add(const GameRecord& game);

  // Returns a rating for each id from 0 to `last`.
  std::vector<FieldRating> Rate(EntryId last, uint32_t seats) const;

  size_t bytes() const { return meetings_.size() * 96; }

 private:
  std::map<std::pair<EntryId, EntryId>, Meetings> meetings_;
};

// As in snakepit.v1.ContestEntry.
struct Row {
  std::shared_ptr<const Entry> entry;
  uint64_t games = 0;
  bool is_active = false;
  bool is_removed = false;
  uint32_t rank = 0;
  uint32_t best_rank = 0;
  uint32_t worst_rank = 0;
  // In a solo contest.
  SoloFigures solo = {};
  // In a ladder.
  battle::Record record = {};
  uint64_t missed_moves = 0;
  Rating rating = {};
  std::optional<double> elo_floor = {};
  // Set in a final's standings.
  std::optional<FinalFigures> final = {};

  // Counts a ladder's game once, however many of its seats this entry had.
  void AddBattle(const GameRecord& game);
};

// These sort the rows, best first and the unranked last, and fill in their
// ranks.
void RankSolo(std::vector<Row>& rows, uint32_t planned_games);
// `ratings` are by id, and may lack the latest entries.
void RankLadder(std::vector<Row>& rows,
                const std::vector<FieldRating>& ratings);

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_STANDINGS_H_

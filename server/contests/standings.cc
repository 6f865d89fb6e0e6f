#include "server/contests/standings.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

namespace snakepit::contests {
namespace {

// A missing interval could be anywhere.
bool LiesAbove(const std::optional<Interval>& a,
               const std::optional<Interval>& b) {
  return a.has_value() && b.has_value() && a->low > b->high;
}

// A later figure decides only where the earlier ones leave no doubt of a tie.
bool IsSurelyBetter(const SoloFigures& a, const SoloFigures& b) {
  return LiesAbove(a.fill_rate_interval, b.fill_rate_interval) ||
         (b.filled == 0 && LiesAbove(a.apples_interval, b.apples_interval)) ||
         (a.fill_rate == 1 && b.fill_rate == 1 &&
          LiesAbove(b.steps_interval, a.steps_interval));
}

// Moves the unranked rows to the end, and returns the others.
template <typename IsRanked>
std::span<Row> RankedOf(std::vector<Row>& rows, IsRanked is_ranked) {
  return {rows.begin(), std::ranges::stable_partition(rows, is_ranked).begin()};
}

// More merit is better. The ranks that a row could have are those of Mogstad,
// Romano, Shaikh and Wilhelm (2024), "Inference for ranks".
template <typename Merit, typename IsSurelyAbove>
void RankRows(std::span<Row> rows, Merit merit, IsSurelyAbove is_surely_above) {
  std::ranges::stable_sort(rows, std::ranges::greater(), merit);
  for (size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    const bool is_tied = i > 0 && merit(row) == merit(rows[i - 1]);
    row.rank = is_tied ? rows[i - 1].rank : i + 1;
    uint32_t best = 1;
    auto worst = static_cast<uint32_t>(rows.size());
    for (const Row& other : rows) {
      best += is_surely_above(other, row) ? 1 : 0;
      worst -= is_surely_above(row, other) ? 1 : 0;
    }
    row.best_rank = std::min(best, row.rank);
    row.worst_rank = std::max(worst, row.rank);
  }
}

}  // namespace

void SoloTotals::Add(const Score& score) {
  ++games_;
  forfeits_ += IsForfeit(score.outcome) ? 1 : 0;
  apples_.Add(score.apples);
  if (score.outcome == Outcome::kFilled) filled_steps_.Add(score.steps);
}

SoloFigures SoloTotals::Figures(uint32_t planned_games) const {
  Histogram all_apples = apples_;
  for (uint64_t game = games_; game < planned_games; ++game) all_apples.Add(0);
  const Distribution apples = *all_apples.Describe();
  SoloFigures figures = {.apples = apples.mean,
                         .apples_interval = apples.mean_interval,
                         .forfeits = forfeits_};
  if (const std::optional<Distribution> steps = filled_steps_.Describe()) {
    figures.filled = steps->count;
    figures.steps = steps->mean;
    figures.steps_interval = steps->mean_interval;
  }
  figures.fill_rate =
      static_cast<double>(figures.filled) / static_cast<double>(apples.count);
  figures.fill_rate_interval = RateInterval(figures.filled, apples.count);
  return figures;
}

void LadderTotals::Add(const GameRecord& game) {
  for (size_t a = 0; a < game.seats.size(); ++a) {
    for (size_t b = 0; b < game.seats.size(); ++b) {
      if (game.entries[a] >= game.entries[b]) continue;
      Meetings& pair = meetings_[{game.entries[a], game.entries[b]}];
      pair.first = game.entries[a];
      pair.second = game.entries[b];
      pair.first_ahead += game.seats[a].place < game.seats[b].place ? 1 : 0;
      pair.tied += game.seats[a].place == game.seats[b].place ? 1 : 0;
      pair.second_ahead += game.seats[a].place > game.seats[b].place ? 1 : 0;
    }
  }
}

std::vector<FieldRating> LadderTotals::Rate(EntryId last,
                                            uint32_t seats) const {
  RatingTally tally(last + 1);
  for (const auto& [pair, meetings] : meetings_) tally.AddDuels(meetings);
  // A snake's meetings in one game are not independent duels. Among equals, its
  // points vary this many times as much as if they were.
  return tally.RateField(kAnchor, /*dependence=*/(seats + 1) / 3.0);
}

void Row::AddBattle(const GameRecord& game) {
  bool is_first = false;
  bool is_other_first = false;
  for (size_t seat = 0; seat < game.seats.size(); ++seat) {
    const battle::SeatResult& result = game.seats[seat];
    const bool is_own = game.entries[seat] == entry->id;
    (is_own ? is_first : is_other_first) |= result.place == 1;
    if (is_own) missed_moves += result.missed.late + result.missed.failed;
  }
  ++games;
  ++(!is_first ? record.losses : is_other_first ? record.draws : record.wins);
}

void RankSolo(std::vector<Row>& rows, uint32_t planned_games) {
  // A user answers for an unfinished entry, but a bot of the server's does not.
  const auto is_ranked = [&](const Row& row) {
    return !row.entry->owner.empty() || row.games == planned_games;
  };
  RankRows(
      RankedOf(rows, is_ranked),
      [](const Row& row) {
        return std::tuple(row.solo.filled, row.solo.apples,
                          -row.solo.steps.value_or(0));
      },
      [](const Row& a, const Row& b) {
        return IsSurelyBetter(a.solo, b.solo);
      });
}

void RankLadder(std::vector<Row>& rows,
                const std::vector<FieldRating>& ratings) {
  for (Row& row : rows) {
    if (row.entry->id >= ratings.size()) continue;
    const FieldRating& rated = ratings[row.entry->id];
    row.rating = rated.rating;
    if (row.rating.elo.has_value() && row.games >= kLeastRankedGames)
      row.elo_floor = rated.floor;
  }
  const std::span<Row> ranked =
      RankedOf(rows, [](const Row& row) { return row.elo_floor.has_value(); });
  // Bonferroni's correction, for a row's comparison with each of the others.
  const double others = std::max(static_cast<double>(ranked.size()) - 1, 1.0);
  const double quantile =
      StudentsQuantile(kLeastRankedGames - 1, 1 - 0.025 / others);
  RankRows(
      ranked,
      // Rounded, so that the last bits of the fit do not part equal records.
      [](const Row& row) { return std::round(1000 * *row.elo_floor); },
      [&](const Row& a, const Row& b) {
        return ratings[a.entry->id].IsSurelyAbove(b.entry->id, *b.rating.elo,
                                                  quantile);
      });
}

}  // namespace snakepit::contests

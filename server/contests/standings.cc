#include "server/contests/standings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace snakepit::contests {
namespace {

// A missing interval could be anywhere.
bool AreApart(const std::optional<Interval>& a,
              const std::optional<Interval>& b) {
  return a.has_value() && b.has_value() &&
         (a->high < b->low || b->high < a->low);
}

// More merit is better.
template <typename Merit, typename CanTellApart>
void RankRows(std::vector<Row>& rows, Merit merit,
              CanTellApart can_tell_apart) {
  std::ranges::stable_sort(rows, std::ranges::greater(), merit);
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool is_tied = i > 0 && merit(rows[i]) == merit(rows[i - 1]);
    rows[i].rank = is_tied ? rows[i - 1].rank : i + 1;
  }
  for (Row& row : rows) {
    row.best_rank = row.worst_rank = row.rank;
    for (const Row& other : rows) {
      if (can_tell_apart(row, other)) continue;
      row.best_rank = std::min(row.best_rank, other.rank);
      row.worst_rank = std::max(row.worst_rank, other.rank);
    }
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

std::vector<Rating> LadderTotals::Rate(EntryId last, EntryId anchor,
                                       uint32_t seats) const {
  RatingTally tally(last + 1);
  for (const auto& [pair, meetings] : meetings_) tally.AddDuels(meetings);
  std::vector<Rating> ratings = tally.Rate(anchor);
  // A snake's meetings in one game are not independent duels. Among equals, its
  // points vary (seats + 1) / 3 times as much as if they were.
  const double widening = std::sqrt((seats + 1) / 3.0);
  for (Rating& rating : ratings) {
    if (!rating.interval.has_value()) continue;
    const double half = widening * (rating.interval->high - *rating.elo);
    rating.interval = {*rating.elo - half, *rating.elo + half};
  }
  return ratings;
}

void RankSolo(std::vector<Row>& rows) {
  RankRows(
      rows,
      [](const Row& row) {
        return std::tuple(row.solo.filled, row.solo.apples,
                          -row.solo.steps.value_or(0));
      },
      [](const Row& a, const Row& b) {
        return AreApart(a.solo.fill_rate_interval, b.solo.fill_rate_interval) ||
               AreApart(a.solo.apples_interval, b.solo.apples_interval) ||
               AreApart(a.solo.steps_interval, b.solo.steps_interval);
      });
}

void RankLadder(std::vector<Row>& rows, EntryId anchor) {
  const auto interval = [&](const Row& row) {
    return row.entry->id == anchor ? Interval{0, 0} : row.rating.interval;
  };
  RankRows(
      rows,
      [](const Row& row) {
        // Rounded, so that the last bits of the fit do not part equal records.
        return std::round(1000 * row.rating.elo.value_or(
                                     -std::numeric_limits<double>::infinity()));
      },
      [&](const Row& a, const Row& b) {
        // An entry with no rating yet says nothing about those that have one.
        return (a.rating.elo.has_value() && !b.rating.elo.has_value()) ||
               AreApart(interval(a), interval(b));
      });
}

}  // namespace snakepit::contests

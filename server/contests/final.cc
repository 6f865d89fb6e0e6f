#include "server/contests/final.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/sha256.h"

namespace snakepit::contests {
namespace {

// Returns the first round from top to bottom, with 0 for a bye. The best seeds
// get the byes, and meet as late as can be.
std::vector<EntryId> FirstRound(const std::vector<EntryId>& seeded) {
  std::vector<size_t> order = {0};
  while (order.size() < seeded.size()) {
    std::vector<size_t> doubled;
    for (const size_t seeding : order)
      doubled.insert(doubled.end(), {seeding, 2 * order.size() - 1 - seeding});
    order = std::move(doubled);
  }
  std::vector<EntryId> ids;
  ids.reserve(order.size());
  for (const size_t seeding : order)
    ids.push_back(seeding < seeded.size() ? seeded[seeding] : 0);
  return ids;
}

void AddTo(FinalFigures& sum, const FinalFigures& more) {
  sum.record.wins += more.record.wins;
  sum.record.draws += more.record.draws;
  sum.record.losses += more.record.losses;
  sum.forfeits += more.forfeits;
  sum.missed_moves += more.missed_moves;
}

}  // namespace

uint64_t Fixture::Seed(const FinalRecord& final) const {
  return Sha256Number(absl::StrCat(final.secret, " ", round, " ", number / 2));
}

Final::Final(const FinalRecord& record)
    : record_(std::make_shared<FinalRecord>(record)),
      meetings_(record.entries.size() * record.entries.size()) {
  for (const EntryId id : record.entries)
    seedings_.emplace(id, seedings_.size());
}

uint64_t Final::bytes() const {
  // With the fixtures, and a copy of the rows.
  return meetings_.size() * (sizeof(FinalFigures) + sizeof(Fixture)) +
         seedings_.size() * 2 * sizeof(Row);
}

uint64_t Final::PlannedGames() const {
  const uint64_t size = seedings_.size();
  return record_->games *
         (record_->is_bracket ? size - 1 : size * (size - 1) / 2);
}

void Final::Count(const GameRecord& game) {
  for (size_t seat = 0; seat < 2; ++seat) {
    const battle::SeatResult& own = game.seats[seat];
    FinalFigures& figures =
        meetings_[IndexOf(game.entries[seat], game.entries[1 - seat])];
    auto& [wins, draws, losses] = figures.record;
    ++(own.place != 1                    ? losses
       : game.seats[1 - seat].place == 1 ? draws
                                         : wins);
    figures.forfeits += game.HasForfeited(seat) ? 1 : 0;
    figures.missed_moves += own.missed.late + own.missed.failed;
  }
  is_finished_ = ++games_ >= PlannedGames() &&
                 (!record_->is_bracket || Bracket().back().winner != 0);
}

void Final::CallOff() {
  FinalRecord record = *record_;
  record.is_called_off = true;
  record_ = std::make_shared<FinalRecord>(std::move(record));
}

void Final::Decide(BracketTie& tie) const {
  const auto [first, second] = tie.entries;
  if (first == 0 || second == 0) {
    if (tie.round == 1) tie.winner = first;
    return;
  }
  tie.points = {meetings_[IndexOf(first, second)].points(),
                meetings_[IndexOf(second, first)].points()};
  const uint64_t games = meetings_[IndexOf(first, second)].games();
  if (games < record_->games || games % 2 != 0) return;
  if (tie.points[0] != tie.points[1]) {
    tie.winner = tie.points[0] > tie.points[1] ? first : second;
  } else if (games >= record_->games + kMostExtraGames) {
    tie.winner = seedings_.at(first) < seedings_.at(second) ? first : second;
  }
}

std::vector<BracketTie> Final::Bracket() const {
  std::vector<BracketTie> ties;
  std::vector<EntryId> left = FirstRound(record_->entries);
  for (uint32_t round = 1; left.size() > 1; ++round) {
    std::vector<EntryId> winners;
    for (size_t i = 0; i < left.size(); i += 2) {
      ties.push_back({round, {left[i], left[i + 1]}});
      Decide(ties.back());
      winners.push_back(ties.back().winner);
    }
    left = std::move(winners);
  }
  return ties;
}

std::vector<Fixture> Final::Fixtures() const {
  std::vector<Fixture> fixtures;
  const auto add = [&](EntryId first, EntryId second, uint32_t round,
                       uint64_t played) {
    if (played % 2 != 0) std::swap(first, second);
    fixtures.push_back({{first, second}, round, static_cast<uint32_t>(played)});
  };
  const std::vector<EntryId>& ids = record_->entries;
  if (record_->is_bracket) {
    for (const BracketTie& tie : Bracket()) {
      const auto [first, second] = tie.entries;
      if (tie.winner == 0 && first != 0 && second != 0)
        add(first, second, tie.round,
            meetings_[IndexOf(first, second)].games());
    }
  } else {
    for (size_t a = 0; a < ids.size(); ++a) {
      for (size_t b = a + 1; b < ids.size(); ++b) {
        const uint64_t played = meetings_[a * ids.size() + b].games();
        if (played < record_->games) add(ids[a], ids[b], 1, played);
      }
    }
  }
  std::ranges::stable_sort(fixtures, {}, &Fixture::number);
  return fixtures;
}

FinalStandings Final::Rank(const EntryList& entries) const {
  FinalStandings standings = {record_, is_finished_, games_, PlannedGames()};
  if (record_->is_bracket) standings.ties = Bracket();
  std::map<EntryId, double> merits;
  for (const BracketTie& tie : standings.ties) {
    merits[tie.winner] = tie.round;
    if (tie.entries[0] == 0 || tie.entries[1] == 0) continue;
    const uint64_t games =
        meetings_[IndexOf(tie.entries[0], tie.entries[1])].games();
    const uint64_t due = tie.winner != 0 ? games : games / 2 * 2 + 2;
    standings.planned_games += due - std::min<uint64_t>(due, record_->games);
  }
  const std::vector<EntryId>& ids = record_->entries;
  for (size_t own = 0; own < ids.size(); ++own) {
    const Row& listed = entries.RowOf(ids[own]);
    if (listed.is_removed) continue;
    FinalFigures sum;
    for (size_t other = 0; other < ids.size(); ++other) {
      if (record_->is_bracket || !entries.RowOf(ids[other]).is_removed)
        AddTo(sum, meetings_[own * ids.size() + other]);
    }
    if (!record_->is_bracket) merits[ids[own]] = sum.points();
    standings.rows.push_back({.entry = listed.entry,
                              .games = sum.games(),
                              .is_active = listed.is_active,
                              .final = sum});
  }
  const auto merit = [&](const Row& row) { return merits[row.entry->id]; };
  std::vector<Row>& rows = standings.rows;
  std::ranges::stable_sort(rows, std::ranges::greater(), merit);
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool is_tied = i > 0 && merit(rows[i]) == merit(rows[i - 1]);
    rows[i].rank = is_tied ? rows[i - 1].rank : i + 1;
    rows[i].best_rank = rows[i].worst_rank = rows[i].rank;
  }
  return standings;
}

}  // namespace snakepit::contests

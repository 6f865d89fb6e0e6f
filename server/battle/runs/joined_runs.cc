#include "server/battle/runs/joined_runs.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"

namespace snakepit::battle {

void JoinedRuns::BeginRun(std::vector<std::string> bots,
                          const Schedule& schedule) {
  for (const std::string& bot : bots) bytes_ += 4 * bot.size() + 1024;
  runs_.push_back({std::move(bots), schedule});
}

void JoinedRuns::Add(Result game) {
  std::vector<Result>& games = runs_.back().games;
  seeds_[game.seed].emplace_back(runs_.size() - 1, games.size());
  bytes_ += game.bytes() + 2 * sizeof(Result);
  games.push_back(std::move(game));
}

std::vector<uint32_t> JoinedRuns::InOrder(const Run& run) const {
  std::vector<uint32_t> order(run.bots.size());
  std::iota(order.begin(), order.end(), 0);
  if (run.schedule.field_size() > 0) return order;
  const auto differs = [&](uint32_t bot) {
    return std::ranges::any_of(runs_, [&](const Run& other) {
      return bot < other.bots.size() && other.bots[bot] != run.bots[bot];
    });
  };
  // Seats only rotate, so this leaves each bot its neighbours.
  std::ranges::rotate(order, std::ranges::find_if(order, differs));
  return order;
}

absl::StatusOr<std::vector<JoinedRuns::Source>> JoinedRuns::Join(
    const Rules& rules) {
  std::vector<Source> bots;
  std::vector<Source> field;
  std::vector<std::string> first_rivals;
  for (size_t index = 0; index < runs_.size(); ++index) {
    const Run& run = runs_[index];
    const bool has_field = run.schedule.field_size() > 0;
    const std::vector<uint32_t> order = InOrder(run);
    std::vector<std::string> rivals;
    for (size_t i = 0; i < order.size(); ++i) {
      if (i < (has_field ? run.schedule.candidates() : 1)) {
        bots.push_back({index, order[i]});
        continue;
      }
      rivals.push_back(run.bots[order[i]]);
      if (index == 0) field.push_back({index, order[i]});
    }
    if (index == 0) first_rivals = rivals;
    if (rivals.empty() || rivals != first_rivals ||
        (!has_field && order.size() != rules.seats)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "run ", index + 1,
          " cannot be compared: each must test its bots against the same "
          "rivals, as battle BOT --against RIVAL does"));
    }
  }
  bots.insert(bots.end(), field.begin(), field.end());
  if (bots.size() > kMaxBotsInRun) {
    return absl::InvalidArgumentError(
        absl::StrCat("the runs have more than ", kMaxBotsInRun, " bots"));
  }
  tally_.emplace(Schedule(bots.size(), rules, field.size()), std::nullopt);
  uint32_t candidate = 0;
  for (Run& run : runs_) {
    const std::vector<uint32_t> order = InOrder(run);
    run.numbers.resize(order.size());
    for (size_t i = 0; i < order.size(); ++i) {
      const size_t from_end = order.size() - i;
      run.numbers[order[i]] =
          from_end > field.size() ? candidate++ : bots.size() - from_end;
    }
  }
  seed_count_ = seeds_.size();
  return bots;
}

bool JoinedRuns::Sum(ShouldPause should_pause) {
  const Schedule& schedule = tally_->schedule();
  for (; !seeds_.empty(); seeds_.erase(seeds_.begin())) {
    if (should_pause()) return false;
    std::map<std::vector<uint32_t>, const Result*> by_seating;
    for (const auto& [run, place] : seeds_.begin()->second) {
      Result& game = runs_[run].games[place];
      std::vector<uint32_t> seating;
      seating.reserve(game.seats.size());
      for (SeatResult& seat : game.seats)
        seating.push_back(seat.bot = runs_[run].numbers[seat.bot]);
      by_seating[seating] = &game;
    }
    // The order of one seed's games makes no difference to a tally.
    if (by_seating.size() != schedule.games_per_seed()) continue;
    for (const auto& [seating, game] : by_seating) tally_->Add(*game);
  }
  return true;
}

uint64_t JoinedRuns::planned_games() const {
  return seed_count_ * tally_->schedule().games_per_seed();
}

}  // namespace snakepit::battle

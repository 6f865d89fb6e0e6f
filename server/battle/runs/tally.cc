#include "server/battle/runs/tally.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"

namespace snakepit::battle {

void Record::Add(uint32_t place, std::span<const Placing> placings) {
  if (place > 1) {
    ++losses;
  } else if (std::ranges::count(placings, 1U, &Placing::place) > 1) {
    ++draws;
  } else {
    ++wins;
  }
}

Tally::Tally(const Schedule& schedule, std::optional<Sprt> sprt)
    : schedule_(schedule),
      bots_(schedule.bots()),
      ratings_(schedule.bots()),
      sprt_(std::move(sprt)),
      sprt_points_(schedule.bots()) {
  assert(!sprt_.has_value() || schedule.candidates() == 2);
}

absl::Status Tally::CheckIsNext(const Result& game) const {
  if (game.index != games_) {
    return InvalidField(
        "index",
        absl::StrCat("is ", game.index,
                     ", but games must be in order from 0, without gaps"));
  }
  if (games_ % schedule_.games_per_seed() != 0 && game.seed != last_seed_) {
    return InvalidField(
        "seed", absl::StrCat("is ", game.seed, ", but seed ", last_seed_,
                             " has more games to come"));
  }
  if (!std::ranges::equal(game.seats, schedule_.Seating(games_), {},
                          &SeatResult::bot))
    return InvalidField("seats", "are not taken by the bots whose turn it is");
  return absl::OkStatus();
}

void Tally::Add(const Result& game) {
  std::array<Placing, kMaxSeats> room;
  const std::span placings = std::span(room).first(game.seats.size());
  for (size_t seat = 0; seat < placings.size(); ++seat)
    placings[seat] = {game.seats[seat].bot, game.seats[seat].place};
  for (const SeatResult& seat : game.seats) {
    BotTally& bot = bots_[seat.bot];
    bot.record.Add(seat.place, placings);
    ++bot.causes[static_cast<int>(seat.cause)];
    bot.lengths.Add(seat.length);
    bot.latency.Add(seat.latency);
    bot.missed.Add(seat.missed);
  }
  last_seed_ = game.seed;
  turns_.Add(game.turns);
  total_turns_ += game.turns;
  ratings_.AddGame(placings);
  if (sprt_.has_value()) AddToSprt(placings);

  if (++games_ % schedule_.games_per_seed() != 0) return;
  ratings_.EndSample();
  if (sprt_.has_value()) EndSprtSample();
}

void Tally::AddToSprt(std::span<const Placing> placings) {
  for (const Placing& own : placings) {
    for (const Placing& other : placings) {
      if (own.player > 1 || other.player == own.player) continue;
      const int points = (own.place <= other.place) + (own.place < other.place);
      sprt_points_[own.player] += points;
      if (other.player > 1) sprt_points_[other.player] += points;
    }
  }
}

void Tally::EndSprtSample() {
  // What there was to win, for the two together.
  const auto all = static_cast<double>(2 * schedule_.games_per_seed() *
                                       (schedule_.seats() - 1));
  const double lead = static_cast<double>(sprt_points_[1]) -
                      static_cast<double>(sprt_points_[0]);
  std::vector<double> rival_shares;
  for (const uint64_t points : std::span(sprt_points_).subspan(2))
    rival_shares.push_back(
        static_cast<double>(points * schedule_.field_size()) / all);
  sprt_->Add(0.5 + lead / (rival_shares.empty() ? 2 * all : all), rival_shares);
  std::ranges::fill(sprt_points_, 0);
}

size_t Tally::bytes() const {
  size_t bytes = turns_.bytes() + ratings_.bytes();
  for (const BotTally& bot : bots_)
    bytes += sizeof(bot) + bot.lengths.bytes() + bot.missed.error.size();
  return bytes;
}

}  // namespace snakepit::battle

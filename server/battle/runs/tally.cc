#include "server/battle/runs/tally.h"

#include <algorithm>
#include <span>
#include <utility>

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
    : games_per_seed_(schedule.games_per_seed()),
      bots_(schedule.bots()),
      ratings_(schedule.bots()),
      sprt_(std::move(sprt)) {}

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
  turns_.Add(game.turns);
  total_turns_ += game.turns;
  ratings_.AddGame(placings);
  if (sprt_.has_value()) {
    const size_t second = placings[0].player == 1 ? 0 : 1;
    sprt_points_ += 1 + placings[1 - second].place - placings[second].place;
  }

  if (++games_ % games_per_seed_ != 0) return;
  ratings_.EndSample();
  if (sprt_.has_value()) {
    sprt_->Add(std::exchange(sprt_points_, 0) /
               static_cast<double>(2 * games_per_seed_));
  }
}

size_t Tally::bytes() const {
  size_t bytes = turns_.bytes() + ratings_.bytes();
  for (const BotTally& bot : bots_)
    bytes += sizeof(bot) + bot.lengths.bytes() + bot.missed.error.size();
  return bytes;
}

}  // namespace snakepit::battle

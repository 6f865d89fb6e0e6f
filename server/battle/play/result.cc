#include "server/battle/play/result.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::battle {
namespace {

absl::Status CheckSeat(const SeatResult& seat, const Rules& rules) {
  constexpr uint32_t kLongestSnake = 2000;
  RETURN_IF_ERROR(CheckRange("place", seat.place, 1,
                             seat.cause == Cause::kNone ? 1 : rules.seats));
  RETURN_IF_ERROR(CheckRange("length", seat.length, 1, kLongestSnake));
  return CheckRange("the length of missed_moves.error",
                    seat.missed.error.size(), 0, kMaxTextBytes);
}

}  // namespace

void Latency::Add(const Latency& other) {
  moves += other.moves;
  total_micros += other.total_micros;
  max_micros = std::max(max_micros, other.max_micros);
}

void MissedMoves::Add(const MissedMoves& other) {
  constexpr uint32_t kMost = std::numeric_limits<uint32_t>::max();
  if (!other.any()) return;
  if (!any()) error = other.error;
  late += std::min(other.late, kMost - late);
  failed += std::min(other.failed, kMost - failed);
}

size_t Result::bytes() const {
  size_t bytes = sizeof(*this);
  for (const SeatResult& seat : seats) {
    bytes += sizeof(seat) + seat.moves.capacity() + seat.missed.error.size();
    for (const MoveNote& note : seat.notes) bytes += note.bytes();
  }
  return bytes;
}

absl::Status CheckPossible(const Result& result, const Rules& rules) {
  const std::vector<SeatResult>& seats = result.seats;
  RETURN_IF_ERROR(CheckRange("the number of seats", seats.size(), rules.seats,
                             rules.seats));
  RETURN_IF_ERROR(CheckRange("turns", result.turns, 1, MostTurns(rules)));
  for (size_t i = 0; i < seats.size(); ++i) {
    RETURN_IF_ERROR(
        InField(absl::StrCat("seats[", i, "]"), CheckSeat(seats[i], rules)));
  }
  for (const SeatResult& seat : seats) {
    const auto ahead = std::ranges::count_if(
        seats, [&](const auto& other) { return other.place < seat.place; });
    if (seat.place == ahead + 1) continue;
    return InvalidField(
        "seats", absl::StrCat("has a snake in place ", seat.place, ", but ",
                              ahead, " ahead of it"));
  }
  return absl::OkStatus();
}

}  // namespace snakepit::battle

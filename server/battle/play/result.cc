#include "server/battle/play/result.h"

#include <algorithm>
#include <limits>

namespace snakepit::battle {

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
  for (const SeatResult& seat : seats)
    bytes += sizeof(seat) + seat.moves.capacity() + seat.missed.error.size();
  return bytes;
}

}  // namespace snakepit::battle

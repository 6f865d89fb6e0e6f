#include "server/runtime/open_turns.h"

#include <algorithm>
#include <cassert>

namespace snakepit {

void OpenTurns::Open(TurnId id, uint64_t times, TurnClock::Duration extra) {
  // A century is as good as never, and cannot overflow the clock.
  constexpr TurnClock::Duration kNever = std::chrono::years(100);
  assert(times > 0 && !deadlines_.contains(id));
  const auto count = static_cast<int64_t>(times);
  const auto allowed =
      std::min(timeout_.value_or(kNever), kNever / count) * count;
  deadlines_.emplace(id, clock_.After(allowed + extra));
}

std::vector<TurnId> OpenTurns::CloseOverdue() {
  std::vector<TurnId> overdue;
  for (const auto& [id, deadline] : deadlines_)
    if (deadline <= clock_.now()) overdue.push_back(id);
  for (const TurnId id : overdue) Close(id);
  return overdue;
}

}  // namespace snakepit

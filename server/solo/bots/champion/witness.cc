#include "server/solo/bots/champion/witness.h"

#include <algorithm>

namespace snakepit::champion {

void FollowWitness(const Witness& witness, std::span<const Cell> body,
                   std::span<const Cell> apples, int open_cells,
                   std::vector<Cell>& leg) {
  const auto has_apple = [&](Cell cell) {
    return std::ranges::find(apples, cell) != apples.end();
  };
  leg.assign(1, witness.next[witness.OnLoop(body.back())]);
  const auto is_at_spare_apple = [&] {
    return leg.back() == witness.twin && has_apple(witness.spare);
  };
  while (!is_at_spare_apple() && !has_apple(leg.back()))
    leg.push_back(witness.next[leg.back()]);
  if (is_at_spare_apple()) leg.back() = witness.spare;
  // To eat beside its tail in the pair would leave the snake facing its own
  // body. It follows the tail instead; a lap later its gaps are gone.
  if (leg.size() <= body.size() && std::ssize(body) + 1 < open_cells) {
    const Cell tail = body[leg.size() - 1];
    if (witness.OnLoop(tail) == witness.OnLoop(leg.back())) leg.back() = tail;
  }
  // Only a part, since a better route may turn up from there.
  leg.resize(1 + leg.size() / 8);
}

}  // namespace snakepit::champion

#include "server/env/spaces.h"

#include <algorithm>

namespace snakepit {

Spaces::Spaces(Vision vision, ActionSet actions, const Grid& grid)
    : actions_(actions),
      packs_bytes_(vision == Vision::kBoard),
      observer_(vision, grid),
      inputs_(InputCount(vision, grid)) {}

Direction Spaces::MoveOf(int action, const Position& position) const {
  return actions_ == ActionSet::kRelative
             ? DirectionOfAction(position.player().heading(), action)
             : kDirections[action];
}

void Spaces::AppendObservation(const Position& position, std::string& packed) {
  observer_.Observe(position, kPlayer, inputs_);
  if (packs_bytes_) {
    packed.resize(packed.size() + inputs_.size());
    std::ranges::transform(inputs_, packed.end() - std::ssize(inputs_),
                           [](float bit) { return static_cast<char>(bit); });
  } else {
    packed.append(reinterpret_cast<const char*>(inputs_.data()),
                  inputs_.size() * sizeof(float));
  }
}

void Spaces::AppendMask(const Position& position, std::string& packed) const {
  for (int action = 0; action < action_count(); ++action)
    packed.push_back(position.IsSafe(kPlayer, MoveOf(action, position)) ? 1
                                                                        : 0);
}

}  // namespace snakepit

#include "server/env/spaces.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

namespace snakepit {

Spaces::Spaces(Vision vision, ActionSet actions, const Grid& grid)
    : actions_(actions),
      packs_bytes_(vision == Vision::kBoard || IsPicture(vision)),
      shape_(IsPicture(vision) ? Painter::Shape(vision, grid)
                               : std::vector{InputCount(vision, grid)}),
      size_(std::reduce(shape_.begin(), shape_.end(), 1, std::multiplies())) {
  if (IsPicture(vision)) {
    painter_.emplace(vision, grid);
  } else {
    observer_.emplace(vision, grid);
    inputs_.resize(size_);
  }
}

void Spaces::AppendObservation(const Position& position, std::string& packed) {
  if (painter_.has_value()) {
    packed.resize(packed.size() + size_);
    const std::span bytes(reinterpret_cast<uint8_t*>(packed.data()),
                          packed.size());
    painter_->Paint(position, bytes.last(size_));
    return;
  }
  observer_->Observe(position, kPlayer, inputs_);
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
  const Direction heading = position.player().heading();
  std::array<char, kDirections.size()> mask = {};
  for (int action = 0; action < action_count(); ++action)
    mask[action] = position.IsSafe(kPlayer, MoveOf(action, heading)) ? 1 : 0;
  packed.append(mask.data(), action_count());
}

}  // namespace snakepit

#include "server/solo/env/spaces.h"

#include <algorithm>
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
    max_value_ = UINT8_MAX;
  } else {
    observer_.emplace(vision, grid);
    inputs_.resize(size_);
    if (vision == Vision::kWindow) max_value_ = kMostWindowInput;
  }
}

void Spaces::WriteObservation(const Position& position, char* packed) {
  const size_t size = size_;
  if (painter_.has_value()) {
    painter_->Paint(position, {reinterpret_cast<uint8_t*>(packed), size});
  } else if (packs_bytes_) {
    observer_->Observe(position, kPlayer, inputs_);
    std::ranges::transform(inputs_, packed,
                           [](float bit) { return static_cast<char>(bit); });
  } else {
    observer_->Observe(position, kPlayer,
                       {reinterpret_cast<float*>(packed), size});
  }
}

void Spaces::WriteMask(const Position& position, char* packed) const {
  const Direction heading = position.player().heading();
  for (int action = 0, count = action_count(); action < count; ++action)
    packed[action] =
        static_cast<char>(position.IsSafe(kPlayer, MoveOf(action, heading)));
}

void Spaces::AppendObservation(const Position& position, std::string& packed) {
  packed.resize(packed.size() + observation_bytes());
  WriteObservation(position, &packed[packed.size() - observation_bytes()]);
}

void Spaces::AppendMask(const Position& position, std::string& packed) const {
  packed.resize(packed.size() + action_count());
  WriteMask(position, &packed[packed.size() - action_count()]);
}

}  // namespace snakepit

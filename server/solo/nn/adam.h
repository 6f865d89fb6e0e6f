// The optimizer of Kingma and Ba (2015), which every trainer uses.

#ifndef SNAKEPIT_SERVER_SOLO_NN_ADAM_H_
#define SNAKEPIT_SERVER_SOLO_NN_ADAM_H_

#include <cstddef>
#include <span>

#include "server/solo/nn/network.h"

namespace snakepit {

class Adam {
 public:
  explicit Adam(size_t parameter_count)
      : mean_(parameter_count), square_(parameter_count) {}

  // Begins a step with this learning rate.
  void BeginStep(double rate);
  // Takes that step for the parameters from `first` on. Several threads may do
  // so at once, for different parameters.
  void Descend(std::span<const float> gradient, size_t first, Network& network);

 private:
  // The moments, and the share of each that is still its starting zero.
  AlignedFloats mean_;
  AlignedFloats square_;
  double mean_bias_ = 1;
  double square_bias_ = 1;
  float rate_ = 0;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_ADAM_H_

// The vector code that runs and trains the layers of a network.

#ifndef SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_
#define SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_

#include <span>

namespace snakepit {

// A number of a sparse vector, whose others are 0.
struct Activation {
  int index;
  float value;
};

// Adds to `sums` each activation's value times its row of `matrix`, in order.
// The rows are as long as `sums`.
void AddRows(std::span<const Activation> activations, const float* matrix,
             std::span<float> sums);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_

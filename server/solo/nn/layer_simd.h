// The vector code that runs one layer of a network.

#ifndef SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_
#define SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_

#include <span>

namespace snakepit {

// One layer, and what it is given.
struct Layer {
  std::span<const float> inputs;
  // The indices of the inputs that count, in rising order.
  std::span<const int> active;
  // Laid out as in Network::parameters: the weights, then the biases.
  const float* parameters;
};

// Sets each unit to its bias, and adds its weighted active inputs in order.
void SumLayer(const Layer& layer, std::span<float> units);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_LAYER_SIMD_H_

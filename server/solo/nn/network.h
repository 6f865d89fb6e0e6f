// A fully connected network with ReLU between its layers.

#ifndef SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_
#define SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_

#include <cstddef>
#include <span>
#include <vector>

namespace snakepit {

struct Network {
  // The inputs, each hidden layer, and the outputs.
  std::vector<int> sizes;
  // For each layer: the weights from its first input, those from its second,
  // and so on, then its biases.
  std::vector<float> parameters;

  friend bool operator==(const Network&, const Network&) = default;
};

// Returns the number of weights and biases for layers of these sizes.
size_t ParameterCount(std::span<const int> sizes);

// Runs networks with the same result on every machine: each unit starts from
// its bias and adds its inputs in order, rounding every product and sum to a
// float. Does not allocate once its buffers have grown.
class Inference {
 public:
  // Returns the network's outputs, which are valid until the next call. No
  // input may be negative.
  std::span<const float> Run(const Network& network,
                             std::span<const float> inputs);

 private:
  std::vector<int> active_;
  std::vector<float> units_;
  std::vector<float> next_units_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_

// A fully connected network with ReLU between its layers.

#ifndef SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_
#define SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "server/common/random.h"
#include "server/solo/nn/layer_simd.h"

namespace snakepit {

// A vector load that straddles two cache lines takes twice as long.
using AlignedFloats =
    std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

struct Network {
  // The inputs, each hidden layer, and the outputs.
  std::vector<int> sizes;
  // For each layer: the weights from its first input, those from its second,
  // and so on, then its biases.
  AlignedFloats parameters;

  friend bool operator==(const Network&, const Network&) = default;
};

// Returns the number of weights and biases for layers of these sizes.
size_t ParameterCount(std::span<const int> sizes);

// Returns an untrained network, with weights by He's uniform initialization and
// biases of zero.
Network RandomNetwork(std::vector<int> sizes, Random& random);

// Runs networks with the same result on every machine: each unit starts from
// its bias and adds its inputs in order, rounding every product and sum to a
// float. Does not allocate once its buffers have grown.
class Inference {
 public:
  // Returns the network's outputs, which are valid until the next call. No
  // input may be negative.
  std::span<const float> Run(const Network& network,
                             std::span<const float> inputs);

  // The same for inputs of which only these are not 0. They add in this order.
  std::span<const float> Run(const Network& network,
                             std::span<const Activation> inputs);

  // Returns a layer's units in the last run, before their ReLU. Layer 0 is the
  // first after the inputs.
  std::span<const float> units(size_t layer) const { return units_[layer]; }

 private:
  std::vector<Activation> active_;
  std::vector<AlignedFloats> units_;
};

// Lists in `buffer` those of `count` numbers, `stride` apart, that `is_wanted`.
// It has no branch, since their signs are as good as random.
template <typename Predicate>
std::span<const Activation> ListActive(const float* numbers, int count,
                                       size_t stride, Predicate is_wanted,
                                       std::vector<Activation>& buffer) {
  if (std::ssize(buffer) < count) buffer.resize(count);
  size_t listed = 0;
  for (int index = 0; index < count; ++index) {
    const float number = numbers[index * stride];
    buffer[listed] = {index, number};
    listed += is_wanted(number) ? 1 : 0;
  }
  return std::span(buffer).first(listed);
}

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_NETWORK_H_

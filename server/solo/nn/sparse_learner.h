// Trains a network whose inputs are mostly 0, by any loss and on many threads.
// The result does not depend on how many there are.

#ifndef SNAKEPIT_SERVER_SOLO_NN_SPARSE_LEARNER_H_
#define SNAKEPIT_SERVER_SOLO_NN_SPARSE_LEARNER_H_

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/runtime/crew.h"
#include "server/solo/nn/adam.h"
#include "server/solo/nn/network.h"

namespace snakepit {

// Not thread-safe.
class SparseLearner {
 public:
  using Inputs = std::span<const Activation>;
  // Is given a sample's place in the batch and its outputs, and sets the slope
  // of its loss by each output. It is called on several threads at once.
  using Loss = absl::FunctionRef<void(
      int sample, std::span<const float> outputs, std::span<float> slopes)>;

  SparseLearner(Network network, Crew& crew);

  const Network& network() const { return network_; }

  // Takes one step of Adam down the summed loss of a batch. The weights from
  // an input that is 0 throughout stay as they are.
  void Update(std::span<const Inputs> batch, Loss loss, double rate);

 private:
  struct Layer {
    int inputs;
    int units;
    size_t first_parameter;
    // A row for each sample: the units, and the slopes of the loss by them.
    AlignedFloats values = {};
    AlignedFloats slopes = {};
    // The weights, with a row for each unit. The first layer needs none.
    AlignedFloats transposed = {};
  };
  // Some inputs of one layer. The biases count as the weights from a last one.
  struct Rows {
    size_t layer;
    int first;
    int end;
  };

  void ListSamplesByInput(std::span<const Inputs> batch);
  void Propagate(int sample, Inputs inputs, Loss loss);
  void Descend(Rows rows, int samples);
  void Transpose(size_t layer, int input);

  Network network_;
  Crew& crew_;
  Adam adam_;
  std::vector<Layer> layers_;
  std::vector<Rows> pieces_;
  // The batch's inputs turned around: each input's samples, which end at its
  // `input_ends_`.
  std::vector<Activation> by_input_;
  std::vector<int> input_ends_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_NN_SPARSE_LEARNER_H_

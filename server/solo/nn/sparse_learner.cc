#include "server/solo/nn/sparse_learner.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace snakepit {
namespace {

// Pieces of work that take some tens of microseconds.
constexpr int kSamplesInPiece = 16;
constexpr int kSparseRowsInPiece = 64;
constexpr int kDenseRowsInPiece = 16;

}  // namespace

SparseLearner::SparseLearner(Network network, Crew& crew)
    : network_(std::move(network)),
      crew_(crew),
      adam_(network_.parameters.size()) {
  const std::span<const int> sizes = network_.sizes;
  for (size_t layer = 0; layer + 1 < sizes.size(); ++layer) {
    const int inputs = sizes[layer];
    layers_.push_back(
        {inputs, sizes[layer + 1], ParameterCount(sizes.first(layer + 1))});
    const int rows = layer == 0 ? kSparseRowsInPiece : kDenseRowsInPiece;
    for (int first = 0; first <= inputs; first += rows)
      pieces_.push_back({layer, first, std::min(first + rows, inputs + 1)});
    if (layer == 0) continue;
    layers_.back().transposed.resize(inputs * sizes[layer + 1]);
    for (int input = 0; input < inputs; ++input) Transpose(layer, input);
  }
}

void SparseLearner::Update(std::span<const Inputs> batch, Loss loss,
                           double rate) {
  const int samples = static_cast<int>(batch.size());
  for (Layer& layer : layers_) {
    layer.values.resize(samples * layer.units);
    layer.slopes.resize(samples * layer.units);
  }
  crew_.ForEach(2 + samples / kSamplesInPiece, [&](int piece) {
    if (piece == 0) return ListSamplesByInput(batch);
    const int end = std::min(samples, piece * kSamplesInPiece);
    for (int i = (piece - 1) * kSamplesInPiece; i < end; ++i)
      Propagate(i, batch[i], loss);
  });
  adam_.BeginStep(rate);
  crew_.ForEach(static_cast<int>(pieces_.size()),
                [&](int piece) { Descend(pieces_[piece], samples); });
}

// A counting sort.
void SparseLearner::ListSamplesByInput(std::span<const Inputs> batch) {
  input_ends_.assign(layers_.front().inputs + 1, 0);
  for (const Inputs inputs : batch) {
    for (const Activation input : inputs) ++input_ends_[input.index + 1];
  }
  std::partial_sum(input_ends_.begin(), input_ends_.end(), input_ends_.begin());
  if (std::ssize(by_input_) < input_ends_.back())
    by_input_.resize(input_ends_.back());
  for (int sample = 0; sample < std::ssize(batch); ++sample) {
    for (const auto [index, value] : batch[sample])
      by_input_[input_ends_[index]++] = {sample, value};
  }
}

void SparseLearner::Propagate(int sample, Inputs inputs, Loss loss) {
  thread_local Inference inference;
  thread_local std::vector<Activation> buffer;
  const auto slopes_of = [&](Layer& layer) {
    return std::span(layer.slopes).subspan(sample * layer.units, layer.units);
  };
  loss(sample, inference.Run(network_, inputs), slopes_of(layers_.back()));
  for (size_t later = layers_.size() - 1; later > 0; --later) {
    Layer& layer = layers_[later - 1];
    const std::span<float> slopes = slopes_of(layer);
    std::ranges::fill(slopes, 0.0F);
    AddRows(ListActive(
                slopes_of(layers_[later]).data(), layers_[later].units, 1,
                [](float slope) { return slope != 0; }, buffer),
            layers_[later].transposed.data(), slopes);
    const std::span<const float> units = inference.units(later - 1);
    for (size_t unit = 0; unit < units.size(); ++unit)
      slopes[unit] *= units[unit] > 0 ? 1.0F : 0.0F;
    std::ranges::copy(units, &layer.values[sample * layer.units]);
  }
}

void SparseLearner::Descend(Rows rows, int samples) {
  thread_local AlignedFloats gradient;
  thread_local std::vector<Activation> buffer;
  constexpr float kOne = 1;
  const auto is_positive = [](float unit) { return unit > 0; };
  const Layer& layer = layers_[rows.layer];
  gradient.resize(layer.units);
  for (int input = rows.first; input < rows.end; ++input) {
    Inputs by_sample;
    if (input == layer.inputs) {
      by_sample = ListActive(&kOne, samples, 0, is_positive, buffer);
    } else if (rows.layer > 0) {
      by_sample = ListActive(&layers_[rows.layer - 1].values[input], samples,
                             layer.inputs, is_positive, buffer);
    } else {
      by_sample = Inputs(by_input_)
                      .first(input_ends_[input])
                      .subspan(input == 0 ? 0 : input_ends_[input - 1]);
    }
    if (by_sample.empty()) continue;
    std::ranges::fill(gradient, 0.0F);
    AddRows(by_sample, layer.slopes.data(), gradient);
    adam_.Descend(gradient, layer.first_parameter + input * layer.units,
                  network_);
    if (rows.layer > 0 && input < layer.inputs) Transpose(rows.layer, input);
  }
}

void SparseLearner::Transpose(size_t layer, int input) {
  auto& [inputs, units, first, values, slopes, transposed] = layers_[layer];
  for (int unit = 0; unit < units; ++unit) {
    transposed[unit * inputs + input] =
        network_.parameters[first + input * units + unit];
  }
}

}  // namespace snakepit

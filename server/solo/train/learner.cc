#include "server/solo/train/learner.h"

// Eigen would otherwise cut products to fit this CPU's caches, and the order of
// its sums would then differ between machines.
#define EIGEN_NO_CPUID

#include <Eigen/Core>
#include <algorithm>

namespace snakepit {
namespace {

// A column for each position, or for each input of a layer.
using Matrix = Eigen::Map<Eigen::MatrixXf>;
using ConstMatrix = Eigen::Map<const Eigen::MatrixXf>;

// The moving average reaches back about a thousand updates.
constexpr float kAverageShare = 0.001F;

Matrix Shaped(std::vector<float>& values, int rows, Eigen::Index columns) {
  values.resize(rows * columns);
  return {values.data(), rows, columns};
}

// Calls `visit` with the position, the input and its value, wherever that is
// not zero. Most of a board is empty, so this is far less work than a full
// product.
template <typename Visit>
void ForEachLitInput(std::span<const float> inputs, size_t input_count,
                     Visit visit) {
  for (size_t position = 0; position < inputs.size() / input_count;
       ++position) {
    const float* const row = &inputs[position * input_count];
    for (size_t input = 0; input < input_count; ++input) {
      if (row[input] != 0) visit(position, input, row[input]);
    }
  }
}

}  // namespace

std::span<const float> BatchPass::Forward(const Network& network,
                                          std::span<const float> inputs) {
  const Eigen::Index count = std::ssize(inputs) / network.sizes.front();
  units_.resize(network.sizes.size() - 1);
  const float* parameters = network.parameters.data();
  for (size_t layer = 0; layer < units_.size(); ++layer) {
    const int from = network.sizes[layer];
    const int to = network.sizes[layer + 1];
    Matrix units = Shaped(units_[layer], to, count);
    const ConstMatrix weights(parameters, to, from);
    units.colwise() = ConstMatrix(parameters + to * from, to, 1).col(0);
    if (layer == 0) {
      ForEachLitInput(inputs, from,
                      [&](size_t position, size_t input, float value) {
                        units.col(position) += value * weights.col(input);
                      });
    } else {
      units.noalias() += weights * ConstMatrix(inputs.data(), from, count);
    }
    if (layer + 1 < units_.size()) units = units.cwiseMax(0.0F);
    inputs = units_[layer];
    parameters += to * (from + 1);
  }
  return inputs;
}

double BatchPass::Backward(const Network& network, const Batch& batch,
                           std::span<const float> targets,
                           std::span<float> gradient) {
  const std::span<const float> values = Forward(network, batch.inputs);
  const Eigen::Index count = std::ssize(targets);
  errors_.assign(values.size(), 0);
  double loss = 0;
  for (Eigen::Index i = 0; i < count; ++i) {
    const size_t chosen = i * kActionCount + batch.results[i].action;
    const float error = values[chosen] - targets[i];
    loss += 0.5 * error * error;
    errors_[chosen] = error / static_cast<float>(count);
  }

  size_t start = gradient.size();
  for (size_t layer = units_.size(); layer-- > 0;) {
    const int from = network.sizes[layer];
    const int to = network.sizes[layer + 1];
    start -= to * (from + 1);
    const ConstMatrix errors(errors_.data(), to, count);
    // Column by column: the order of a row-wise sum depends on alignment.
    Matrix biases(&gradient[start + to * from], to, 1);
    biases.setZero();
    for (Eigen::Index i = 0; i < count; ++i) biases += errors.col(i);
    Matrix weights(&gradient[start], to, from);
    if (layer == 0) {
      weights.setZero();
      ForEachLitInput(batch.inputs, from,
                      [&](size_t position, size_t input, float value) {
                        weights.col(input) += value * errors.col(position);
                      });
      break;
    }
    const ConstMatrix inputs(units_[layer - 1].data(), from, count);
    weights.noalias() = errors * inputs.transpose();
    Shaped(earlier_errors_, from, count).noalias() =
        ConstMatrix(&network.parameters[start], to, from).transpose() * errors;
    for (size_t i = 0; i < earlier_errors_.size(); ++i)
      earlier_errors_[i] = inputs.data()[i] > 0 ? earlier_errors_[i] : 0;
    errors_.swap(earlier_errors_);
  }
  return loss / static_cast<double>(count);
}

Learner::Learner(const Network& network, Options options)
    : options_(options),
      online_(network),
      target_(network),
      average_(network),
      gradient_(network.parameters.size()),
      adam_(gradient_.size()) {}

double Learner::Update(const Batch& batch) {
  FindTargets(batch);
  const double loss = pass_.Backward(online_, batch, targets_, gradient_);
  adam_.BeginStep(options_.learning_rate);
  adam_.Descend(gradient_, 0, online_);
  if (++updates_ % options_.updates_per_target == 0) target_ = online_;
  for (size_t i = 0; i < gradient_.size(); ++i) {
    average_.parameters[i] +=
        kAverageShare * (online_.parameters[i] - average_.parameters[i]);
  }
  return loss;
}

void Learner::FindTargets(const Batch& batch) {
  const std::span<const float> next = pass_.Forward(target_, batch.next_inputs);
  targets_.clear();
  for (const ActionResult& result : batch.results) {
    const float best = std::ranges::max(
        next.subspan(targets_.size() * kActionCount, kActionCount));
    targets_.push_back(result.reward + result.discount * best);
  }
}

}  // namespace snakepit

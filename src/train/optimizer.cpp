#include "train/optimizer.h"

#include "core/lanes.h"

namespace crease {
namespace {

using lanes::flush;
using lanes::Lanes;
using lanes::load;
using lanes::store;

constexpr double kBeta1 = 0.9;
constexpr double kBeta2 = 0.999;
constexpr float kAdamEpsilon = 1e-8F;

bool descend(std::span<const float> from, std::span<float> to, auto stepAt) {
  Lanes faults{};  // x·0 is NaN exactly when x is not finite
  for (size_t i = 0; i < from.size(); i += lanes::kCount) {
    const Lanes next = load(&from[i]) - stepAt(i);
    store(&to[i], next);
    faults += next * 0.F;
  }
  return lanes::sum(faults) == 0;
}

/// Stops at zero, short of the denormals.
double decayed(double power, double beta) { return power < 1e-30 ? 0 : power * beta; }

}  // namespace

Optimizer::Optimizer(Method method, double learningRate, size_t size)
    : method_(method),
      learningRate_(learningRate),
      mean_(method == Method::Adam ? size : 0),
      meanSquare_(mean_.size()) {}

bool Optimizer::update(std::span<const float> from, std::span<const float> gradient, std::span<float> to) {
  if (method_ == Method::Sgd) {
    return descend(
        from, to, [gradient, rate = static_cast<float>(learningRate_)](size_t i) { return rate * load(&gradient[i]); });
  }
  meanBias_ = decayed(meanBias_, kBeta1);
  meanSquareBias_ = decayed(meanSquareBias_, kBeta2);
  const auto rate = static_cast<float>(learningRate_ / (1 - meanBias_));
  const auto correction = static_cast<float>(1 / std::sqrt(1 - meanSquareBias_));
  return descend(from, to, [=, means = mean_.data(), squares = meanSquare_.data()](size_t i) {
    // A dead unit's moments decay for ever. The floors are far below anything that could move a weight.
    const Lanes g = flush(load(&gradient[i]), 1e-16F);
    const Lanes mean = flush(float{kBeta1} * load(means + i) + float{1 - kBeta1} * g, 1e-20F);
    const Lanes square = flush(float{kBeta2} * load(squares + i) + float{1 - kBeta2} * g * g, 1e-36F);
    store(means + i, mean);
    store(squares + i, square);
    return rate * mean / (lanes::sqrt(square) * correction + kAdamEpsilon);
  });
}

}  // namespace crease

#include "train/standardize.h"

namespace crease {

Standardizer::Standardizer(const Matrix& data, double keptWithin) : Standardizer(data.columns) {
  const auto count = static_cast<double>(data.rows);
  for (size_t j = 0; j < data.columns; ++j) {
    double mean = 0;
    double reach = 0;
    double deviation = 0;
    for (size_t i = 0; i < data.rows; ++i) {
      mean += (data(i, j) - mean) / static_cast<double>(i + 1);
      reach = std::max(reach, std::abs(data(i, j)));
    }
    for (size_t i = 0; i < data.rows; ++i) deviation = std::hypot(deviation, (data(i, j) - mean) / std::sqrt(count));
    const bool constant = deviation < 1e-150;
    if (reach <= keptWithin && (constant || deviation >= 0.1)) continue;
    means_[j] = mean;
    scales_[j] = constant ? 1 : deviation;
  }
}

Matrix Standardizer::operator()(Matrix data) const {
  for (size_t i = 0; i < data.rows; ++i) {
    for (size_t j = 0; j < data.columns; ++j) data(i, j) = (data(i, j) - means_[j]) / scales_[j];
  }
  return data;
}

Standardizer Standardizer::inverse() const {
  Standardizer result = *this;
  for (size_t j = 0; j < means_.size(); ++j) {
    result.means_[j] = -means_[j] / scales_[j];
    result.scales_[j] = 1 / scales_[j];
  }
  return result;
}

Network Standardizer::foldedIntoInputs(Network network) const {
  Layer& layer = network.layers.front();
  for (size_t i = 0; i < layer.inputs(); ++i) {
    for (size_t j = 0; j < layer.outputs(); ++j) {
      layer.weights(i, j) /= scales_[i];
      layer.bias[j] -= layer.weights(i, j) * means_[i];
    }
  }
  return network;
}

Network Standardizer::foldedIntoOutputs(Network network) const {
  Layer& layer = network.layers.back();
  for (size_t j = 0; j < layer.outputs(); ++j) {
    for (size_t i = 0; i < layer.inputs(); ++i) layer.weights(i, j) /= scales_[j];
    layer.bias[j] = (layer.bias[j] - means_[j]) / scales_[j];
  }
  return network;
}

}  // namespace crease

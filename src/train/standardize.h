#pragma once

#include "network/network.h"

namespace crease {

/// A change of units for each column of some data, so that gradient descent sees numbers near 1.
class Standardizer {
 public:
  /// Leaves that many columns as they are.
  explicit Standardizer(size_t columns) : means_(columns), scales_(columns, 1) {}
  /// Gives each column a mean of 0 and a standard deviation of 1. A column that lies within ±`keptWithin`, and is
  /// constant or has a deviation of at least 0.1, is left as it is.
  Standardizer(const Matrix& data, double keptWithin);

  double scale(size_t column) const { return scales_[column]; }
  Matrix operator()(Matrix data) const;
  Standardizer inverse() const;

  /// The network that standardises its inputs, and then does what `network` does.
  Network foldedIntoInputs(Network network) const;
  /// The network that does what `network` does, and then standardises its outputs. The last layer has no activation.
  Network foldedIntoOutputs(Network network) const;

 private:
  std::vector<double> means_;
  std::vector<double> scales_;
};

}  // namespace crease

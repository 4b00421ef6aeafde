#pragma once

#include <span>

#include "approx/target.h"
#include "network/network.h"

namespace crease {

/// The network y₀ + s₁·relu(x − x₀) + Σ (sₖ₊₁ − sₖ)·relu(x − xₖ) through the knots: one unit for each interval,
/// whose output weight is the change of slope there. A change within the rounding of the knots is zero.
Network interpolate(std::span<const double> xs, std::span<const double> ys);

/// The interpolant of `f` with `units` equal intervals.
Network interpolateEvenly(const auto& f, Domain domain, size_t units) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (size_t k = 0; k <= units; ++k) {
    xs.push_back(domain.along(k, units));
    ys.push_back(f(xs.back()));
  }
  return interpolate(xs, ys);
}

/// t(x) = 2·relu(x) − 4·relu(x − ½), applied `folds` times: that many hidden layers of two units.
Network tent(size_t folds);

}  // namespace crease

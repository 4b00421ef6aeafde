#include "geometry/piecewise_linear.h"

#include <algorithm>

namespace crease {

double PiecewiseLinear::operator()(double x) const {
  return lines[static_cast<size_t>(std::ranges::upper_bound(joints, x) - joints.begin())](x);
}

Gap largestGap(const PiecewiseLinear& f, const PiecewiseLinear& g) {
  Gap largest{0, f.domain.from};
  const auto consider = [&](double x) {
    if (const double size = std::abs(f(x) - g(x)); size > largest.size) largest = {size, x};
  };
  consider(f.domain.from);
  std::ranges::for_each(f.joints, consider);
  std::ranges::for_each(g.joints, consider);
  consider(f.domain.to);
  return largest;
}

}  // namespace crease

#pragma once

#include "expr/enclose.h"

namespace crease {

/// Enclosures of a function and its first two derivatives over an interval. At a kink the second is unbounded,
/// and at a jump both are, so bounds drawn from them stay true.
struct Jet {
  Interval value;
  Interval slope = 0;
  Interval curvature = 0;
};

/// For a formula in one variable that is defined on all of `x`.
Jet jetOf(const IntervalFormula& formula, Interval x);

}  // namespace crease

#pragma once

#include <optional>

#include "expr/expr.h"

namespace crease {

/// Whether two ratios of polynomials are equal, by cross-multiplying. Nothing if either is some other kind of formula.
std::optional<bool> equalAsRatios(const Expr& a, const Expr& b);

}  // namespace crease

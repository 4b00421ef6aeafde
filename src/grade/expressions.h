#pragma once

#include <cstdint>

#include "grade/question.h"
#include "grade/result.h"

namespace crease {

/// Ratios of polynomials, and piecewise-linear functions of one variable, are decided exactly. All else is tested.
Comparison compareExpressions(const Inputs& inputs, const Expr& answer, const Expr& key, uint64_t seed);

}  // namespace crease

#pragma once

#include <cstdint>

#include "grade/question.h"

namespace crease {

/// A value for each variable.
using TestPoint = std::vector<Rational>;

/// Where to compare two formulas: simple numbers first, so that a counterexample is easy to check by hand, then every
/// landmark of either formula and points between and beyond them, and last, with `scattered`, seeded points across
/// signs and magnitudes.
///
/// For one variable, two piecewise-linear functions that agree at all of these agree at every allowed input.
std::vector<TestPoint> testPoints(const Inputs& inputs, const Expr& a, const Expr& b, uint64_t seed, bool scattered);

}  // namespace crease

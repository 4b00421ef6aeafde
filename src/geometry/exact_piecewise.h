#pragma once

#include <optional>
#include <span>

#include "expr/expr.h"
#include "geometry/piecewise_linear.h"

namespace crease {

struct ExactLine {
  Rational slope;
  Rational intercept;

  Rational operator()(const Rational& x) const { return slope * x + intercept; }
};

/// A continuous piecewise-linear function on the whole line, in exact arithmetic. It keeps a joint for every hinge
/// that made it, even where the slope does not change.
struct ExactPiecewise {
  std::vector<Rational> joints;
  std::vector<ExactLine> lines;
  /// Whether an irrational constant was replaced by a double. The formula's true value is then within
  /// `error.slope`·|x| + `error.intercept` of this function's.
  bool rounded = false;
  Line error = {};

  Rational operator()(const Rational& x) const;
  /// The points between its joints at which it crosses zero.
  std::vector<Rational> zeros() const;
  /// The number of longest intervals between `from` and `to` on which it is one line.
  size_t countPieces(const Rational& from, const Rational& to) const;
  /// How far the true value can be from this one, for |x| up to `reach`.
  double errorWithin(double reach) const;
  /// Its `drift` covers the error as well as the rounding.
  PiecewiseLinear inDoubles(Domain domain) const;
};

/// Each node of a formula as a function of the variable `axis`, where it is piecewise linear.
/// The other variables are held at `point`.
std::vector<std::optional<ExactPiecewise>> piecewiseNodes(const Expr& expr, size_t axis,
                                                          std::span<const Rational> point);

/// For a formula in one variable.
inline std::optional<ExactPiecewise> piecewiseOf(const Expr& expr) { return piecewiseNodes(expr, 0, {}).back(); }

}  // namespace crease

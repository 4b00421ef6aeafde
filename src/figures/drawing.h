#pragma once

#include <span>

#include "approx/max_error.h"
#include "geometry/piecewise_linear.h"
#include "io/record.h"

// What the figures share: the plain shapes that the page draws.
namespace crease::figures {

/// Points as x₀, y₀, x₁, y₁, …. A pair of NaNs lifts the pen.
class Strokes {
 public:
  Strokes() = default;
  explicit Strokes(std::span<const Point> points) { stroke(points); }

  void add(Point point) { values_.insert(values_.end(), {point.x, point.y}); }
  void lift();
  void stroke(std::span<const Point> points);
  /// The range of y over the points whose x is in `domain`.
  Interval heights(Domain domain = {}) const;
  Record record() const { return values_; }

 private:
  std::vector<double> values_;
};

/// A graph through its ends and its true joints.
Strokes graphOf(const PiecewiseLinear& f);

/// The graph of a formula. Interval bounds decide where it needs more points, so no spike falls between two.
/// The pen lifts at jumps and where the formula has no value.
Strokes graphOf(const IntervalFormula& formula, Domain view);

/// A vertical axis with some air around the heights, and never of zero length.
Domain axisFor(Interval heights);

/// Returns the domain, unless it is too narrow for doubles to draw.
Domain drawable(Domain domain);

/// The bar from the target to the network at the worst point.
Strokes errorBar(const Target& target, const PiecewiseLinear& f, double at);

/// Rounds away the last digits, in which bounds and sums differ from the number that they stand for.
double tidy(double value);

}  // namespace crease::figures

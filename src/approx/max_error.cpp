#include "approx/max_error.h"

#include <queue>

#include "core/error.h"
#include "geometry/pieces.h"

namespace crease {
namespace {

/// The search stops once the bounds agree to this share of the values involved.
constexpr double kTolerance = 1e-13;

struct Stretch {
  double upper;
  Interval x;
  size_t piece;

  bool operator<(const Stretch& other) const { return upper < other.upper; }
};

/// The range of e + s·t + c·t²/2 for |t| ≤ r, from the top: at an end, or at the vertex if it bends down.
double taylorTop(Interval e, Interval s, Interval c, Interval r) {
  const Interval slope = s.largestMagnitude();
  const Interval bend = c.high;
  if (bend.high < 0 && !(slope.low >= (-bend * r).high)) return (e + pow(slope, 2) / (-2 * bend)).high;
  return (e + slope * r + bend * pow(r, 2) * 0.5).high;
}

class Search {
 public:
  Search(const PiecewiseLinear& f, const Target& target) : f_(f), target_(target) { best_.at = f.domain.from; }

  ErrorBounds run(size_t effort) {
    for (size_t piece = 0; piece < f_.lines.size(); ++piece) {
      const auto [from, to] = f_.span(piece);
      visitPoint(from, piece, target_.formula()(from).range);
      if (piece + 1 == f_.lines.size()) visitPoint(to, piece, target_.formula()(to).range);
      visit({from, to}, piece);
    }
    // A split evaluates four jets, each about three times the work of a value.
    for (size_t splits = effort / target_.operations() / 12; splits > 0 && !open_.empty(); --splits) {
      const auto [upper, x, piece] = open_.top();
      if (upper <= best_.lower + slack_) break;
      open_.pop();
      const double middle = x.middle();
      if (x.low < middle && middle < x.high) {
        visit({x.low, middle}, piece);
        visit({middle, x.high}, piece);
      } else {
        settled_ = std::max(settled_, upper);
      }
    }
    const double upper = std::max({best_.lower, settled_, open_.empty() ? 0 : open_.top().upper});
    return {std::max((Interval(best_.lower) - f_.drift).low, 0.0), (Interval(upper) + f_.drift).high, best_.at};
  }

 private:
  Interval lineOn(Interval x, size_t piece) const { return x * f_.lines[piece].slope + f_.lines[piece].intercept; }

  Interval visitPoint(double x, size_t piece, Interval value) {
    const Interval error = value - lineOn(x, piece);
    if (error.leastMagnitude() > best_.lower) best_ = {error.leastMagnitude(), 0, x};
    slack_ = std::max(slack_, kTolerance * (value.leastMagnitude() + best_.lower));
    return error;
  }

  void visit(Interval x, size_t piece) {
    const double middle = x.middle();
    const Jet centre = target_.jet(middle);
    const Jet whole = target_.jet(x);
    const Interval error = visitPoint(middle, piece, centre.value);
    const Interval radius = (x - middle).largestMagnitude();
    const double lineSlope = f_.lines[piece].slope;

    // Three true bounds: by the values, by the mean value theorem, and by Taylor's theorem. Each is best somewhere.
    double upper = std::min((whole.value - lineOn(x, piece)).largestMagnitude(),
                            (error + (whole.slope - lineSlope) * (x - middle)).largestMagnitude());
    if (whole.curvature.isBounded() && centre.slope.isBounded()) {
      const Interval slope = centre.slope - lineSlope;
      upper = std::min(upper, std::max(taylorTop(error, slope, whole.curvature, radius),
                                       taylorTop(-error, slope, -whole.curvature, radius)));
    }
    // Splitting cannot tighten a bound that is down to the rounding of one value.
    if (upper <= best_.lower + slack_ + 2 * error.width()) {
      settled_ = std::max(settled_, upper);
    } else {
      open_.push({upper, x, piece});
    }
  }

  const PiecewiseLinear& f_;
  const Target& target_;
  ErrorBounds best_;
  double slack_ = 0;
  double settled_ = 0;  // the largest bound on a stretch that is no longer open
  std::priority_queue<Stretch> open_;
};

}  // namespace

ErrorBounds maxError(const PiecewiseLinear& f, const Target& target, size_t effort) {
  requireAtMost(static_cast<double>(f.lines.size()) * static_cast<double>(target.operations()), limits::kErrorWork,
                "pieces times operations in the target");
  const ErrorBounds bounds = Search(f, target).run(effort);
  if (!std::isfinite(bounds.upper)) fail(ErrorCode::LimitExceeded, {"The error is too large to bound."});
  return bounds;
}

ErrorBounds maxError(const Network& network, const Target& target, size_t effort) {
  return maxError(cells(network, target.domain()), target, effort);
}

}  // namespace crease

#include "approx/target.h"

#include <deque>

#include "core/error.h"
#include "core/limits.h"
#include "expr/reader.h"

namespace crease {
namespace {

Expr readTarget(std::string_view typed) {
  const WorkLimit limit;
  return readFormula(typed, {"x"});
}

[[noreturn]] void reject(std::string_view problem, double x) {
  fail(ErrorCode::UndefinedTarget, {"The target ", problem, " x = ", x, ". Change the target or its domain."});
}

/// Halves every stretch on which intervals cannot rule out trouble, widest first, until it is found or gone.
void requireDefined(const IntervalFormula& formula, Domain domain) {
  const auto checkPoint = [&](double x) {
    const Enclosure value = formula(x);
    if (value.defined >= Defined::NearPole) reject("has no value at", x);
    if (!(value.range.largestMagnitude() < 1e150)) reject("is too large to work with at", x);
  };
  checkPoint(domain.from);
  checkPoint(domain.to);

  const double narrowest = 4 * kEpsilon * domain.reach();
  size_t budget = limits::kErrorRefinement / formula.expr().nodes.size() / 8;
  for (std::deque<Interval> open{{domain.from, domain.to}}; !open.empty(); open.pop_front()) {
    const Interval stretch = open.front();
    const Enclosure value = formula(stretch);
    const bool nearPole = value.defined >= Defined::NearPole || !value.range.isBounded();
    if (value.defined == Defined::Everywhere && !nearPole) continue;
    checkPoint(stretch.middle());
    if (stretch.width() > narrowest && budget > 0) {
      --budget;
      open.insert(open.end(), {{stretch.low, stretch.middle()}, {stretch.middle(), stretch.high}});
    } else if (nearPole) {
      reject(budget > 0 ? "has a pole or a gap at" : "has a pole, or comes too close to one to tell, near",
             stretch.estimate());
    }
    // What is left is a root whose argument only touches zero, as in sqrt(1 - x^2) at 1.
  }
}

}  // namespace

Target::Target(std::string_view typed, Domain domain) : formula_(readTarget(typed)), domain_(domain) {
  requireDefined(formula_, domain_);
}

std::optional<double> Target::largestCurvature() const {
  double reached = 0;
  double bound = 0;
  size_t budget = 4'000 / operations() + 16;
  for (std::deque<Interval> open{{domain_.from, domain_.to}}; !open.empty(); open.pop_front()) {
    const Interval stretch = open.front();
    const double middle = stretch.middle();
    for (const double x : {stretch.low, middle, stretch.high})
      reached = std::max(reached, jet(x).curvature.leastMagnitude());
    if (const double most = jet(stretch).curvature.largestMagnitude(); most <= 1.001 * reached && std::isfinite(most)) {
      bound = std::max(bound, most);
    } else if (budget-- == 0 || stretch.width() < 1e-9 * domain_.width()) {
      return std::nullopt;
    } else {
      // The halves overlap, or a kink exactly between them would be seen by neither.
      const double overlap = stretch.width() / 1024;
      open.insert(open.end(), {{stretch.low, middle + overlap}, {middle - overlap, stretch.high}});
    }
  }
  return bound;
}

}  // namespace crease

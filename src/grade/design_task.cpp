#include "grade/design_task.h"

#include "approx/max_error.h"
#include "expr/decimal.h"
#include "expr/evaluate.h"

namespace crease {
namespace {

/// What a certified bound may exceed the limit by, so that a design exactly at the limit passes.
constexpr double kSpare = 1e-9;
/// Grading has to feel instant.
constexpr size_t kEffort = limits::kErrorRefinement / 4;

struct Worst {
  Rational at;
  std::string error;
  bool withinLimit;
  Proof proof;
};

Worst worstExactly(const ExactPiecewise& f, const ExactPiecewise& target, const ExactDomain& domain,
                   const Rational& limit) {
  std::vector<Rational> places{domain.from};
  for (const auto* function : {&f, &target})
    places.insert(places.end(), function->joints.begin(), function->joints.end());
  places.push_back(domain.to);
  Rational largest = 0;
  Rational at = domain.from;
  for (const Rational& x : places) {
    if (const Rational error = (f(x) - target(x)).abs(); domain.contains(x) && error > largest) {
      largest = error;
      at = x;
    }
  }
  return {at, largest.bits() < 20 ? exactText(largest) : formatNumber(largest.toDouble(), 10), largest <= limit,
          Proof::Exact};
}

/// A short decimal near the worst point, if the error there is as good as the same.
Rational plainPointNear(const ExactPiecewise& f, const Task& task, const ExactDomain& domain,
                        const ErrorBounds& bounds) {
  Rational exact = Rational::exactly(bounds.at);
  for (int place = magnitudeOf(domain.to - domain.from), tries = 0; tries < 14; --place, ++tries) {
    Rational x = roundedTo(exact, powerOfTen(place));
    const double error = std::abs(f(x).toDouble() - task.target(x.toDouble()));
    if (domain.contains(x) && error >= bounds.lower * (1 - 1e-7) && error > task.maxError.toDouble()) return x;
  }
  return exact;
}

Worst worstByBounds(const ExactPiecewise& f, const Task& task, const ExactDomain& domain) {
  const ErrorBounds bounds = maxError(f.inDoubles(task.target.domain()), task.target, kEffort);
  const double limit = task.maxError.toDouble();
  const bool within = bounds.upper <= limit + kSpare;
  if (!within && bounds.lower <= limit) {
    fail(ErrorCode::LimitExceeded, {"The error is between ", bounds.lower, " and ", bounds.upper,
                                    ", which does not settle it. Use milder weights."});
  }
  return {within ? domain.from : plainPointNear(f, task, domain, bounds), formatNumber(bounds.lower), within,
          Proof::Bounded};
}

}  // namespace

ExactPiecewise networkFunction(const Expr& formula) {
  auto function = piecewiseOf(formula);
  if (!function) {
    fail(ErrorCode::InvalidExpression,
         {"This is not a ReLU network. Add up hinges, as in 0.5 + 2relu(x) - 3relu(x - 1)."});
  }
  return std::move(*function);
}

size_t countUnits(const Expr& formula) {
  size_t units = 0;
  for (size_t index = 0; index < formula.nodes.size(); ++index) {
    const Op op = formula.nodes[index].op;
    if ((op == Op::Relu || op == Op::Abs || op == Op::Min || op == Op::Max) && formula.varies(index)) ++units;
  }
  return units;
}

Comparison judgeDesign(const Task& task, const ExactDomain& domain, const Expr& formula) {
  const ExactPiecewise f = networkFunction(formula);
  const Expr& targetFormula = task.target.formula().expr();
  const auto target = piecewiseOf(targetFormula);
  const bool exact = target && !target->rounded && !f.rounded;
  const Worst worst = exact ? worstExactly(f, *target, domain, task.maxError) : worstByBounds(f, task, domain);

  const size_t units = countUnits(formula);
  const std::string tooMany =
      units > task.maxUnits ? concat({"It uses ", units, " units, and the limit is ", task.maxUnits, "."}) : "";
  if (worst.withinLimit) {
    if (!tooMany.empty()) return {false, Proof::Exact, "The fit is close enough. " + tooMany};
    return {true, worst.proof, concat({"The largest error is ", worst.error, ", with ", counted(units, "unit"), "."})};
  }
  const std::span<const Rational> at(&worst.at, 1);
  const std::string remark = concat({"The error is ", worst.error, " at x = ", exactText(worst.at),
                                     ", and the limit is ", exactText(task.maxError), ". ", tooMany});
  return {
      false, worst.proof, std::string(trimmed(remark)),
      Counterexample{{"x"}, {exactText(worst.at)}, evaluate(formula, at).text(), evaluate(targetFormula, at).text()}};
}

}  // namespace crease

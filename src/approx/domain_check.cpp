#include "approx/domain_check.h"

#include <vector>

#include "approx/range_bound.h"
#include "core/error.h"
#include "core/limits.h"
#include "expr/functions.h"

namespace crease {
namespace {

constexpr double kLargest = 1e150;
/// How many smaller domains are checked in search of one to suggest.
constexpr size_t kSuggestions = 4;

struct Singularity {
  std::string_view problem;
  double at;
};

/// The member that is a multiple of the highest power of two, or else the middle. Holes are at such numbers.
double roundestIn(Interval x) {
  const double step = std::ldexp(2.0, std::ilogb(x.width()));
  const double multiple = std::ceil(x.low / step) * step + 0.0;
  return x.contains(multiple) ? multiple : x.middle();
}

class DomainCheck {
 public:
  DomainCheck(const IntervalFormula& formula, Domain domain) : formula_(formula), domain_(domain) {
    checkEnd(domain.from);
    checkEnd(domain.to);
    const Enclosure whole = formula({domain.from, domain.to});
    if (whole.defined == Defined::Everywhere && whole.range.isBounded()) return;
    search(nullptr);
    for (const Node& node : formula.expr().nodes) {
      if (node.op == Op::Sqrt || node.op == Op::Power) searchUnder(node, formula.expr().subexpression(node.left));
      if (auto margin = marginOf(formula.expr(), node)) searchUnder(node, std::move(*margin));
    }
  }

  std::optional<Singularity> singularity;  // the first that was found
  std::vector<Hole> holes;

 private:
  struct Root {
    IntervalFormula base;
    IntervalFormula exponent;
    Op op;
  };

  void checkPoint(double x) {
    if (singularity) return;
    if (const Enclosure value = formula_(x); value.defined < Defined::NearPole) {
      if (!(value.range.largestMagnitude() < kLargest)) singularity = {"is too large to work with at", x};
    } else if (isClearNearHole(x, Defined::Everywhere)) {
      return;
    } else if (const auto hole = Hole::find(formula_, x, domain_)) {
      holes.push_back(*hole);
    } else {
      singularity = {"has no value at", x};
    }
  }

  /// x^x has a value at 0, but beside it plain intervals give bounds as loose as beside a hole.
  void checkEnd(double x) {
    checkPoint(x);
    const Enclosure value = formula_(x);
    const Interval beside = formula_(hull(x, std::nextafter(x, domain_.middle()))).range;
    if (value.defined != Defined::Everywhere || beside.width() < 1e-6 * std::max(1.0, beside.leastMagnitude())) return;
    const auto hole = Hole::find(formula_, x, domain_);
    if (hole && (hole->near(formula_, x).range - value.range).contains(0)) holes.push_back(*hole);
  }

  bool isClearNearHole(Interval x, Defined worst) const {
    return std::ranges::any_of(holes, [&](const Hole& hole) {
      if (!hole.isNear(x)) return false;
      const Enclosure value = hole.near(formula_, x);
      return value.defined <= worst && value.range.isBounded();
    });
  }

  bool hasNoPole(Interval x) const { return formula_(x).isKnown() || isClearNearHole(x, Defined::NearEdge); }

  /// The base of a root may touch zero, as in sqrt(1 - x^2), so it only has to stay above its own rounding.
  bool hasNoGap(const Root& root, Interval x) const {
    if (root.op == Op::Power && isWhole(root.exponent(x).range)) return true;
    const Jet whole = jetOf(root.base, x);
    if (whole.value.low >= 0 || isClearNearHole(x, Defined::Everywhere)) return true;
    const Jet centre = jetOf(root.base, x.middle());
    const double rounding = 2 * centre.value.width();
    const bool touches = centre.value.isBounded() && centre.value.low <= rounding;
    return rangeOn(x, x.middle(), centre, whole).low >= (touches ? -rounding : 0);
  }

  /// Halves, widest first, every stretch that may hold a gap under the root or, without a root, a pole.
  void search(const Root* root) {
    const double narrowest = 4 * kEpsilon * domain_.reach();
    std::vector<Interval> queue{{domain_.from, domain_.to}};
    for (size_t next = 0; next < queue.size() && !singularity; ++next) {
      const Interval x = queue[next];
      if (root != nullptr ? hasNoGap(*root, x) : hasNoPole(x)) continue;
      checkPoint(roundestIn(x));
      checkPoint(x.middle());
      if (singularity) return;
      if (x.width() <= narrowest) {
        if (root == nullptr) singularity = {"has a pole or a gap at", x.estimate()};
      } else if (splits_-- == 0) {
        singularity = {"has a pole or a gap, or comes too close to one to tell, near", x.estimate()};
      } else {
        queue.push_back({x.low, x.middle()});
        queue.push_back({x.middle(), x.high});
      }
    }
  }

  /// For a node that has a value only where `base` is not negative.
  void searchUnder(const Node& node, Expr base) {
    const Root root{IntervalFormula(std::move(base)), IntervalFormula(formula_.expr().subexpression(node.right)),
                    node.op};
    search(&root);
  }

  const IntervalFormula& formula_;
  Domain domain_;
  size_t splits_ = limits::kErrorRefinement / formula_.expr().nodes.size() / 8;
};

/// The longest stretch between round numbers that has a value at each of them, and none of the known singularities.
std::optional<Domain> longestClearStretch(const IntervalFormula& formula, Domain domain,
                                          std::span<const double> singularities) {
  const double places = std::ceil(std::log10(20 / domain.width()));
  const double scale = std::pow(10, std::abs(places));
  const auto tick = [&](double count) { return (places > 0 ? count / scale : count * scale) + 0.0; };
  const double first = std::ceil(places > 0 ? domain.from * scale : domain.from / scale);
  if (!(std::abs(first) < 1e5)) return std::nullopt;  // the ends would not print in full

  std::optional<Domain> longest;
  std::optional<double> start;
  for (int k = 0; tick(first + k) <= domain.to; ++k) {
    const double x = tick(first + k);
    if (start && std::ranges::any_of(singularities, [&](double at) { return *start <= at && at <= x; })) start.reset();
    if (const Enclosure value = formula(x);
        value.defined >= Defined::NearPole || !(value.range.largestMagnitude() < kLargest)) {
      start.reset();
    } else if (!start) {
      start = x;
    } else if (!longest || x - *start > longest->width()) {
      longest = {*start, x};
    }
  }
  return longest;
}

std::string adviceFor(const IntervalFormula& formula, Domain domain, double singularity) {
  std::vector<double> singularities{singularity};
  while (singularities.size() <= kSuggestions) {
    const std::optional<Domain> smaller = longestClearStretch(formula, domain, singularities);
    if (!smaller) break;
    const std::optional<Singularity> next = DomainCheck(formula, *smaller).singularity;
    if (!next) return concat({"Change the target, or use a domain such as [", smaller->from, ", ", smaller->to, "]."});
    singularities.push_back(next->at);
  }
  return "Change the target or its domain.";
}

}  // namespace

std::vector<Hole> requireDefined(const IntervalFormula& formula, Domain domain) {
  DomainCheck check(formula, domain);
  if (!check.singularity) return std::move(check.holes);
  const auto [problem, x] = *check.singularity;
  fail(ErrorCode::UndefinedTarget, {"The target ", problem, " x = ", x, ". ", adviceFor(formula, domain, x)});
}

}  // namespace crease

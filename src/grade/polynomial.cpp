#include "grade/polynomial.h"

#include <map>

#include "core/error.h"
#include "core/limits.h"
#include "expr/evaluate.h"

namespace crease {
namespace {

/// One byte of exponent for each variable, so that multiplying monomials is adding them.
using Monomial = uint64_t;
static_assert(limits::kVariables <= sizeof(Monomial) && limits::kDegree < 256);

struct Polynomial {
  std::map<Monomial, Rational> terms;  // none is zero
  int degree = 0;                      // an upper bound

  void add(Monomial monomial, const Rational& coefficient) {
    WorkLimit::spend(2);
    Rational& total = terms[monomial];
    total = total + coefficient;
    if (total.sign() == 0) terms.erase(monomial);
  }
};

Polynomial constant(const Rational& value) {
  Polynomial result;
  result.add(0, value);
  return result;
}

int checkedDegree(const Rational& degree) {
  if (degree > limits::kDegree) {
    fail(ErrorCode::LimitExceeded, {"The degree of this is too high to check: the limit is ", limits::kDegree, "."});
  }
  return degree.toInt().value_or(0);
}

Polynomial operator*(const Polynomial& p, const Polynomial& q) {
  Polynomial result{{}, checkedDegree(p.degree + q.degree)};
  for (const auto& [m, a] : p.terms) {
    for (const auto& [n, b] : q.terms) result.add(m + n, a * b);
  }
  return result;
}

Polynomial plus(Polynomial p, const Polynomial& q, int sign) {
  WorkLimit::spend(p.terms.size());
  p.degree = std::max(p.degree, q.degree);
  for (const auto& [monomial, coefficient] : q.terms) p.add(monomial, coefficient * sign);
  return p;
}

struct Ratio {
  Polynomial top;
  Polynomial bottom = constant(1);
};

Ratio product(const Ratio& a, const Ratio& b) { return {a.top * b.top, a.bottom * b.bottom}; }

std::optional<Ratio> inverse(const Ratio& a) {
  return a.top.terms.empty() ? std::nullopt : std::optional(Ratio{a.bottom, a.top});
}

std::optional<Ratio> power(const Ratio& base, const Rational& exponent) {
  if (!exponent.isWhole()) return std::nullopt;
  checkedDegree(exponent.abs() * std::max(base.top.degree, base.bottom.degree));
  Ratio result{constant(1)};
  for (int count = checkedDegree(exponent.abs()); count > 0; --count) result = product(result, base);
  return exponent.sign() < 0 ? inverse(result) : result;
}

struct Part {
  std::optional<Ratio> ratio;
  std::optional<Rational> value;  // if it holds no variable
};

std::optional<Ratio> operate(Op op, const Ratio& a, const Ratio& b, const std::optional<Rational>& exponent) {
  const int sign = op == Op::Subtract ? -1 : 1;
  switch (op) {
    case Op::Negate: return product(a, {constant(-1)});
    case Op::Add:
    case Op::Subtract:
      if (a.bottom.terms == b.bottom.terms) return Ratio{plus(a.top, b.top, sign), a.bottom};
      return Ratio{plus(a.top * b.bottom, b.top * a.bottom, sign), a.bottom * b.bottom};
    case Op::Multiply: return product(a, b);
    case Op::Divide: return b.top.terms.empty() ? std::nullopt : std::optional(product(a, {b.bottom, b.top}));
    case Op::Power: return exponent ? power(a, *exponent) : std::nullopt;
    default: return std::nullopt;
  }
}

Part constantPart(const std::optional<Rational>& value) {
  return value ? Part{Ratio{constant(*value)}, value} : Part{};
}

std::optional<Ratio> ratioOf(const Expr& expr) {
  const auto leaf = [&](const Node& node) -> Part {
    if (node.op == Op::Variable) return {Ratio{{{{Monomial{1} << (8 * node.left), 1}}, 1}}, std::nullopt};
    return node.op == Op::Number ? constantPart(expr.literals[node.left].value) : Part{};
  };
  const auto combine = [](Op op, const Part& a, const Part& b) -> Part {
    if (a.value && b.value) return constantPart(applyExactly(op, *a.value, *b.value).exact());
    return {a.ratio && b.ratio ? operate(op, *a.ratio, *b.ratio, b.value) : std::nullopt, std::nullopt};
  };
  return fold<Part>(expr, leaf, combine).back().ratio;
}

}  // namespace

std::optional<bool> equalAsRatios(const Expr& a, const Expr& b) {
  const auto second = ratioOf(b);
  const auto first = second ? ratioOf(a) : std::nullopt;
  if (!first) return std::nullopt;
  return (first->top * second->bottom).terms == (second->top * first->bottom).terms;
}

}  // namespace crease

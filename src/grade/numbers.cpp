#include "grade/numbers.h"

#include "expr/decimal.h"
#include "expr/evaluate.h"

namespace crease {
namespace {

constexpr int kDigitsWanted = 3;

struct Bounds {
  Rational low;
  Rational high;

  explicit Bounds(const Value& value)
      : low(value.exact() ? *value.exact() : Rational::exactly(value.enclosure().range.low)),
        high(value.exact() ? low : Rational::exactly(value.enclosure().range.high)) {}

  Rational distanceTo(const Bounds& other) const { return std::max({low - other.high, other.low - high, Rational(0)}); }
  Rational size() const { return std::max(-low, high); }
};

/// If the formula is just a decimal, such as −0.667, 66.7% or 6.67×10^-1: that decimal, without its sign.
std::optional<Literal> decimalIn(const Expr& expr, size_t index) {
  const Node& node = expr.nodes[index];
  if (node.op == Op::Number) return expr.literals[node.left];
  if (node.op == Op::Negate) return decimalIn(expr, node.left);
  if (node.op != Op::Multiply || expr.nodes[node.right].op != Op::Power) return std::nullopt;

  const Node& power = expr.nodes[node.right];
  const Node& base = expr.nodes[power.left];
  if (base.op != Op::Number || expr.literals[base.left].value != 10 || expr.nodes[node.left].op == Op::Multiply)
    return std::nullopt;
  const Value exponent = evaluate(expr.subexpression(power.right));
  const std::optional<int> shift = exponent.exact() ? exponent.exact()->toInt() : std::nullopt;
  const std::optional<Literal> digits = decimalIn(expr, node.left);
  if (!shift || !digits) return std::nullopt;
  return Literal{digits->value * powerOfTen(*shift), digits->lastPlace + *shift, digits->hasPoint};
}

/// Judges a decimal that is `distance` from the key as a rounding of it.
Comparison compareAsRounding(const Literal& decimal, const Rational& distance, const Bounds& key) {
  if (decimal.value.sign() == 0 || key.size().sign() == 0) return {};
  const auto roundsAt = [&](int place) { return 2 * distance <= powerOfTen(place); };
  // Zeros at the end of a whole number may be digits or only place-holders.
  int coarsest = decimal.lastPlace;
  while (!decimal.hasPoint && (decimal.value / powerOfTen(coarsest + 1)).isWhole()) ++coarsest;

  const int lastWanted = magnitudeOf(key.size()) - kDigitsWanted + 1;
  const bool longEnough = magnitudeOf(decimal.value) - decimal.lastPlace + 1 >= kDigitsWanted;
  if (longEnough && roundsAt(std::min(coarsest, lastWanted))) return {true};
  if (!roundsAt(coarsest) || 10 * distance > key.size()) return {};
  return {false, Proof::Exact,
          "That is close, but it needs more digits: give at least three significant digits, or the exact value."};
}

Comparison compareOne(const Question& question, const Expr& answer, const Expr& keyExpr) {
  const Value got = evaluate(answer);
  const Value wanted = evaluate(keyExpr);
  const Bounds typed(got);
  const Bounds key(wanted);
  const Rational distance = typed.distanceTo(key);
  const Proof proof = got.exact() && wanted.exact() ? Proof::Exact : Proof::Bounded;

  if (!got.exact() && distance.sign() == 0) {
    if (question.kind == Kind::Integer)
      fail(ErrorCode::InvalidExpression, {"A count is exact. Write it in whole numbers."});
    // Enclosures that overlap show equality only if they are narrow.
    if ((typed.high - typed.low) * powerOfTen(10) >
        (key.size().sign() == 0 ? Rational::fraction(1, 1000) : key.size())) {
      fail(ErrorCode::InvalidExpression, {"Too many digits cancel for this to be checked. Write it more simply."});
    }
  }
  if (question.tolerance) {
    return {distance <= question.tolerance->size * (question.tolerance->relative ? key.size() : 1), proof};
  }
  if (distance.sign() == 0) return {true, proof};
  if (question.kind == Kind::Integer) {
    return {false, proof, got.exact() && got.exact()->isWhole() ? "" : "The answer is a whole number."};
  }

  const bool isCount = question.kind == Kind::List && wanted.exact() && wanted.exact()->isWhole();
  const std::optional<Literal> decimal = isCount ? std::nullopt : decimalIn(answer, answer.root());
  Comparison comparison = decimal ? compareAsRounding(*decimal, distance, key) : Comparison{};
  comparison.proof = proof;
  return comparison;
}

}  // namespace

Comparison compareNumbers(const Question& question, const Answer& answer, const Answer& key) {
  if (answer.size() != key.size()) {
    return {false, Proof::Exact,
            concat({"The answer has ", counted(key.size(), "item"), ", and yours has ", answer.size(), "."})};
  }
  Proof proof = Proof::Exact;
  for (size_t i = 0; i < key.size(); ++i) {
    Comparison item = compareOne(question, answer[i], key[i]);
    if (item.passes) {
      proof = std::max(proof, item.proof);
      continue;
    }
    if (question.kind == Kind::List)
      item.remark = trimmed(concat({"Item ", i + 1, " is the first that differs. ", item.remark}));
    return item;
  }
  return {true, proof};
}

}  // namespace crease

#include "grade/expressions.h"

#include "expr/evaluate.h"
#include "expr/print.h"
#include "geometry/exact_piecewise.h"
#include "grade/polynomial.h"
#include "grade/test_points.h"

namespace crease {
namespace {

/// answer − key, without the terms that both have. Otherwise the rounding of a shared sin(x) would hide a low bump.
class Difference {
 public:
  Difference(const Expr& answer, const Expr& key) : keyTerms_(termsOf(key)) {
    const std::vector<std::string> answerTexts = nodeTexts(answer);
    const std::vector<std::string> keyTexts = nodeTexts(key);
    for (const Term& term : termsOf(answer)) {
      const auto twin = std::ranges::find_if(keyTerms_, [&](const Term& other) {
        return other.negated == term.negated && keyTexts[other.node] == answerTexts[term.node];
      });
      if (twin == keyTerms_.end()) {
        answerTerms_.push_back(term);
      } else {
        keyTerms_.erase(twin);
      }
    }
  }

  Value operator()(const std::vector<Value>& answer, const std::vector<Value>& key) const {
    Value total = Rational(0);
    for (const auto [node, negated] : answerTerms_)
      total = applyExactly(negated ? Op::Subtract : Op::Add, total, answer[node]);
    for (const auto [node, negated] : keyTerms_)
      total = applyExactly(negated ? Op::Add : Op::Subtract, total, key[node]);
    return total;
  }

 private:
  std::vector<Term> answerTerms_;
  std::vector<Term> keyTerms_;
};

/// Long exact values are kept for the counterexample, but would swamp a sentence.
std::string brief(const Value& value) {
  const std::string text = value.text();
  const Interval range = value.enclosure().range;
  return text.size() <= 20 || !range.isBounded() ? groupDigits(text) : "about " + formatNumber(range.middle(), 10);
}

Comparison refuted(const Inputs& inputs, const TestPoint& point, const Value& got, const Value& expected,
                   const Value& gap) {
  Counterexample example{inputs.names, {}, got.text(), expected.text()};
  std::vector<std::string> place;
  for (size_t i = 0; i < point.size(); ++i) {
    example.at.push_back(Value(point[i]).text());
    place.push_back(concat({inputs.names[i], " = ", brief(point[i])}));
  }
  std::string remark = concat({place.empty() ? "Here" : "At " + listed(place, "and"), ", yours "});
  const auto rounded = [](const Value& value) { return formatNumber(value.enclosure().range.middle(), 10); };
  const bool looksEqual = got.isKnown() && rounded(got) == rounded(expected);
  if (looksEqual &&
      (brief(got) == brief(expected) || brief(got).starts_with("about") || brief(expected).starts_with("about"))) {
    remark += concat({"differs from the right value by ", brief(gap), "."});
  } else {
    remark += concat({got.isUndefined() ? "has no value" : "gives " + brief(got), ", but the right value is ",
                      brief(expected), "."});
  }
  return {false, Proof::Sampled, remark, example};
}

bool isExactlyPiecewise(const Expr& expr) {
  const auto function = expr.variables.size() == 1 ? piecewiseOf(expr) : std::nullopt;
  return function && !function->rounded;
}

/// An enclosure of zero shows agreement only if it is narrow.
bool agrees(const Value& gap, const Value& expected) {
  return gap.exact() ||
         (gap.isKnown() && gap.enclosure().range.width() <= 1e-7 * (1 + expected.enclosure().range.leastMagnitude()));
}

}  // namespace

Comparison compareExpressions(const Inputs& inputs, const Expr& answer, const Expr& key, uint64_t seed) {
  const std::optional<bool> asRatios = equalAsRatios(answer, key);
  if (asRatios.value_or(false)) return {true};
  const bool piecewise = isExactlyPiecewise(key) && isExactlyPiecewise(answer);

  const Difference difference(answer, key);
  size_t usable = 0;
  size_t agreeing = 0;
  bool allExact = true;
  for (const TestPoint& point : testPoints(inputs, answer, key, seed, !piecewise)) {
    const std::vector<Value> expected = evaluateNodes(key, point);
    const std::vector<Value> got = evaluateNodes(answer, point);
    // Between ratios a hole is forgiven (x^2/x is x), so it cannot serve as the counterexample either.
    if (!expected.back().isKnown() || (asRatios && !got.back().isKnown())) continue;
    const Value gap = difference(got, expected);
    if (got.back().isUndefined() || (got.back().isKnown() && gap.isNonZero())) {
      Comparison wrong = refuted(inputs, point, got.back(), expected.back(), gap);
      if (asRatios || piecewise) wrong.proof = Proof::Exact;
      return wrong;
    }
    ++usable;
    allExact = allExact && gap.exact();
    if (got.back().isKnown() && agrees(gap, expected.back())) ++agreeing;
  }
  if (usable == 0)
    fail(ErrorCode::InvalidQuestion, {"question.answer has no value at any point that was tried. Give a domain."});
  if (3 * agreeing < usable)
    fail(ErrorCode::LimitExceeded, {"This cannot be worked out precisely enough to check. Write it more simply."});
  return {true, piecewise && allExact ? Proof::Exact : Proof::Sampled};
}

}  // namespace crease

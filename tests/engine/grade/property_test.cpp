#include "expr/evaluate.h"
#include "expr/reader.h"
#include "formulas.h"
#include "grade/grading.h"

namespace crease {
namespace {

constexpr std::array kFamilies{Family::Ratio, Family::Piecewise, Family::Any};

/// Puts the reported input back into both formulas as text, and grades one number against the other.
void expectRealCounterexample(const Result& result, const std::string& key, const std::string& typed) {
  const Counterexample example = result.counterexample.value_or(Counterexample{});
  ASSERT_EQ(example.at.size(), 1) << typed;
  const auto valueOf = [&](std::string formula) {
    for (size_t at = formula.size(); at-- > 0;) {
      if (formula[at] == 'x' && (at == 0 || formula[at - 1] != 'a')) formula.replace(at, 1, "(" + example.at[0] + ")");
    }
    return evaluate(readExpression(formula));
  };
  EXPECT_EQ(valueOf(typed).text(), example.got) << typed;
  EXPECT_EQ(valueOf(key).text(), example.expected) << key;
  EXPECT_TRUE(applyExactly(Op::Subtract, valueOf(typed), valueOf(key)).isNonZero()) << typed << " against " << key;
}

}  // namespace

TEST(Property, RewritesThatKeepTheValueStayCorrect) {
  Random random(5);
  for (size_t i = 0; i < 150; ++i) {
    const std::string f = randomFormula(random, kFamilies[i % 3], 2);
    const std::string g = randomFormula(random, kFamilies[i % 3], 1);
    for (const std::string& rewrite :
         {concat({"(", f, "+", g, ")-", g}), concat({"relu(", f, ")-relu(-", f, ")"}),
          concat({"max(", f, ",", g, ")+min(", g, ",", f, ")-", g}), concat({"(3*", f, "+0.3)/3-0.1"})}) {
      EXPECT_TRUE(is(kRight, gradeAs("expression", f, rewrite))) << f;
    }
  }
}

TEST(Property, AReluBumpOfAnyWidthOrPlaceIsWrong) {
  Random random(6);
  for (size_t i = 0; i < 240; ++i) {
    const std::string f = randomFormula(random, kFamilies[i % 3], 2);
    const std::string place =
        concat({"(", static_cast<int>(random.below(1999)) - 999, "e", static_cast<int>(random.below(30)) - 15, ")"});
    const std::string width = concat({1 + random.below(9), "e", static_cast<int>(random.below(50)) - 40});
    const std::string typed =
        concat({f, "+relu(x-", place, "+", width, ")-2relu(x-", place, ")+relu(x-", place, "-", width, ")"});
    const Result result = gradeAs("expression", f, typed);
    EXPECT_TRUE(is(kWrong, result)) << typed;
    if (kFamilies[i % 3] != Family::Any) expectRealCounterexample(result, f, typed);
  }
}

TEST(Property, EveryCounterexampleIsOne) {
  Random random(7);
  size_t wrong = 0;
  for (size_t i = 0; i < 300; ++i) {
    const std::string key = randomFormula(random, kFamilies[i % 3], 2);
    const std::string typed = randomFormula(random, kFamilies[i / 3 % 3], 2);
    const Result result = gradeAs("expression", key, typed);
    if (result.verdict != kWrong) continue;
    ++wrong;
    expectRealCounterexample(result, key, typed);
  }
  EXPECT_GT(wrong, 250);
}

}  // namespace crease

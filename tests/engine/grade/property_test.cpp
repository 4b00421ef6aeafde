#include "expr/evaluate.h"
#include "expr/reader.h"
#include "formula_oracle.h"
#include "formulas.h"
#include "grade/grading.h"

namespace crease {
namespace {

constexpr std::array kFamilies{Family::Ratio, Family::Piecewise, Family::Any};

/// Works out both formulas at the reported input, without the engine.
void expectRealCounterexample(const Result& result, const std::string& key, const std::string& typed) {
  const Counterexample example = result.counterexample.value_or(Counterexample{});
  ASSERT_EQ(example.at.size(), 1) << typed;
  const long double x = Oracle::valueOf(example.at[0]);
  const long double got = Oracle::valueOf(typed, x);
  const long double expected = Oracle::valueOf(key, x);
  EXPECT_LE(std::abs(Oracle::valueOf(example.got) - got), 1e-9 * (1e-6 + std::abs(got))) << typed;
  EXPECT_LE(std::abs(Oracle::valueOf(example.expected) - expected), 1e-9 * (1e-6 + std::abs(expected))) << key;
  EXPECT_GT(std::abs(got - expected), 1e-15 * (std::abs(got) + std::abs(expected))) << typed << " against " << key;
}

Rational numberIn(const std::string& text) { return *evaluate(readExpression(text)).exact(); }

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
    ASSERT_TRUE(is(kWrong, result) && result.counterexample) << typed;
    // The two differ on the bump, and nowhere else.
    EXPECT_LT((numberIn(result.counterexample->at[0]) - numberIn(place)).abs(), numberIn(width)) << typed;
  }
}

TEST(Property, EveryCounterexampleIsValid) {
  Random random(7);
  size_t wrong = 0;
  for (size_t i = 0; i < 300; ++i) {
    const std::string key = randomFormula(random, kFamilies[i % 3], 2);
    const std::string typed = randomFormula(random, kFamilies[i / 3 % 3], 2);
    const Result result = gradeAs("expression", key, typed);
    if (result.verdict == kRight) {
      for (const double x : {-7.3, -0.41, 0.29, 1.7, 23.0})
        EXPECT_NEAR(static_cast<double>(Oracle::valueOf(typed, x) - Oracle::valueOf(key, x)), 0, 1e-9) << typed;
      continue;
    }
    ++wrong;
    expectRealCounterexample(result, key, typed);
  }
  EXPECT_GT(wrong, 250);
}

}  // namespace crease

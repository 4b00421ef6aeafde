#include "expr/jet.h"

#include "expr/reader.h"
#include "support.h"

namespace crease {

TEST(Jet, MatchesFiniteDifferences) {
  for (const auto* typed : {"x^3/(1+x)", "tan(x)tanh(x)", "exp(sin(x))cos(x)", "log(x)sqrt(x)", "x^x", "2^-x - |x-2|",
                            "min(x^2, 3)relu(x)"}) {
    const IntervalFormula f(readExpression(typed, {"x"}));
    const auto at = [&](double x) { return f(x).range.middle(); };
    const double x = 0.7;
    const double h = 1e-4;
    EXPECT_NEAR(jetOf(f, x).slope.middle(), (at(x + h) - at(x - h)) / (2 * h), 1e-6) << typed;
    EXPECT_NEAR(jetOf(f, x).curvature.middle(), (at(x + h) - 2 * at(x) + at(x - h)) / (h * h), 1e-5) << typed;
  }
}

TEST(Jet, KeepsTheCurvatureWhereTheSlopeIsZero) {
  EXPECT_TRUE(jetOf(IntervalFormula(readExpression("sin(x^2)", {"x"})), 0).curvature.contains(2));
}

}  // namespace crease

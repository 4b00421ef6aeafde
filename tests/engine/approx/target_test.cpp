#include "approx/target.h"

#include "support.h"

namespace crease {

TEST(Target, RefusesPolesAndGaps) {
  for (const auto* typed : {"1/x", "log(x-1)", "1/(x-0.3137)", "tan(x)", "sqrt(|x-0.3|-1e-9)", "(x-0.7)^-2",
                            "1/(x^2-2)", "x^(1/3)", "exp(1000x)"}) {
    EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "x = ", [&] { Target(typed, {-1, 2}); })) << typed;
  }
}

TEST(Target, RefusesANarrowGapThatPlainIntervalsAreSlowToFind) {
  for (const auto* typed : {"sqrt(x^2 - 0.6x + 0.09 - 1e-12)", "(x^2 - 0.6x + 0.09 - 1e-14)^0.5", "sqrt(|x| - 1e-30)",
                            "sqrt(1e6(x - 0.3)^2 - 1e-12)", "sqrt(x - x) + sqrt(|x - 0.3137| - 1e-13)",
                            "sqrt(x - x + min(0, 1e9|x - 0.3| - 1))"}) {
    EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "no value at", [&] { Target(typed, {-1, 2}); })) << typed;
  }
}

TEST(Target, RefusesWhatItRunsOutOfWorkOn) {
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "too close to one to tell",
                      [] { Target("sqrt(sin(x)^2 + cos(x)^2 - 1 - exp(-1e20(x - 0.3137)^2))", {-1, 2}); }));
}

TEST(Target, AcceptsRootsThatOnlyTouchZero) {
  for (const auto* typed : {"sqrt(x^2 - 2x + 1)", "sqrt(x^2 - 0.6x + 0.09)", "sqrt(2x - x^2)", "sqrt(x - x)",
                            "sqrt(|x - 0.3| - x + 0.3)", "sqrt(x^4 - 4x^3 + 6x^2 - 4x + 1)", "sqrt(sqrt(2x) - x)",
                            "sqrt(x - sin(x))", "sqrt(sin(9x)^2 + 2sin(9x) + 1)", "(sqrt(2x - x^2) - 2)^3"}) {
    EXPECT_NO_THROW(Target(typed, {0, 2})) << typed;
  }
  EXPECT_EQ(Target("sqrt(1-x^2)", {-1, 1})(0), 1);
  EXPECT_NEAR(Target("sqrt(sin(pi x))", {0, 1})(0.5), 1, 1e-14);
  EXPECT_NEAR(Target("1/(x^2-2x+1.01)", {0, 2})(1), 100, 1e-10);
}

TEST(Target, BoundsCurvatureOnlyWhereSmooth) {
  const auto curvature = [](const char* typed) { return Target(typed, {0, 2}).largestCurvature().value_or(-1); };
  EXPECT_EQ(curvature("x^2"), 2);
  EXPECT_NEAR(curvature("sin(pi x)"), std::pow(std::numbers::pi, 2), 1e-9);
  EXPECT_NEAR(curvature("exp(x)"), std::exp(2), 1e-9);
  for (const auto* rough : {"|x-1|", "step(x-1)", "sqrt(x)", "max(x, 0.3)"}) EXPECT_EQ(curvature(rough), -1) << rough;
}

}  // namespace crease

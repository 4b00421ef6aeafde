#include "approx/best_fit.h"
#include "approx/constructions.h"
#include "approx/max_error.h"
#include "core/random.h"
#include "grade/grading.h"

namespace crease {
namespace {

struct HoleCase {
  const char* typed;
  Domain domain;
  double at;
  double limit;
  long double (*value)(long double);  // written so that nothing cancels
};

long double sinc(long double x) { return std::sin(x) / x; }

std::vector<HoleCase> holeCases() {
  using X = long double;
  return {
      {"sin(x)/x", {-10, 7}, 0, 1, sinc},
      {"x^-1 sin(x)", {0, 7}, 0, 1, sinc},
      {"sin(x)^3/x^3", {-1, 2}, 0, 1, [](X x) { return std::pow(sinc(x), 3); }},
      {"sqrt(sin(x)/x)", {-1, 2}, 0, 1, [](X x) { return std::sqrt(sinc(x)); }},
      {"sin(pi x)/(pi x)", {-3, 3}, 0, 1, [](X x) { return sinc(std::numbers::pi_v<X> * x); }},
      {"(1 - cos(x))/x^2", {-4, 5}, 0, 0.5, [](X x) { return std::pow(sinc(x / 2), 2) / 2; }},
      {"x/(exp(x) - 1)", {-3, 4}, 0, 1, [](X x) { return x / std::expm1(x); }},
      {"x/(1 - e^-x)", {-3, 4}, 0, 1, [](X x) { return -x / std::expm1(-x); }},
      {"log(x)/(x - 1)", {0.1, 3}, 1, 1, [](X x) { return std::log(x) / (x - 1); }},
      {"(x^3 - 1)/(x - 1)", {0, 3}, 1, 3, [](X x) { return x * x + x + 1; }},
      {"x log(x)", {0, 1}, 0, 0, [](X x) { return x * std::log(x); }},
      {"x^2 log(|x|)", {-1, 2}, 0, 0, [](X x) { return x * x * std::log(std::abs(x)); }},
      {"sqrt(x) log(x)", {0, 2}, 0, 0, [](X x) { return std::sqrt(x) * std::log(x); }},
      {"-x log(x) - (1 - x)log(1 - x)", {0, 1}, 1, 0, [](X x) { return -x * std::log(x) - (1 - x) * std::log1p(-x); }},
      {"x^x", {0, 2}, 0, 1, [](X x) { return std::pow(x, x); }},
      {"(1 + x)^(1/x)", {-0.5, 2}, 0, std::numbers::e, [](X x) { return std::exp(std::log1p(x) / x); }},
      {"exp(-1/x^2)", {-1, 2}, 0, 0, [](X x) { return std::exp(-1 / (x * x)); }},
  };
}

}  // namespace

TEST(Hole, IsFilledWithItsLimit) {
  for (const HoleCase& c : holeCases()) {
    const Interval limit = Target(c.typed, c.domain).range(c.at);
    EXPECT_TRUE(limit.contains(c.limit) && limit.width() < 1e-12) << c.typed << ": " << limit.low << " " << limit.high;
  }
}

TEST(Hole, BoundsHoldEveryValueNearIt) {
  Random random(31);
  for (const HoleCase& c : holeCases()) {
    const Target target(c.typed, c.domain);
    const auto nearHole = [&] {
      const double offset = random.between(-1, 1) * std::pow(10, random.between(-12, 0));
      return std::clamp(c.at + offset, c.domain.from, c.domain.to);
    };
    for (int round = 0; round < 300; ++round) {
      const double x = nearHole();
      const Interval values = target.range(hull(x, round % 3 == 0 ? x : nearHole()));
      const long double value = x == c.at ? c.limit : c.value(x);
      ASSERT_TRUE(values.low <= value && value <= values.high) << c.typed << " at " << x;
    }
  }
}

TEST(Hole, LeavesTheErrorAndTheBestFitCertified) {
  for (const HoleCase& c : holeCases()) {
    const Target target(c.typed, c.domain);
    const ErrorBounds error = maxError(interpolateEvenly(target, c.domain, 6), target, 100'000);
    EXPECT_LT(error.upper, error.lower * (1 + 1e-6)) << c.typed;
    const BestFit fit = bestFit(target, 16);
    EXPECT_LT(fit.upper, 1.02 * fit.lower) << c.typed;
    for (size_t k = 1; k < 97; ++k) {
      const double x = c.domain.along(k, 97);
      EXPECT_LE(std::abs(c.value(x) - valueAt(fit.network, x)), fit.upper) << c.typed;
    }
  }
}

TEST(Hole, WithoutALimitIsRefused) {
  for (const auto* typed : {"|x|/x", "sin(1/x)", "sin(x)/x^2", "exp(1/x)", "log(|x|)", "x/(x - x)", "x log(x)",
                            "(max(0, x)/1000 - x^2)/x^2", "step(x)x/x", "x/sin(1/x)", "sqrt(-x^2)/x", "1/x - 1/|x|"}) {
    EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "x = ", [&] { Target(typed, {-1, 2}); })) << typed;
  }
  EXPECT_TRUE(Target("|x|/x", {0, 2}).range(0).contains(1));
}

TEST(Hole, ThatCannotBeCertifiedGetsADomainThatWorks) {
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "[0.4, 2]", [] { Target("sin(x - 0.3)/(x - 0.3)", {0, 2}); }));
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "[-5, -0.", [] { Target("(x - sin(x))/x^3", {-5, 3}); }));
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "[0.01, 1]", [] { Target("log(x)", {0, 1}); }));
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "[0, 700]", [] { Target("sqrt(x)", {-100, 700}); }));
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "[-1.5, 1.5]", [] { Target("tan(x)", {-2, 3}); }));
  EXPECT_TRUE(refuses(ErrorCode::UndefinedTarget, "Change the target or its domain.",
                      [] { Target("sqrt(-1 - x^2)", {0, 1}); }));
}

TEST(Hole, CanBeWhereADesignIsWorst) {
  const Result result = gradeAs("network", "0.9", "0", R"json("target":"sin(x)/x","domain":[-1,1],"maxError":0.5)json");
  EXPECT_TRUE(is(kWrong, result, "The error is 1 at x = 0"));
  EXPECT_EQ(result.counterexample.value_or(Counterexample{}).expected, "1");
}

}  // namespace crease

#include "approx/max_error.h"

#include "approx/constructions.h"
#include "network_oracles.h"
#include "support.h"

namespace crease {
namespace {

/// |network(x) − bend·x²|.
Rational errorAgainstParabola(const Network& network, const Rational& bend, const Rational& x) {
  return (outputsAt<Rational>(network, {x}).front() - bend * x * x).abs();
}

/// It is at a corner, or where the parabola is parallel to a piece.
Rational largestErrorAgainstParabola(const Network& network, const Rational& bend, Domain domain) {
  const std::vector<Rational> corners = exactCorners(network, domain);
  Rational largest = errorAgainstParabola(network, bend, corners.front());
  for (size_t k = 1; k < corners.size(); ++k) {
    const Rational& from = corners[k - 1];
    const Rational& to = corners[k];
    largest = std::max(largest, errorAgainstParabola(network, bend, to));
    if (bend == 0) continue;
    const Rational rise = outputsAt<Rational>(network, {to}).front() - outputsAt<Rational>(network, {from}).front();
    const Rational parallel = std::clamp(rise / (to - from) / (2 * bend), from, to);
    largest = std::max(largest, errorAgainstParabola(network, bend, parallel));
  }
  return largest;
}

/// Checks the bounds against the exact error, with no tolerance, and returns them.
ErrorBounds checkedBounds(const Network& network, int thirds, Domain domain, size_t effort = limits::kErrorRefinement) {
  const Rational bend = Rational::fraction(thirds, 3);
  const ErrorBounds bounds = maxError(network, Target(concat({thirds, "x^2/3"}), domain), effort);
  EXPECT_TRUE(Rational::exactly(bounds.lower) <= errorAgainstParabola(network, bend, Rational::exactly(bounds.at)));
  EXPECT_TRUE(largestErrorAgainstParabola(network, bend, domain) <= Rational::exactly(bounds.upper));
  EXPECT_TRUE(domain.from <= bounds.at && bounds.at <= domain.to);
  return bounds;
}

}  // namespace

TEST(MaxError, LiesWithinTheBoundsWhateverTheEffort) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = seededNetwork({1, 4, 3, 1}, seed);
    const int thirds = static_cast<int>(seed % 3);
    checkedBounds(network, thirds, {-1.1, 1.3}, seed * 20);
    const ErrorBounds bounds = checkedBounds(network, thirds, {-1.1, 1.3});
    EXPECT_LT(bounds.upper - bounds.lower, 1e-12);
  }
}

TEST(MaxError, OfAnInterpolantLiesWithinTheBounds) {
  for (size_t units = 1; units < 12; ++units)
    checkedBounds(interpolateEvenly([](double x) { return x * x / 3; }, {-1, 2.3}, units), 1, {-1, 2.3});
}

TEST(MaxError, LiesWithinTheBoundsAtExtremeWeights) {
  Random random(7);
  int close = 0;
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    const ErrorBounds bounds = checkedBounds(extremeWeightNetwork({1, 2, 3, 2, 1}, random), round % 2, {-2, 2});
    if (bounds.upper <= bounds.lower * (1 + 1e-9)) ++close;
  }
  EXPECT_GT(close, 190);
}

TEST(MaxError, OfASharpStepIsItsHeight) {
  for (const double weight : {1e6, 1e8, 1e10}) {
    const ErrorBounds bounds = checkedBounds(reluChain({{-weight, weight}, {-weight, 1}, {1, 0}}), 0, {0, 2});
    EXPECT_EQ(bounds.lower, 1);
    EXPECT_LT(bounds.upper, 1 + 1e-9);
  }
}

TEST(MaxError, IncludesASpikeBetweenTwoDoubles) {
  // 1 − 1e20·|3x − 1| is positive only within 1e-20 of a third.
  const Network spike{{{Matrix::withColumns(2, {3, -3}), {-1, 1}, Activation::Relu},
                       {Matrix::withColumns(1, {-1e20, -1e20}), {1}, Activation::Relu},
                       {Matrix::withColumns(1, {1}), {0}}}};
  EXPECT_NEAR(checkedBounds(spike, 0, {0, 1}).upper, 1, 1e-9);
}

TEST(MaxError, SurvivesUnderflow) {
  Network network = reluChain({{1e-200, 0}, {1e-200, 0}, {1e200, 0}, {1e200, 0}});
  const ErrorBounds bounds = checkedBounds(network, 0, {0, 1});
  EXPECT_NEAR(bounds.lower, 1, 1e-14);
  EXPECT_NEAR(bounds.upper, 1, 1e-14);
  // Here the underflow is in the result, or beside a bias, so no scaling avoids it.
  checkedBounds(reluChain({{1e-200, 0}, {1e-200, 0}}), 0, {0, 1});
  checkedBounds(reluChain({{1, 0}, {1e-200, 0}, {1e-200, 1}, {1e200, -1e200}, {1e100, 0}}), 0, {0, 1});
  checkedBounds(reluChain({{1e-30, 0}}), 0, {0, 1e-300});
}

TEST(MaxError, OfADeepNetworkIsKnownToManyDigits) {
  for (const auto& [width, depth] : {std::pair<size_t, size_t>{64, 20}, {16, 50}}) {
    std::vector<size_t> widths(depth + 2, width);
    widths.front() = widths.back() = 1;
    const Network network = seededNetwork(widths, 1);
    const ErrorBounds bounds = maxError(network, Target("sin(x)", {-3, 3}));
    const auto errorAt = [&](double x) { return std::abs(valueAt(network, x) - std::sin(x)); };
    EXPECT_LT(bounds.upper - bounds.lower, 1e-9);
    EXPECT_NEAR(errorAt(bounds.at), bounds.lower, 1e-9);
    for (int k = -30; k <= 30; ++k) EXPECT_LT(errorAt(k / 10.0), bounds.upper + 1e-9);
  }
}

TEST(MaxError, OfManyPiecesIsFoundWithoutLookingAtEach) {
  // There are far more pieces than the search may look at. The last peak is 1 at 1 − 2⁻¹⁴, and the target is −x.
  std::string target = "-x";
  for (int k = 0; k < 300; ++k) target += "+0";  // a longer target leaves the search fewer pieces
  const ErrorBounds bounds = maxError(tent(14), Target(target, {0, 1}));
  EXPECT_EQ(bounds.lower, 2 - 0x1p-14);
  EXPECT_EQ(bounds.upper, 2 - 0x1p-14);
}

TEST(MaxError, EnclosesHighPrecisionValues) {
  forEachCase("max-error.json", [](const Field& c) {
    const ErrorBounds bounds = maxError(networkFrom(c["network"]), Target(c["target"].text(), c["domain"].domain()));
    // Rounding the reference to a double cannot carry it past another double, so there is no tolerance.
    EXPECT_LE(bounds.lower, c["maxError"].number());
    EXPECT_GE(bounds.upper, c["maxError"].number());
    EXPECT_LT(bounds.upper - bounds.lower, 1e-9);
  });
}

TEST(MaxError, OfAStepIsASupremum) {
  const Target step("step(x-1)", {0, 2});
  for (const size_t units : {1U, 2U, 7U, 8U, 255U, 256U}) {
    const ErrorBounds bounds = maxError(interpolateEvenly(step, step.domain(), units), step);
    EXPECT_NEAR(bounds.lower, units % 2 == 0 ? 1 : 0.5, 1e-9);
    EXPECT_NEAR(bounds.upper, units % 2 == 0 ? 1 : 0.5, 1e-9);
  }
}

TEST(MaxError, StaysTrueWhateverTheEffort) {
  const Target target("tan(x)sin(9x) + (x+2)^x/sqrt(x+1.5) - |tanh(3x)|", {-1, 1});
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Network network = seededNetwork({1, 5, 5, 1}, seed);
    const auto errorAt = [&](long double x) {
      const long double truth =
          std::tan(x) * std::sin(9 * x) + std::pow(x + 2, x) / std::sqrt(x + 1.5L) - std::abs(std::tanh(3 * x));
      return std::abs(truth - outputsAt<long double>(network, {x}).front());
    };
    const ErrorBounds bounds = maxError(network, target, seed * seed * 1000);
    EXPECT_GE(errorAt(bounds.at), bounds.lower);
    for (int k = -500; k <= 500; ++k) EXPECT_LE(errorAt(k / 500.0), bounds.upper);
  }
}

}  // namespace crease

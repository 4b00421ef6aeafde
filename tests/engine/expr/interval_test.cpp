#include "core/random.h"
#include "expr/rational.h"
#include "support.h"

namespace crease {
namespace {

bool encloses(Interval range, const Rational& value) {
  return (range.low == -kInfinity || Rational::exactly(range.low) <= value) &&
         (range.high == kInfinity || value <= Rational::exactly(range.high));
}

}  // namespace

TEST(Interval, HoldsEveryResultOfWideOperandsFromUnderflowToOverflow) {
  Random random(11);
  for (int round = 0; round < 400; ++round) {
    const size_t spread = round % 2 == 0 ? 4 : 2080;
    const auto number = [&] {
      const int exponent = static_cast<int>(random.below(spread)) - static_cast<int>(spread * 51 / 100);
      return random.below(8) == 0 ? 0 : std::ldexp(random.between(-1, 1), exponent);
    };
    const auto range = [&] {
      const double end = number();
      return hull(end, random.below(4) == 0 ? end : number());
    };
    const Interval a = range();
    const Interval b = range();
    for (const double x : {a.low, std::clamp(0.0, a.low, a.high), a.high}) {
      for (const double y : {b.low, std::clamp(0.0, b.low, b.high), b.high}) {
        const Rational p = Rational::exactly(x);
        const Rational q = Rational::exactly(y);
        EXPECT_TRUE(encloses(a + b, p + q) && encloses(a - b, p - q) && encloses(a * b, p * q)) << x << " " << y;
        EXPECT_TRUE(y == 0 || encloses(a / b, p / q)) << x << " " << y;
      }
      for (int n = x == 0 ? 0 : -3; n <= 5; ++n)
        EXPECT_TRUE(encloses(pow(a, n), Rational::exactly(x).pow(n))) << x << "^" << n;
    }
  }
}

TEST(Interval, OfAProductIsNoWiderThanItsCorners) {
  const std::vector<Interval> ranges{{-3, -2}, {-3, 0}, {-3, 2}, {0, 0}, {0, 5}, {2, 5}, {7, 7}};
  for (const Interval a : ranges) {
    for (const Interval b : ranges) {
      const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
      EXPECT_EQ((a * b).low, low);
      EXPECT_EQ((a * b).high, high);
    }
  }
}

TEST(Interval, OfAPowerHoldsTheExactPower) {
  Random random(12);
  for (int count = -70; count <= 70; ++count) {
    const double x = random.between(-2, 2);
    const Interval power = pow(Interval(x), count);
    EXPECT_TRUE(encloses(power, Rational::exactly(x).pow(count))) << x << "^" << count;
    EXPECT_LE(power.width(), 1e-13 * power.leastMagnitude());
  }
  EXPECT_TRUE(pow(Interval(3), 33).isPoint());
  EXPECT_TRUE(pow(Interval(-0.5), 101).isPoint());
}

TEST(Interval, OfAHugePowerIsNarrow) {
  // (1 + 2⁻⁴⁰)^(2⁴⁰) = e·(1 − 2⁻⁴¹ + …)
  const Interval nearlyE = pow(Interval(1 + 0x1p-40), 0x1p40);
  EXPECT_TRUE(nearlyE.contains(std::numbers::e * (1 - 0x1p-41)));
  EXPECT_LT(nearlyE.width(), 1e-14);

  const Interval vanishing = pow(Interval(0.25, 0.5), 4e12);
  EXPECT_EQ(vanishing.low, 0);
  EXPECT_GT(vanishing.high, 0);
  EXPECT_EQ(pow(Interval(-1, 1), 4e12 + 1).low, -1);
  EXPECT_EQ(pow(Interval(2), 4e12).high, kInfinity);
  EXPECT_GT(pow(Interval(2), 4e12).low, 1e308);
}

TEST(Interval, OfPointsHoldsTheExactResultOfEveryOperation) {
  Random random(3);
  const auto draw = [&] { return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(2000)) - 1060); };
  for (int i = 0; i < 300; ++i) {
    const double a = draw();
    const double b = i % 2 == 0 ? draw() : a * random.between(-3, 3);
    const Rational p = Rational::exactly(a);
    const Rational q = Rational::exactly(b);
    EXPECT_TRUE(encloses(Interval(a) + b, p + q) && encloses(Interval(a) * b, p * q) &&
                encloses(pow(Interval(a), 3), p * p * p))
        << a << " " << b;
    EXPECT_TRUE(b == 0 || (encloses(Interval(a) / b, p / q) && encloses((p / q).enclosure(), p / q))) << a << " " << b;
    const Interval root = sqrt(abs(Interval(a)));
    EXPECT_TRUE(Rational::exactly(root.low).pow(2) <= p.abs() && p.abs() <= Rational::exactly(root.high).pow(2)) << a;
  }
}

TEST(Interval, FindsPeaksBetweenTheEnds) {
  EXPECT_EQ(sin(Interval(1, 2)).high, 1);
  EXPECT_EQ(cos(Interval(3, 3.3)).low, -1);
  EXPECT_LT(sin(Interval(2, 3)).high, 0.91);
  EXPECT_EQ(pow(Interval(-1, 2), 2).low, 0);
}

}  // namespace crease

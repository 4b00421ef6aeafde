#include "core/random.h"
#include "expr/enclose.h"
#include "expr/reader.h"
#include "formula_oracle.h"
#include "support.h"

namespace crease {
namespace {

/// An interval of any sign and width. Some end at zero, and some are points.
Interval someInterval(Random& random, int spread) {
  const auto end = [&] {
    const int exponent = static_cast<int>(random.below(2 * static_cast<size_t>(spread))) - spread;
    return random.below(8) == 0 ? 0 : std::ldexp(random.between(-1, 1), exponent);
  };
  const double first = end();
  return random.below(8) == 0 ? first : hull(first, end());
}

std::array<double, 3> membersOf(Interval range, Random& random) {
  return {range.low, range.high, std::clamp(random.between(range.low, range.high), range.low, range.high)};
}

}  // namespace

TEST(Enclosure, HoldsEveryPowerAndKnowsWhereThereIsNone) {
  Random random(12);
  for (const auto* typed : {"x^0.5", "x^-1.5", "2^x", "x^x", "1/x"}) {
    const IntervalFormula formula(readExpression(typed, {"x"}));
    for (int i = 0; i < 100; ++i) {
      const Interval inputs = someInterval(random, 5);
      const Enclosure enclosure = formula(inputs);
      for (const double x : membersOf(inputs, random)) {
        const long double value = Oracle::valueOf(typed, x);
        const bool held =
            enclosure.defined != Defined::Nowhere && enclosure.range.low <= value && value <= enclosure.range.high;
        EXPECT_TRUE(std::isfinite(value) ? held : enclosure.defined != Defined::Everywhere) << typed << " at " << x;
      }
    }
  }
}

TEST(Enclosure, AllowsForAnExponentThatMayBeWhole) {
  const Enclosure square = IntervalFormula(readExpression("x^(log(4)/log(2))", {"x"}))(-3);
  EXPECT_NE(square.defined, Defined::Nowhere);
  EXPECT_TRUE(square.range.contains(9));
}

}  // namespace crease

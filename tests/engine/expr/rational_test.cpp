#include "expr/decimal.h"
#include "support.h"

namespace crease {

TEST(Rational, IsExactPastSixtyFourBits) {
  EXPECT_EQ(Rational(2).pow(100).digits(), "1267650600228229401496703205376");
  EXPECT_EQ((powerOfTen(40) + 1) / powerOfTen(40) - 1, powerOfTen(-40));
  EXPECT_EQ((-(powerOfTen(30) + 1) / 10).floor(), -powerOfTen(29) - 1);
  EXPECT_EQ(Rational::fraction(-7, 2).floor(), -4);
  EXPECT_EQ(exactText(Rational::exactly(0.1)), "0.1000000000000000055511151231257827021181583404541015625");
}

TEST(Decimal, PrintsExactly) {
  EXPECT_EQ(exactText(Rational::fraction(-1, 16)), "-0.0625");
  EXPECT_EQ(exactText(Rational::fraction(2, 3)), "2/3");
  EXPECT_EQ(exactText(powerOfTen(-30) * 15), "1.5e-29");
  EXPECT_EQ(shortestDecimalBetween(Rational::fraction(40, 100), Rational::fraction(41, 100)),
            Rational::fraction(405, 1000));
}

}  // namespace crease

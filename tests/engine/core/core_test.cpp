#include "core/lanes.h"
#include "core/random.h"
#include "support.h"

namespace crease {

TEST(Random, IsSplitMix64) {
  // The first outputs of Vigna's reference implementation for this seed.
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317ULL);
  EXPECT_EQ(random.next(), 3203168211198807973ULL);
}

TEST(Text, WritesNumbersForReaders) {
  EXPECT_EQ(concat({203530, " ", 1024, " ", -12345, " ", 0.0625, " ", -0.0}), "203,530 1024 -12,345 0.0625 0");
}

TEST(Text, CutsLongQuotationsBetweenCharacters) {
  const std::string start(39, 'a');
  EXPECT_EQ(inQuotes(start + "éé"), "“" + start + "…”");
}

TEST(Lanes, FunctionsMatchTheLibrary) {
  for (int step = -2000; step <= 2000; ++step) {
    const float x = static_cast<float>(step) / 80;
    const lanes::Lanes v = lanes::splat(x);
    EXPECT_NEAR(lanes::exp(v)[0] / std::exp(double{x}), 1, 1e-6);
    EXPECT_NEAR(lanes::tanh(v)[1], std::tanh(double{x}), 1e-6);
    EXPECT_NEAR(lanes::erf(v)[2], std::erf(double{x}), 1e-6);
    EXPECT_NEAR(lanes::sin(v * 39.F)[3], std::sin(double{x * 39.F}), 1e-6);
    EXPECT_NEAR(lanes::cos(v * 39.F)[3], std::cos(double{x * 39.F}), 1e-6);
  }
}

}  // namespace crease

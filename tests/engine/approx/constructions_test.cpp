#include "approx/constructions.h"

#include "support.h"

namespace crease {

TEST(Interpolate, OutputWeightsAreSlopeChanges) {
  const Network network = interpolate(std::vector<double>{0, 1, 2, 3}, std::vector<double>{0, 2, 1, 1});
  EXPECT_EQ(network.layers[0].bias, (std::vector<double>{0, -1, -2}));
  EXPECT_EQ(network.layers[1].weights.values, (std::vector<double>{2, -3, 1}));
}

TEST(Interpolate, RefusesBadKnots) {
  const auto refusesKnots = [](const std::vector<double>& xs, std::string_view cause) {
    return refuses(ErrorCode::InvalidArgument, cause, [&] { interpolate(xs, std::vector<double>(3)); });
  };
  EXPECT_TRUE(refusesKnots({0, 1, 1}, "repeats"));
  EXPECT_TRUE(refusesKnots({0, 2, 1}, "Sort"));
  EXPECT_TRUE(refusesKnots({0, 1}, "ys has 3"));
}

TEST(Tent, AlternatesBetweenZeroAndOne) {
  for (int j = 0; j <= 32; ++j) EXPECT_EQ(valueAt(tent(5), j / 32.0), j % 2);
}

}  // namespace crease

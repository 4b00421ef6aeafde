#include "geometry/pieces.h"
#include "geometry/regions.h"
#include "network/collapse.h"
#include "network_oracles.h"
#include "support.h"

namespace crease {
namespace {

std::vector<size_t> smallWidths(size_t inputs, Random& random) {
  std::vector<size_t> widths{inputs};
  for (size_t hidden = 1 + random.below(4); hidden > 0; --hidden) widths.push_back(1 + random.below(5));
  widths.push_back(1);
  return widths;
}

}  // namespace

TEST(ExtremeWeights, PiecesKeepASharpStep) {
  for (const double weight : {1e4, 1e7, 1e8, 1e12, 1e100}) {
    const PiecewiseLinear f = pieces(reluChain({{-weight, weight}, {-weight, 1}}), {0, 2});
    EXPECT_EQ(f.joints.back(), 1);
    EXPECT_EQ(f(0.99), 0);
    EXPECT_EQ(f(1), 1);
    EXPECT_EQ(f(2), 1);
  }
}

TEST(ExtremeWeights, PiecesAgreeWithTheForwardPass) {
  Random random(5);
  size_t checks = 0;
  size_t sharpChecks = 0;
  for (int round = 0; round < 3000; ++round) {
    const Network network = extremeWeightNetwork(smallWidths(1, random), random);
    const PiecewiseLinear f = pieces(network, round % 2 == 0 ? Domain{} : Domain{-3, 3});
    ASSERT_EQ(std::ranges::adjacent_find(f.joints, std::greater_equal{}), f.joints.end());
    std::vector<double> xs{-1, 0, 1};
    for (int i = 0; i < 10; ++i) xs.insert(xs.end(), {random.between(-3, 3), std::pow(10, random.between(-20, 0))});
    for (size_t k = 1; k < f.joints.size(); ++k) xs.push_back(f.span(k).middle());
    for (const double x : xs) {
      const double wanted = valueAt(network, x);
      const double rounding = roundingErrorBound(network, {x}, 64 * kEpsilon);
      ASSERT_NEAR(f(x), wanted, rounding) << "round " << round << ", x = " << x;
      ++checks;
      if (rounding <= 1e-9 * std::abs(wanted)) ++sharpChecks;
    }
  }
  EXPECT_GT(sharpChecks, checks * 9 / 10);
}

TEST(ExtremeWeights, RegionsTileTheBoxAndAgreeWithTheForwardPass) {
  Random random(6);
  for (int round = 0; round < 1500; ++round) {
    const Network network = extremeWeightNetwork(smallWidths(2, random), random);
    const Regions found = regions(network, {{-2, 2}, {-2, 2}});
    double area = 0;
    for (size_t k = 0; k < found.count(); ++k) {
      const std::span<const Point> polygon = found.polygon(k);
      ASSERT_GE(polygon.size(), 3);
      for (size_t i = 2; i < polygon.size(); ++i) {
        const auto [a, b, c] = std::array{polygon[0], polygon[i - 1], polygon[i]};
        area += std::abs(signedArea(std::array{a, b, c}));
        const Point inside{(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
        ASSERT_NEAR(found.maps[k](inside), outputsAt<double>(network, {inside.x, inside.y}).front(),
                    roundingErrorBound(network, {inside.x, inside.y}, 64 * kEpsilon, 256 * kEpsilon))
            << "round " << round;
      }
    }
    ASSERT_NEAR(area, 16, 5e-14) << "round " << round;
  }
}

TEST(ExtremeWeights, RegionsDoNotOverlapWhereAUnitIsBarelyAboveRounding) {
  // Two constant units of 1e13 cancel in the second layer, where many corners are then within rounding of zero.
  for (uint64_t seed = 0; seed < 50; ++seed) {
    Network network = seededNetwork({2, 8, 3, 1}, seed);
    for (const size_t twin : {0U, 1U}) {
      network.layers[0].weights(0, twin) = network.layers[0].weights(1, twin) = 0;
      network.layers[0].bias[twin] = 1e13;
      std::ranges::fill(network.layers[1].weights.row(twin), twin == 0 ? 1 : -1);
    }
    const Regions found = regions(network, {{-2, 2}, {-2, 2}});
    double area = 0;
    for (size_t k = 0; k < found.count(); ++k) area += signedArea(found.polygon(k));
    EXPECT_NEAR(area, 16, 5e-14) << "seed " << seed;
  }
}

TEST(ExtremeWeights, RegionsKeepASharpStep) {
  Network step = reluChain({{-1e8, 1e8}, {-1e8, 1}});
  step.layers[0].weights = Matrix::withColumns(1, {-1e8, 0});
  EXPECT_EQ(regionAt(step, {{0, 2}, {0, 2}}, {0.5, 1}).maps[0]({0.5, 1}), 0);
  EXPECT_EQ(regionAt(step, {{0, 2}, {0, 2}}, {1.5, 1}).maps[0]({1.5, 1}), 1);
}

TEST(ExtremeWeights, ProductsMayLeaveTheRangeOfADoubleAndComeBack) {
  for (const double weight : {0x1p-700, 0x1p700}) {
    Network network = reluChain({{weight, 0}, {weight, 0}, {1 / weight, 0}, {1 / weight, 0}});
    EXPECT_EQ(pieces(network).lines.back().slope, 1);

    network.layers[0].weights = Matrix::withColumns(1, {weight, 0});
    EXPECT_EQ(regionAt(network, {{-1, 1}, {-1, 1}}, {0.5, 0}).maps[0].x, 1);

    for (Layer& layer : network.layers) layer.activation = Activation::None;
    EXPECT_EQ(collapse(network).weights.values, (std::vector<double>{1, 0}));
    EXPECT_EQ(collapse(network).rank, 1);
  }
}

}  // namespace crease

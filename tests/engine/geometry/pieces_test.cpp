#include "geometry/pieces.h"

#include "approx/constructions.h"
#include "core/random.h"
#include "geometry/path.h"
#include "support.h"

namespace crease {

TEST(Pieces, MatchExactRationals) {
  forEachCase("pieces-1d.json", [](const Field& c) {
    const PiecewiseLinear f = pieces(networkFrom(c["network"]), c["domain"] ? c["domain"].domain() : Domain{});
    const std::vector<double> joints = c["joints"].numbers();
    ASSERT_EQ(f.lines.size(), c["count"].count(1));
    for (size_t k = 0; k < joints.size(); ++k) EXPECT_NEAR(f.joints[k], joints[k], 1e-9 * std::abs(joints[k]));
  });
}

TEST(Pieces, AgreeWithTheForwardPassWhicheverLayersBend) {
  Random random(1);
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Network network = seededNetwork({1, 6, 5, 4, 1}, seed);
    if (seed % 3 == 0) network.layers[1].activation = Activation::None;
    if (seed % 4 == 0) network.layers.back().activation = Activation::Relu;
    const PiecewiseLinear merged = pieces(network);
    for (int i = 0; i < 50; ++i) {
      const double x = random.between(-3, 3);
      EXPECT_NEAR(merged(x), valueAt(network, x), 1e-12);
    }
  }
}

TEST(Pieces, OfTheTwentyFoldTentAreAMillion) {
  const PiecewiseLinear f = pieces(tent(20), {0, 1});
  ASSERT_EQ(f.lines.size(), 1'048'576);
  EXPECT_EQ(f.joints[777], 778 / 1'048'576.0);
  EXPECT_EQ(f.lines.back().slope, -1'048'576);
}

TEST(Pieces, IgnoreJointsMadeOfRounding) {
  // relu(3x - 0.3) and 3·relu(x - 0.1) switch one rounding error apart.
  const Network cancelling{
      {{Matrix::withColumns(2, {3, 1}), {-0.3, -0.1}, Activation::Relu}, {Matrix::withColumns(1, {1, -3}), {0}}}};
  EXPECT_EQ(pieces(cancelling).lines.size(), 1);
  for (const size_t units : {3U, 10U, 77U, 1000U}) {
    const Domain domain{-1, 2.3};
    EXPECT_EQ(pieces(interpolateEvenly([](double x) { return 0.3 * x + 0.1; }, domain, units), domain).lines.size(), 1);
  }
}

TEST(Pieces, KeepASmallJointNextToAHugeUnit) {
  const Network network{
      {{Matrix::withColumns(2, {-1, 1}), {0, -1}, Activation::Relu}, {Matrix::withColumns(1, {1e15, 1e-6}), {0}}}};
  EXPECT_EQ(pieces(network).joints, (std::vector<double>{0, 1}));
}

TEST(Pieces, RefuseOtherNetworks) {
  constexpr auto kCode = ErrorCode::UnsupportedNetwork;
  EXPECT_TRUE(refuses(kCode, "tanh", [] { pieces(seededNetwork({1, 2, 1}, 0, Activation::Tanh)); }));
  EXPECT_TRUE(refuses(kCode, "1 input", [] { pieces(seededNetwork({2, 2, 1}, 0)); }));
  EXPECT_TRUE(refuses(kCode, "1 output", [] { pieces(seededNetwork({1, 2, 2}, 0)); }));
}

TEST(Path, BendsWhereAUnitSwitches) {
  const Network relu{{{Matrix::withColumns(2, {1, 0, 0, 1}), {0, 0}, Activation::Relu}}};
  std::vector<double> corners;
  for (const Point point : imageOfSegment(relu, {-1, 3}, {3, -1})) corners.insert(corners.end(), {point.x, point.y});
  EXPECT_EQ(corners, (std::vector<double>{0, 3, 0, 2, 2, 0, 3, 0}));
}

TEST(LargestGap, IsSoughtOnBothSidesOfAJump) {
  const PiecewiseLinear sawtooth{{0, 2}, {1}, {{1, 0}, {0, 0}}};
  EXPECT_EQ(largestGap(sawtooth, {{0, 2}, {0.5}, {{0, 0}, {0, 0}}}).size, 1);
}

}  // namespace crease

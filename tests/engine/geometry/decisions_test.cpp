#include "geometry/decisions.h"

#include <numbers>

#include "geometry/sampled.h"
#include "network_oracles.h"
#include "support.h"

namespace crease {
namespace {

constexpr Box kSquare{{-2, 2}, {-2, 2}};

std::vector<double> areasOf(const Decisions& found, size_t classes) {
  std::vector<double> areas(classes);
  for (const auto& [polygon, label] : found.cells) areas.at(label) += signedArea(polygon);
  return areas;
}

double boundaryLength(const Decisions& found) {
  double length = 0;
  for (const auto& [from, to] : found.boundary) length += std::hypot(to.x - from.x, to.y - from.y);
  return length;
}

size_t exactLabelAt(const Network& network, Point point) {
  std::vector<Rational> logits = outputsAt<Rational>(network, {Rational::exactly(point.x), Rational::exactly(point.y)});
  if (logits.size() == 1) logits.insert(logits.begin(), Rational(0));
  return static_cast<size_t>(std::ranges::max_element(logits) - logits.begin());
}

/// Weights of −1, 0 and 1 make ties over whole regions, boundaries along creases, and many lines through one point.
Network degenerateNetwork(const std::vector<size_t>& widths, Random& random) {
  Network network = seededNetwork(widths, 0);
  for (Layer& layer : network.layers) {
    for (std::vector<double>* values : {&layer.weights.values, &layer.bias})
      std::ranges::generate(*values, [&] { return static_cast<double>(random.below(3)) - 1; });
  }
  return network;
}

/// The classes met along the line at height y, from exact arithmetic just either side of each crossing that the
/// boundary claims, and at many points between. The class must change at those crossings, and nowhere else.
void expectBoundaryAlong(const Network& network, const Decisions& found, double y) {
  std::vector<double> crossings{kSquare.x.from, kSquare.x.to};
  for (const auto& [from, to] : found.boundary) {
    if ((from.y < y) != (to.y < y)) crossings.push_back(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
  }
  std::ranges::sort(crossings);
  std::optional<size_t> before;
  for (size_t k = 1; k < crossings.size(); ++k) {
    const Domain stretch{crossings[k - 1] + 1e-9, crossings[k] - 1e-9};
    ASSERT_GT(stretch.width(), 0) << "a crossing is listed twice";
    const size_t label = exactLabelAt(network, {stretch.from, y});
    EXPECT_NE(std::optional(label), std::exchange(before, label));
    for (const double share : {0.1037, 0.3119, 0.5231, 0.7351, 0.9043, 1.0})
      EXPECT_EQ(exactLabelAt(network, {stretch.from + share * stretch.width(), y}), label);
  }
}

Network hingesInX(const std::vector<double>& outputWeights) {
  const size_t outputs = outputWeights.size() / 2;
  return {{{Matrix::withColumns(2, {1, -1, 0, 0}), {0, 0}, Activation::Relu},
           {Matrix::withColumns(outputs, outputWeights), std::vector<double>(outputs)}}};
}

}  // namespace

TEST(Decisions, MatchExactRationals) {
  forEachCase("decisions.json", [](const Field& c) {
    const std::vector<Field> sides = c["box"].items(2);
    const Network network = networkFrom(c["network"]);
    const Decisions found = decisions(network, {sides[0].domain(), sides[1].domain()});
    const std::vector<double> areas = c["areas"].numbers();
    expectNear(areasOf(found, areas.size()), areas, 1e-9);
    const std::vector<Field> probes = c["nearest"].items(10);
    ASSERT_FALSE(probes.empty());
    for (const Field& probe : probes) {
      const std::vector<double> point = probe["point"].numbers();
      const size_t label = labelOf(forward(network, Matrix::withColumns(2, point)).values);
      EXPECT_EQ(label, probe["label"].count(0));
      EXPECT_NEAR(nearestChange(found, {point[0], point[1]}, label).value().distance, probe["distance"].number(), 1e-8);
    }
  });
}

TEST(Decisions, AgreeWithExactArithmeticOnRandomAndDegenerateNetworks) {
  Random random(7);
  for (size_t trial = 0; trial < 240; ++trial) {
    SCOPED_TRACE(trial);
    const size_t outputs = 1 + trial % 5;
    const std::vector<size_t> widths =
        trial % 3 == 0 ? std::vector<size_t>{2, 3, 3, outputs} : std::vector<size_t>{2, 4, outputs};
    const Network network = trial % 4 == 0 ? seededNetwork(widths, trial) : degenerateNetwork(widths, random);
    const Decisions found = decisions(network, kSquare);
    double total = 0;
    for (const auto& [polygon, label] : found.cells) {
      EXPECT_GT(signedArea(polygon), 0);
      total += signedArea(polygon);
      // Off the centre, which may lie on a line where another class ties.
      const Point inside = along({along({centreOf(polygon), polygon[0]}, 0.137), polygon[1]}, 0.071);
      EXPECT_EQ(exactLabelAt(network, inside), label);
    }
    EXPECT_NEAR(total, 16, 1e-12);
    for (int line = 0; line < 3; ++line) expectBoundaryAlong(network, found, random.between(-2, 2));
  }
}

TEST(Decisions, NoNearerPointHasAnotherClass) {
  Random random(8);
  for (size_t trial = 0; trial < 60; ++trial) {
    const Network network = trial % 2 == 0 ? seededNetwork({2, 4, 3}, trial) : degenerateNetwork({2, 4, 3}, random);
    const Point point{random.between(-2, 2), random.between(-2, 2)};
    const size_t label = exactLabelAt(network, point);
    const std::optional<Change> change = nearestChange(decisions(network, kSquare), point, label);
    bool changesThere = false;
    for (int k = 0; k < 90; ++k) {
      const Point direction{std::cos(0.0698 * k + 0.01), std::sin(0.0698 * k + 0.01)};
      const double radius = (change ? change->distance : 3) * (k % 2 == 0 ? 1 - 1e-9 : random.between(0, 1));
      const Point nearer{point.x + radius * direction.x, point.y + radius * direction.y};
      EXPECT_TRUE(!kSquare.contains(nearer) || exactLabelAt(network, nearer) == label);
      if (change && !changesThere)
        changesThere =
            exactLabelAt(network, {change->at.x + 1e-9 * direction.x, change->at.y + 1e-9 * direction.y}) != label;
    }
    EXPECT_EQ(changesThere, change.has_value());
  }
}

TEST(Decisions, ABoundaryOnACreaseIsListedOnceAndAMereTieNotAtAll) {
  EXPECT_EQ(boundaryLength(decisions(hingesInX({1, -1}), kSquare)), 4);  // x
  EXPECT_EQ(boundaryLength(decisions(hingesInX({1, 0}), kSquare)), 4);   // relu(x), which ties on the left
  const Decisions valley = decisions(hingesInX({1, 1}), kSquare);        // |x|
  EXPECT_EQ(boundaryLength(valley), 0);
  EXPECT_FALSE(nearestChange(valley, {1, 1}, 1));
  expectNear(areasOf(decisions(hingesInX({0, 1, 1, 0, -1, -1}), kSquare), 3), std::array{8.0, 8.0, 0.0}, 0);
}

TEST(Decisions, DoNotDependOnTheScaleOfTheLogitsOrOfTheBox) {
  const Network network = seededNetwork({2, 6, 3}, 4);
  const Decisions plain = decisions(network, kSquare);
  ASSERT_GT(boundaryLength(plain), 1);
  for (const double scale : {0x1p-300, 0x1p-40, 0x1p40, 0x1p300}) {
    Network scaled = network;
    for (double& weight : scaled.layers[0].weights.values) weight /= scale;
    for (std::vector<double>* values : {&scaled.layers[1].weights.values, &scaled.layers[1].bias}) {
      for (double& value : *values) value *= scale;
    }
    const Decisions found = decisions(scaled, {{-2 * scale, 2 * scale}, {-2 * scale, 2 * scale}});
    EXPECT_EQ(found.cells.size(), plain.cells.size());
    EXPECT_NEAR(boundaryLength(found) / scale, boundaryLength(plain), 1e-12);
  }
}

TEST(Decisions, NeedAReluNetworkInThePlane) {
  for (const Network& network : {seededNetwork({3, 4, 2}, 0), seededNetwork({2, 4, 2}, 0, Activation::Tanh)})
    EXPECT_TRUE(refuses(ErrorCode::UnsupportedNetwork, "decision boundary", [&] { decisions(network, kSquare); }));
}

TEST(Sampled, ACircleComesOutAsABoundaryAndAsOneClosedContour) {
  const Grid grid{kSquare, 50};
  Matrix values(grid.size(), 1);
  for (size_t k = 0; k < grid.size(); ++k) values(k, 0) = 1.1 - std::hypot(grid[k].x, grid[k].y);
  const Decisions found = decisions(interpolatedRegions(grid, values), kSquare);
  EXPECT_NEAR(areasOf(found, 2)[1], std::numbers::pi * 1.21, 0.01);
  EXPECT_NEAR(boundaryLength(found), std::numbers::pi * 2.2, 0.01);

  const auto loops = contoursOf(grid, values.values, 0);
  ASSERT_EQ(loops.size(), 1);
  EXPECT_EQ(loops[0].front().x, loops[0].back().x);
  EXPECT_NEAR(signedArea(loops[0]), std::numbers::pi * 1.21, 0.01);
  EXPECT_EQ(contoursOf(grid, values.values, -1.2).size(), 4);  // an arc in each corner
}

}  // namespace crease

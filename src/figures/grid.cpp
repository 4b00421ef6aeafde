#include "figures/drawing.h"
#include "figures/figures.h"
#include "geometry/path.h"
#include "network/collapse.h"

namespace crease::figures {
namespace {

constexpr Domain kSide{-1.5, 1.5};
constexpr size_t kCells = 10;

/// Chosen so that the first ReLU visibly flattens part of the grid, and each later one bends it again.
Network gridNetwork(Activation activation) {
  return {{{Matrix::withColumns(2, {1, 0.4, -0.4, 1}), {0.6, 0.7}, activation},
           {Matrix::withColumns(2, {0.8, -0.6, 0.5, 0.8}), {-0.4, 0.8}, activation},
           {Matrix::withColumns(2, {0.9, 0.4, -0.5, 1}), {-0.6, -1.2}, Activation::None}}};
}

Point halfway(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

/// A square view, so that angles are true, around all of the grid and the origin.
Box viewOf(const std::vector<Point>& points) {
  Interval x = 0;
  Interval y = 0;
  for (const Point point : points) {
    x = hull(x, point.x);
    y = hull(y, point.y);
  }
  const double radius = 0.57 * std::max(x.width(), y.width());
  return {{x.middle() - radius, x.middle() + radius}, {y.middle() - radius, y.middle() + radius}};
}

/// The input, then the network as far as each layer.
std::vector<Network> stagesOf(const Field& state) {
  const bool bends = state["activation"].oneOf({"none", "relu"}) == 1;
  std::vector<Network> stages{{{{Matrix::withColumns(2, {1, 0, 0, 1}), {0, 0}}}}};
  for (const Layer& layer : gridNetwork(bends ? Activation::Relu : Activation::None).layers) {
    stages.push_back(stages.back());
    stages.back().layers.push_back(layer);
  }
  return stages;
}

Record meshOf(const Network& network) {
  Strokes mesh;
  std::vector<Point> all;
  const auto trace = [&](Point from, Point to) {
    const std::vector<Point> path = imageOfSegment(network, from, to);
    mesh.stroke(path);
    all.insert(all.end(), path.begin(), path.end());
  };
  for (size_t k = 0; k <= kCells; ++k) {
    const double level = kSide.along(k, kCells);
    trace({kSide.from, level}, {kSide.to, level});
    trace({level, kSide.from}, {level, kSide.to});
  }
  return Record().set("view", viewOf(all)).set("mesh", mesh.record());
}

Point endFrom(const Field& field) {
  const auto [x, y] = field.point();
  return {std::clamp(x, kSide.from, kSide.to), std::clamp(y, kSide.from, kSide.to)};
}

}  // namespace

Record gridScene(const Field& state) {
  const std::vector<Network> stages = stagesOf(state);
  Record panels = Record::list();
  for (const Network& stage : stages) panels.add(meshOf(stage));
  Record scene = Record().set("panels", std::move(panels));
  if (state["activation"].text() == "none") {
    const AffineMap map = collapse(stages.back());
    scene.set("map", Record().set("weights", map.weights).set("bias", map.bias));
  }
  return scene;
}

Record gridFrame(const Field& state) {
  const Point p = endFrom(state["p"]);
  const Point q = endFrom(state["q"]);
  Record segments = Record::list();
  double gap = 0;
  for (const Network& stage : stagesOf(state)) {
    const std::vector<Point> path = imageOfSegment(stage, p, q);
    const Point middle = imageOfPoint(stage, halfway(p, q));
    const Point chordMiddle = halfway(path.front(), path.back());
    gap = std::hypot(middle.x - chordMiddle.x, middle.y - chordMiddle.y);
    segments.add(Record()
                     .set("path", Strokes(path).record())
                     .set("p", path.front())
                     .set("q", path.back())
                     .set("middle", middle)
                     .set("chordMiddle", chordMiddle));
  }
  return Record().set("segments", std::move(segments)).set("midpointGap", gap < 64 * kEpsilon ? 0 : tidy(gap));
}

}  // namespace crease::figures

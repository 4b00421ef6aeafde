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

Record panel(const Network& network, Point p, Point q) {
  Strokes rows;
  Strokes columns;
  std::vector<Point> all;
  const auto trace = [&](Strokes& lines, Point from, Point to) {
    const std::vector<Point> path = imageOfSegment(network, from, to);
    lines.stroke(path);
    all.insert(all.end(), path.begin(), path.end());
  };
  for (size_t k = 0; k <= kCells; ++k) {
    const double level = kSide.along(k, kCells);
    trace(rows, {kSide.from, level}, {kSide.to, level});
    trace(columns, {level, kSide.from}, {level, kSide.to});
  }
  const std::vector<Point> segment = imageOfSegment(network, p, q);
  return Record()
      .set("view", viewOf(all))
      .set("rows", rows.record())
      .set("columns", columns.record())
      .set("segment", Strokes(segment).record())
      .set("p", segment.front())
      .set("q", segment.back())
      .set("middle", imageOfPoint(network, halfway(p, q)))
      .set("chordMiddle", halfway(segment.front(), segment.back()));
}

Point endFrom(const Field& field) {
  const auto [x, y] = field.point();
  return {std::clamp(x, kSide.from, kSide.to), std::clamp(y, kSide.from, kSide.to)};
}

}  // namespace

Record grid(const Field& state) {
  const bool bends = state["activation"].oneOf({"none", "relu"}) == 1;
  const Network network = gridNetwork(bends ? Activation::Relu : Activation::None);
  const Point p = endFrom(state["p"]);
  const Point q = endFrom(state["q"]);

  Record panels = Record::list();
  Network sofar{{{Matrix::withColumns(2, {1, 0, 0, 1}), {0, 0}}}};
  panels.add(panel(sofar, p, q));
  for (const Layer& layer : network.layers) {
    sofar.layers.push_back(layer);
    panels.add(panel(sofar, p, q));
  }

  const Point middle = imageOfPoint(network, halfway(p, q));
  const Point chordMiddle = halfway(imageOfPoint(network, p), imageOfPoint(network, q));
  const double gap = std::hypot(middle.x - chordMiddle.x, middle.y - chordMiddle.y);
  Record figure = Record().set("panels", std::move(panels)).set("midpointGap", gap < 64 * kEpsilon ? 0 : tidy(gap));
  if (!bends) {
    const AffineMap map = collapse(network);
    figure.set("map", Record().set("weights", map.weights).set("bias", map.bias).set("rank", map.rank));
  }
  return figure;
}

}  // namespace crease::figures

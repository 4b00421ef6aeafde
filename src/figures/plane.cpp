#include "expr/reader.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "geometry/regions.h"
#include "io/network_json.h"

namespace crease::figures {
namespace {

constexpr Box kBox{{-1.5, 1.5}, {-1.5, 1.5}};
constexpr size_t kIntervals = 19;  // on each side of the grid of examples
constexpr size_t kShades = 8;

Network planeNetwork(const Field& field) {
  Network network = networkFrom(field);
  requirePiecewiseLinear(network, 2, "This figure");
  requireAtMost(countParameters(network), limits::kFigureParameters, "parameters for a figure");
  return network;
}

Point centreOf(std::span<const Point> polygon) {
  Point sum;
  for (const Point corner : polygon) sum = {sum.x + corner.x, sum.y + corner.y};
  return {sum.x / static_cast<double>(polygon.size()), sum.y / static_cast<double>(polygon.size())};
}

/// The polygons, grouped by the first output at their centres, from lowest to highest.
Record shadesOf(const Regions& found) {
  std::vector<double> heights(found.count());
  for (size_t k = 0; k < found.count(); ++k) heights[k] = found.maps[k * found.outputs](centreOf(found.polygon(k)));
  const auto [lowest, highest] = std::ranges::minmax(heights);
  std::array<Strokes, kShades> shades;
  for (size_t k = 0; k < found.count(); ++k) {
    const double share = highest > lowest ? (heights[k] - lowest) / (highest - lowest) : 0;
    shades[std::min(static_cast<size_t>(share * kShades), kShades - 1)].stroke(found.polygon(k));
  }
  Record list = Record::list();
  for (const Strokes& shade : shades) list.add(shade.record());
  return list;
}

}  // namespace

Record planeScene(const Field& state) {
  const Network network = planeNetwork(state["network"]);
  const WorkLimit limit;
  const IntervalFormula target(readFormula(state["target"].formula(), {"x", "y"}));

  Matrix inputs((kIntervals + 1) * (kIntervals + 1), 2);
  Matrix targets(inputs.rows, network.outputs());
  for (size_t k = 0; k < inputs.rows; ++k) {
    const double x = inputs(k, 0) = kBox.x.along(k % (kIntervals + 1), kIntervals);
    const double y = inputs(k, 1) = kBox.y.along(k / (kIntervals + 1), kIntervals);
    const Enclosure value = target(std::array<Interval, 2>{x, y});
    if (value.defined > Defined::NearEdge || !value.range.isBounded()) {
      fail(ErrorCode::UndefinedTarget, {"The target has no value at x = ", x, ", y = ", y, "."});
    }
    std::ranges::fill(targets.row(k), value.range.estimate());
  }
  // One hidden layer of H units has (3 + outputs)·H + outputs parameters.
  const auto outputs = static_cast<double>(network.outputs());
  const double units = std::max(1.0, std::round((countParameters(network) - outputs) / (3 + outputs)));
  return Record()
      .set("view", kBox)
      .set("inputs", inputs)
      .set("targets", targets)
      .set("shallowWidths", std::vector<double>{2, units, outputs});
}

Record planeFrame(const Field& state) {
  const Network network = planeNetwork(state["network"]);
  const Regions found = regions(network, kBox);
  std::vector<Strokes> byLayer(network.layers.size() - (network.layers.back().activation == Activation::None ? 1 : 0));
  for (const auto& [from, to, layer] : found.creases) byLayer[layer].stroke(std::array{from, to});
  Record creases = Record::list();
  for (const Strokes& layer : byLayer) creases.add(layer.record());
  const std::vector<size_t> widths = network.widths();
  return Record()
      .set("count", found.count())
      .set("widths", std::vector<double>(widths.begin(), widths.end()))
      .set("parameters", countParameters(network))
      .set("creases", std::move(creases))
      .set("shades", shadesOf(found));
}

Record planeProbe(const Field& state) {
  const auto [x, y] = state["point"].point();
  const Point point{std::clamp(x, kBox.x.from, kBox.x.to), std::clamp(y, kBox.y.from, kBox.y.to)};
  const Regions found = regionAt(planeNetwork(state["network"]), kBox, point);
  const Plane& map = found.maps.front();
  return Record()
      .set("point", point)
      .set("polygon", Strokes(found.polygon(0)).record())
      .set("map", std::vector{map.x, map.y, map.constant});
}

}  // namespace crease::figures

#include "geometry/decisions.h"

#include "core/error.h"
#include "core/limits.h"

namespace crease {
namespace {

/// A cut's ends are within the noise of its line, and a later cut rounds them once more.
constexpr double kCutSlack = 2;
/// A crease's ends also carry the noise of its unit. Too much slack here only costs time.
constexpr double kCreaseSlack = 1000;
/// Two edges are on one line if they are this close, as a share of the size of the box's coordinates.
constexpr double kSameLine = 1e-11;
/// What comparing two edges costs, in multiply-adds.
constexpr size_t kOverlapCost = 40;

Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

Segment edgeOf(const Polygon& polygon, size_t index) { return {polygon[index], polygon[(index + 1) % polygon.size()]}; }

/// The stretch that two edges share, if their cells lie on opposite sides of it.
std::optional<Segment> overlapOf(Segment a, Segment b, Box box) {
  const auto between = [&](Point from, Point to) {
    return Point{(to.x - from.x) / box.x.reach(), (to.y - from.y) / box.y.reach()};
  };
  const auto lengthOf = [&](const Segment& edge) {
    return std::sqrt(dot(between(edge.from, edge.to), between(edge.from, edge.to)));
  };
  if (lengthOf(a) < lengthOf(b)) std::swap(a, b);  // the longer has the surer direction
  const double length = lengthOf(a);
  const Point direction = between(a.from, a.to);
  const Point start = between(a.from, b.to);
  const Point end = between(a.from, b.from);
  const double from = std::max(dot(start, direction) / (length * length), 0.0);
  const double to = std::min(dot(end, direction) / (length * length), 1.0);
  const double apart = std::max(std::abs(cross(direction, start)), std::abs(cross(direction, end))) / length;
  if (!(apart <= kSameLine && (to - from) * length > kNoise)) return std::nullopt;
  return Segment{along(a, from), along(a, to)};
}

class Divider {
 public:
  Divider(const Regions& regions, Box box)
      : regions_(regions), box_(box), logits_(std::max<size_t>(regions.outputs, 2)), tiedEdges_(logits_.size()) {}

  Decisions run() && {
    for (size_t region = 0; region < regions_.count(); ++region) divide(region);
    for (size_t label = 0; label < tiedEdges_.size(); ++label) {
      for (const Segment& edge : tiedEdges_[label]) matchAcrossCreases(edge, label);
    }
    return std::move(result_);
  }

 private:
  void spend(size_t multiplyAdds) {
    work_ += static_cast<double>(multiplyAdds);
    if (work_ > limits::kDecisionWork)
      requireAtMost(work_, limits::kDecisionWork, "multiply-adds in comparing the classes");
  }

  /// By how much one class's logit is above another's.
  RoundedPlane lead(size_t label, size_t rival) const {
    const auto& [a, noiseOfA] = logits_[label];
    const auto& [b, noiseOfB] = logits_[rival];
    return {{a.x - b.x, a.y - b.y, a.constant - b.constant}, noiseOfA + noiseOfB};
  }

  bool leadsSomewhere(size_t label, size_t rival, std::span<const Point> corners) {
    spend(4 * corners.size());
    const RoundedPlane margin = lead(label, rival);
    return std::ranges::any_of(corners, [&](Point corner) { return margin.plane(corner) > margin.noise; });
  }

  bool tiesAlong(const Segment& edge, size_t label, size_t rival, double slack) {
    spend(8);
    const auto [margin, noise] = lead(label, rival);
    return label != rival && std::abs(margin(edge.from)) <= slack * noise && std::abs(margin(edge.to)) <= slack * noise;
  }

  /// The class that wins at the centre, and those that beat it somewhere. No other can have a cell.
  std::vector<size_t> contendersIn(std::span<const Point> region) {
    const Point centre = centreOf(region);
    size_t best = 0;
    for (size_t label = 1; label < logits_.size(); ++label) {
      if (leadsSomewhere(label, best, {&centre, 1})) best = label;
    }
    std::vector<size_t> contenders;
    for (size_t label = 0; label < logits_.size(); ++label) {
      if (label == best || leadsSomewhere(label, best, region)) contenders.push_back(label);
    }
    return contenders;
  }

  Polygon cellOf(size_t label, std::span<const Point> region, std::span<const size_t> contenders) {
    Polygon cell(region.begin(), region.end());
    for (const size_t rival : contenders) {
      const bool wins = leadsSomewhere(label, rival, cell);
      const bool loses = leadsSomewhere(rival, label, cell);
      if (!wins && (loses || rival < label)) return {};
      if (!loses) continue;
      split(lead(label, rival), cell, kept_, lost_);
      cell.swap(kept_);
    }
    return cell;
  }

  void divide(size_t region) {
    for (size_t k = 0; k < regions_.outputs; ++k) {
      const size_t index = region * regions_.outputs + k;
      logits_[regions_.outputs == 1 ? 1 : k] = {regions_.maps[index], regions_.noise[index]};
    }
    const size_t first = result_.cells.size();
    const std::vector<size_t> contenders = contendersIn(regions_.polygon(region));
    for (const size_t label : contenders) {
      Polygon polygon = cellOf(label, regions_.polygon(region), contenders);
      if (!polygon.empty()) result_.cells.push_back({std::move(polygon), label});
    }
    const auto cells = std::span(result_.cells).subspan(first);
    for (const auto& [polygon, label] : cells) {
      for (size_t k = 0; k < polygon.size(); ++k) classifyEdge(edgeOf(polygon, k), label, cells);
    }
  }

  /// Logits are continuous, so the class can change only across an edge along which two of them tie. If the other has
  /// no cell in this region, the edge lies on a crease, and what is beyond it is known only at the end.
  void classifyEdge(const Segment& edge, size_t label, std::span<const DecisionCell> cellsOfRegion) {
    for (const DecisionCell& other : cellsOfRegion) {
      if (!tiesAlong(edge, label, other.label, kCutSlack)) continue;
      if (label < other.label) result_.boundary.push_back(edge);
      return;
    }
    for (size_t rival = 0; rival < logits_.size(); ++rival) {
      if (tiesAlong(edge, label, rival, kCreaseSlack)) return tiedEdges_[label].push_back(edge);
    }
  }

  void matchAcrossCreases(const Segment& edge, size_t label) {
    for (size_t rival = label + 1; rival < tiedEdges_.size(); ++rival) {
      spend(1 + kOverlapCost * tiedEdges_[rival].size());
      for (const Segment& other : tiedEdges_[rival]) {
        if (const auto overlap = overlapOf(edge, other, box_)) result_.boundary.push_back(*overlap);
      }
    }
  }

  const Regions& regions_;
  Box box_;
  std::vector<RoundedPlane> logits_;             // in the region at hand
  std::vector<std::vector<Segment>> tiedEdges_;  // for each class
  Polygon kept_;
  Polygon lost_;
  Decisions result_;
  double work_ = 0;
};

Point nearestIn(const Polygon& polygon, Point point) {
  Change nearest{kInfinity, polygon[0]};
  bool isInside = true;
  for (size_t k = 0; k < polygon.size(); ++k) {
    const Segment edge = edgeOf(polygon, k);
    // In units of the edge's length, so that no product overflows or underflows.
    const double length = std::hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
    const Point direction{(edge.to.x - edge.from.x) / length, (edge.to.y - edge.from.y) / length};
    isInside &= cross(direction, point - edge.from) > 0;
    const Point foot = along(edge, dot(direction, point - edge.from) / length);
    const double distance = std::hypot(foot.x - point.x, foot.y - point.y);
    if (distance < nearest.distance) nearest = {distance, foot};
  }
  return isInside ? point : nearest.at;
}

}  // namespace

size_t labelOf(std::span<const double> outputs) {
  if (outputs.size() == 1) return outputs[0] > 0 ? 1 : 0;
  return static_cast<size_t>(std::ranges::max_element(outputs) - outputs.begin());
}

Decisions decisions(const Regions& regions, Box box) { return Divider(regions, box).run(); }

Decisions decisions(const Network& network, Box box) {
  requirePiecewiseLinear(network, 2, "Finding the decision boundary");
  return decisions(regions(network, box), box);
}

std::optional<Change> nearestChange(const Decisions& decisions, Point point, size_t label) {
  std::optional<Change> nearest;
  for (const DecisionCell& cell : decisions.cells) {
    if (cell.label == label) continue;
    const Point at = nearestIn(cell.polygon, point);
    const double distance = std::hypot(at.x - point.x, at.y - point.y);
    if (!nearest || distance < nearest->distance) nearest = {distance, at};
  }
  return nearest;
}

}  // namespace crease

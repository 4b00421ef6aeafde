#include "geometry/regions.h"

#include <array>
#include <optional>

#include "core/error.h"
#include "core/limits.h"

namespace crease {
namespace {

/// A corner lies on a crease when the unit's value there is below this share of the terms that made it.
constexpr double kNoise = 32 * kEpsilon;

using Polygon = std::vector<Point>;

struct Unit {
  Plane plane;
  double noise = 0;
};

/// The side of a cut on which `unit` is off, set aside until the other side is done.
struct Pending {
  size_t unit;
  size_t start;  // of its corners in the stage's `pendingCorners`
};

/// Working space for one layer. The walk is depth first, so each layer has one polygon in hand at a time.
struct Stage {
  std::vector<Unit> units;
  std::vector<char> on;
  Polygon polygon;
  std::vector<Pending> pending;
  Polygon pendingCorners;
};

class Cutter {
 public:
  Cutter(const Network& network, Box box, std::optional<Point> only)
      : layers_(network.layers), box_(box), only_(only), stages_(layers_.size()) {
    requirePiecewiseLinear(network, 2, "Finding regions");
    result_.outputs = network.outputs();
  }

  Regions run() && {
    const auto [x, y] = box_;
    stages_[0].polygon = {{x.from, y.from}, {x.to, y.from}, {x.to, y.to}, {x.from, y.to}};
    const Stage inputs{{{{1, 0, 0}}, {{0, 1, 0}}}, {1, 1}, {}, {}, {}};
    visit(0, inputs);
    return std::move(result_);
  }

 private:
  void spend(size_t multiplyAdds) {
    work_ += static_cast<double>(multiplyAdds);
    requireAtMost(work_, limits::kRegionWork, "multiply-adds in finding the regions");
  }

  /// Works out layer l's pre-activations from the units that are on in the layer before.
  void compose(size_t l, const Stage& before) {
    const Layer& layer = layers_[l];
    std::vector<Unit>& units = stages_[l].units;
    units.resize(layer.outputs());
    for (size_t j = 0; j < units.size(); ++j) units[j] = {{0, 0, layer.bias[j]}, kNoise * std::abs(layer.bias[j])};
    for (size_t i = 0; i < before.units.size(); ++i) {
      if (before.on[i] == 0) continue;
      const auto [x, y, constant] = before.units[i].plane;
      const double noise = kNoise * (std::abs(x) * box_.x.reach() + std::abs(y) * box_.y.reach() + std::abs(constant));
      const auto weights = layer.weights.row(i);
      for (size_t j = 0; j < units.size(); ++j) {
        units[j].plane.x += weights[j] * x;
        units[j].plane.y += weights[j] * y;
        units[j].plane.constant += weights[j] * constant;
        units[j].noise += std::abs(weights[j]) * noise;
      }
    }
    for (const Unit& unit : units) {
      if (!std::isfinite(unit.noise / kNoise)) fail(ErrorCode::LimitExceeded, {"The network's slopes overflow."});
    }
    spend(layer.weights.values.size());
  }

  /// Keeps the side of the polygon on which the unit is on, and sets the other side aside.
  void cut(size_t l, size_t index) {
    Stage& stage = stages_[l];
    const Unit& unit = stage.units[index];
    const auto valueAt = [&](Point corner) {
      const double value = unit.plane(corner);
      return std::abs(value) <= unit.noise ? 0 : value;
    };
    stage.pending.push_back({index, stage.pendingCorners.size()});
    kept_.clear();
    std::array<Point, 2> chord;
    size_t found = 0;
    const auto share = [&](Point point) {
      kept_.push_back(point);
      stage.pendingCorners.push_back(point);
      chord[found++ == 0 ? 0 : 1] = point;
    };

    Point a = stage.polygon.back();
    double atA = valueAt(a);
    for (const Point b : stage.polygon) {
      const double atB = valueAt(b);
      if ((atA > 0 && atB < 0) || (atA < 0 && atB > 0)) {
        const double t = atA / (atA - atB);
        share({a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)});
      }
      if (atB == 0) {
        share(b);
      } else {
        (atB > 0 ? kept_ : stage.pendingCorners).push_back(b);
      }
      a = b;
      atA = atB;
    }
    stage.polygon.swap(kept_);
    result_.creases.push_back({chord[0], chord[1], l});
  }

  /// Decides the units from `first` on, cutting the polygon down at each that switches inside it.
  void decide(size_t l, size_t first) {
    Stage& stage = stages_[l];
    spend(2 * stage.polygon.size() * (stage.units.size() - first));
    for (size_t index = first; index < stage.units.size(); ++index) {
      const Unit& unit = stage.units[index];
      bool above = false;
      bool below = false;
      for (const Point corner : stage.polygon) {
        const double value = unit.plane(corner);
        above |= value > unit.noise;
        below |= value < -unit.noise;
      }
      stage.on[index] = static_cast<char>(above);
      if (!above || !below) continue;
      cut(l, index);
      if (only_) keepSideOfPoint(stage, unit.plane(*only_) > 0);
    }
  }

  static size_t resumePending(Stage& stage) {
    const auto [unit, start] = stage.pending.back();
    stage.pending.pop_back();
    stage.polygon.assign(stage.pendingCorners.begin() + static_cast<ptrdiff_t>(start), stage.pendingCorners.end());
    stage.pendingCorners.resize(start);
    stage.on[unit] = 0;  // the units before it keep what they had when the cut was made
    return unit + 1;
  }

  static void keepSideOfPoint(Stage& stage, bool on) {
    if (!on) resumePending(stage);
    stage.pending.clear();
    stage.pendingCorners.clear();
  }

  void visit(size_t l, const Stage& before) {
    Stage& stage = stages_[l];
    compose(l, before);
    stage.on.assign(stage.units.size(), 1);
    for (size_t first = 0;; first = resumePending(stage)) {
      if (layers_[l].activation == Activation::Relu) decide(l, first);
      if (l + 1 < layers_.size()) {
        stages_[l + 1].polygon = stage.polygon;
        visit(l + 1, stage);
      } else {
        emit(stage);
      }
      if (stage.pending.empty()) return;
    }
  }

  void emit(const Stage& last) {
    result_.corners.insert(result_.corners.end(), last.polygon.begin(), last.polygon.end());
    result_.ends.push_back(result_.corners.size());
    for (size_t j = 0; j < last.units.size(); ++j)
      result_.maps.push_back(last.on[j] != 0 ? last.units[j].plane : Plane{});
    requireAtMost(static_cast<double>(result_.count()), limits::kRegions, "regions");
    requireAtMost(3 * static_cast<double>(result_.maps.size()), limits::kValues, "numbers in the regions' maps");
  }

  const std::vector<Layer>& layers_;
  Box box_;
  std::optional<Point> only_;
  std::vector<Stage> stages_;
  Polygon kept_;
  Regions result_;
  double work_ = 0;
};

}  // namespace

Regions regions(const Network& network, Box box) { return Cutter(network, box, std::nullopt).run(); }

Regions regionAt(const Network& network, Box box, Point point) { return Cutter(network, box, point).run(); }

}  // namespace crease

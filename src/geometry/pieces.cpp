#include "geometry/pieces.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"

// On a cell of layer l, every pre-activation of that layer is a line. The cell is cut where those lines cross zero;
// sweeping the cuts from left to right switches one unit at a time, which updates the lines of layer l + 1.
namespace crease {
namespace {

/// A sum is indistinguishable from zero when it is below this share of its terms' magnitudes.
constexpr double kNoise = 16 * kEpsilon;

struct NoisyLine : Line {
  Line noise;

  bool vanishesAt(double x) const {
    return std::isfinite(x) && std::abs((*this)(x)) <= noise.slope * std::abs(x) + noise.intercept;
  }
  /// |line(x)| without the rounding that would hide a small value.
  double distanceAt(double x) const {
    CompensatedSum sum(intercept);
    sum.add(exactProduct(slope, x));
    return std::abs(sum.total().value);
  }
};

/// One coefficient of a pre-activation, as a sum over the units that are on.
class Coefficient {
 public:
  explicit Coefficient(double start) : sum_(start), magnitude_(std::abs(start)) {}

  void add(double weight, double factor, double sign) {
    const Rounded term = exactProduct(weight * sign, factor);
    sum_.add(term);
    magnitude_.add({sign * std::abs(term.value), 0});
  }
  double noise() const { return kNoise * std::abs(magnitude_.total().value); }
  Rounded total() const {
    const Rounded sum = sum_.total();
    return std::abs(sum.value) <= noise() ? Rounded{0, sum.value} : sum;
  }

 private:
  CompensatedSum sum_;
  CompensatedSum magnitude_;
};

struct Switch {
  double at;
  size_t unit;
};

/// Working space for one layer. The sweep is depth first, so each layer has one cell in hand at a time.
struct Stage {
  std::vector<NoisyLine> lines;
  std::vector<Coefficient> slopes;
  std::vector<Coefficient> intercepts;
  std::vector<Switch> switches;
  std::vector<double> rounding;    // the most that any of a unit's lines lost
  std::vector<double> misplacing;  // the most that a unit was on below zero, or off above it
};

class Sweep {
 public:
  Sweep(const Network& network, Domain domain, bool merges) : layers_(network.layers), merges_(merges) {
    requirePiecewiseLinear(network, 1, "Finding pieces");
    if (network.outputs() != 1) {
      fail(ErrorCode::UnsupportedNetwork,
           {"Finding pieces needs a network with 1 output, but this one has ", network.outputs(), "."});
    }
    if (layers_.back().activation == Activation::Relu) layers_.push_back({Matrix::withColumns(1, {1}), {0}});
    for (const Layer& layer : layers_) {
      Stage& stage = stages_.emplace_back();
      stage.lines.resize(layer.outputs());
      stage.rounding = stage.misplacing = std::vector<double>(layer.outputs());
    }
    result_.domain = domain;
    reach_ = std::isfinite(domain.reach()) ? domain.reach() : 0;
  }

  PiecewiseLinear run() && {
    startSums(0);
    switchUnit(0, 0, {1, 0}, +1);
    visit(0, result_.domain);
    result_.drift = drift();
    return std::move(result_);
  }

 private:
  void startSums(size_t l) {
    Stage& stage = stages_[l];
    stage.slopes.assign(layers_[l].outputs(), Coefficient(0));
    stage.intercepts.clear();
    for (const double bias : layers_[l].bias) stage.intercepts.emplace_back(bias);
  }

  /// Adds an input's line to the sums of layer l (sign +1), or takes it away (−1).
  void switchUnit(size_t l, size_t input, const Line& line, double sign) {
    const auto weights = layers_[l].weights.row(input);
    for (size_t j = 0; j < weights.size(); ++j) {
      stages_[l].slopes[j].add(weights[j], line.slope, sign);
      stages_[l].intercepts[j].add(weights[j], line.intercept, sign);
    }
    spend(weights.size());
  }

  void spend(size_t terms) {
    work_ += static_cast<double>(terms);
    if (work_ > limits::kPieceWork) requireAtMost(work_, limits::kPieceWork, "terms to add in finding the pieces");
  }

  void readSums(Stage& stage) {
    for (size_t j = 0; j < stage.lines.size(); ++j) {
      const Rounded slope = stage.slopes[j].total();
      const Rounded intercept = stage.intercepts[j].total();
      if (!std::isfinite(slope.value + intercept.value)) {
        fail(ErrorCode::LimitExceeded, {"The network's slopes overflow. Use smaller weights."});
      }
      stage.lines[j] = {{slope.value, intercept.value}, {stage.slopes[j].noise(), stage.intercepts[j].noise()}};
      stage.rounding[j] = std::max(stage.rounding[j], std::abs(slope.lost) * reach_ + std::abs(intercept.lost));
    }
    spend(stage.lines.size());
  }

  static void noteSwitch(Stage& stage, size_t unit, double x) {
    stage.misplacing[unit] = std::max(stage.misplacing[unit], stage.lines[unit].distanceAt(x));
  }

  /// Whether the unit is on at the left of the cell. Records its switch, if it has one inside.
  static bool startsOn(Stage& stage, size_t unit, Domain cell) {
    const NoisyLine& line = stage.lines[unit];
    if (line.slope == 0) return line.intercept > 0;
    const bool rises = line.slope > 0;
    for (const double end : {cell.from, cell.to}) {
      if (!line.vanishesAt(end)) continue;
      noteSwitch(stage, unit, end);
      return rises == (end == cell.from);
    }
    const double root = -line.intercept / line.slope;
    if (root <= cell.from) return rises;
    if (root < cell.to) stage.switches.push_back({root + 0.0, unit});
    return !rises;
  }

  void visit(size_t l, Domain cell) {
    Stage& stage = stages_[l];
    readSums(stage);
    if (l + 1 == layers_.size()) return emit(stage.lines.front(), cell.from);

    startSums(l + 1);
    stage.switches.clear();
    for (size_t unit = 0; unit < stage.lines.size(); ++unit) {
      const bool on = layers_[l].activation == Activation::None || startsOn(stage, unit, cell);
      if (on) switchUnit(l + 1, unit, stage.lines[unit], +1);
    }
    std::ranges::sort(stage.switches, {}, &Switch::at);
    for (const auto [at, unit] : stage.switches) {
      const NoisyLine& line = stage.lines[unit];
      // Units that switch within rounding of each other share one joint.
      if (at > cell.from && !line.vanishesAt(cell.from)) {
        visit(l + 1, {cell.from, at});
        cell.from = at;
      }
      noteSwitch(stage, unit, cell.from);
      switchUnit(l + 1, unit, line, line.slope > 0 ? +1 : -1);
    }
    visit(l + 1, cell);
  }

  void emit(const NoisyLine& line, double from) {
    if (!result_.lines.empty()) {
      if (merges_ && std::abs(line.slope - result_.lines.back().slope) <= line.noise.slope + lastNoise_) return;
      result_.joints.push_back(from);
    }
    result_.lines.push_back({line.slope + 0.0, line.intercept + 0.0});
    lastNoise_ = line.noise.slope;
    if (result_.lines.size() > limits::kPieces) requireAtMost(kInfinity, limits::kPieces, "pieces");
  }

  /// Carries the measured rounding forward. ReLU never widens an error, so only the weights do.
  double drift() const {
    std::vector<double> before{0};
    for (size_t l = 0; l < layers_.size(); ++l) {
      std::vector<double> error = stages_[l].rounding;
      for (size_t j = 0; j < error.size(); ++j) {
        error[j] += stages_[l].misplacing[j];
        for (size_t i = 0; i < before.size(); ++i) error[j] += std::abs(layers_[l].weights(i, j)) * before[i];
      }
      before = std::move(error);
    }
    return 2 * before.front();  // doubled to cover the rounding of this sum itself
  }

  std::vector<Layer> layers_;
  bool merges_;
  std::vector<Stage> stages_;
  PiecewiseLinear result_;
  double reach_ = 0;
  double lastNoise_ = 0;
  double work_ = 0;
};

}  // namespace

PiecewiseLinear pieces(const Network& network, Domain domain) { return Sweep(network, domain, true).run(); }

PiecewiseLinear cells(const Network& network, Domain domain) { return Sweep(network, domain, false).run(); }

}  // namespace crease

#include <map>

#include "approx/constructions.h"
#include "expr/print.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "geometry/pieces.h"
#include "io/network_json.h"

namespace crease::figures {
namespace {

constexpr size_t kIntervals = 128;  // between the evenly spaced examples of a typed target
constexpr size_t kSmoothIntervals = 320;
constexpr size_t kLargestFullBatch = 256;
constexpr Domain kUnit{0, 1};
/// A run has found the tent if it is nowhere further from it than this.
constexpr double kFound = 0.1;

Matrix evenInputs(Domain domain, size_t intervals) {
  Matrix inputs(intervals + 1, 1);
  for (size_t k = 0; k <= intervals; ++k) inputs(k, 0) = domain.along(k, intervals);
  return inputs;
}

Matrix valuesAt(const auto& f, Matrix inputs) {
  for (double& value : inputs.values) value = f(value);
  return inputs;
}

Strokes pointsOf(const Matrix& inputs, const Matrix& outputs) {
  Strokes points;
  for (size_t k = 0; k < inputs.rows; ++k) points.add({inputs(k, 0), outputs(k, 0)});
  return points;
}

/// What is to be learnt, and the network that the lesson would build for it.
struct Problem {
  Domain domain;
  Matrix inputs;
  Matrix targets;
  Network built;
  Strokes graph;
};

size_t foldsFrom(const Field& field) {
  requireAtMost(static_cast<double>(field.count(1)), limits::kTrainedFolds, "folds to train on");
  return field.count(1);
}

Problem tentProblem(size_t folds) {
  const PiecewiseLinear f = pieces(tent(folds), kUnit);
  const Matrix inputs = evenInputs(kUnit, kIntervals);
  return {kUnit, inputs, valuesAt(f, inputs), tent(folds), graphOf(f)};
}

Problem typedProblem(const Field& state, size_t units) {
  const Target target(state["target"].formula(), drawable(state["domain"].domain()));
  const Domain domain = target.domain();
  const Matrix inputs = evenInputs(domain, kIntervals);
  return {domain, inputs, valuesAt(target, inputs), interpolateEvenly(target, domain, units),
          graphOf(target.formula(), state["view"] ? drawable(state["view"].domain()) : domain.padded(0.05))};
}

Problem pointsProblem(const Field& field, size_t units) {
  const Matrix points = field.matrix();
  requireAtMost(static_cast<double>(points.rows), limits::kFigurePoints, "points");
  if (points.columns != 2) field.reject({"must be pairs of x and y."});
  Problem problem{{}, Matrix(points.rows, 1), Matrix(points.rows, 1), {}, {}};
  std::map<double, Point> totals;  // for each x, the sum of its ys and their number
  for (size_t k = 0; k < points.rows; ++k) {
    Point& total = totals[problem.inputs(k, 0) = points(k, 0)];
    total = {total.x + (problem.targets(k, 0) = points(k, 1)), total.y + 1};
  }
  if (totals.size() < 2) field.reject({"needs at least two points with different x."});
  std::vector<double> xs;
  std::vector<double> ys;
  for (const auto& [x, total] : totals) {
    xs.push_back(x);
    ys.push_back(total.x / total.y);
  }
  problem.domain = drawable({xs.front(), xs.back()});
  problem.built = interpolate(xs, ys);
  if (xs.size() - 1 > units)
    problem.built = interpolateEvenly(pieces(problem.built, problem.domain), problem.domain, units);
  return problem;
}

double meanSquaredError(const Network& network, const Problem& problem) {
  const Matrix outputs = forward(network, problem.inputs);
  double sum = 0;
  for (size_t k = 0; k < outputs.rows; ++k) sum += std::pow(outputs(k, 0) - problem.targets(k, 0), 2);
  return sum / static_cast<double>(outputs.rows);
}

size_t hiddenUnits(const Network& network) {
  size_t units = 0;
  for (size_t l = 0; l + 1 < network.layers.size(); ++l) units += network.layers[l].outputs();
  return units;
}

Network trainableFrom(const Field& field) {
  Network network = networkFrom(field);
  if (network.inputs() != 1 || network.outputs() != 1) {
    fail(ErrorCode::UnsupportedNetwork,
         {"This figure needs 1 input and 1 output, as in widths 1,8,1, but the network has ", network.inputs(), " and ",
          network.outputs(), "."});
  }
  requireAtMost(countParameters(network), limits::kFigureParameters, "parameters for a figure");
  return network;
}

Record runOf(const Network& network, Domain view, Domain domain) {
  if (!isPiecewiseLinear(network)) {
    const Matrix inputs = evenInputs(view, kSmoothIntervals);
    return Record().set("graph", pointsOf(inputs, forward(network, inputs)).record()).set("joints", Strokes().record());
  }
  const PiecewiseLinear f = pieces(network, view);
  Strokes joints;
  for (const double x : f.joints) joints.add({x, f(x)});
  const auto inside = std::ranges::count_if(f.joints, [&](double x) { return domain.from < x && x < domain.to; });
  return Record().set("graph", graphOf(f).record()).set("joints", joints.record()).set("pieces", inside + 1);
}

}  // namespace

Record trainingScene(const Field& state) {
  const Network network = trainableFrom(state["network"]);
  const size_t units = std::max<size_t>(hiddenUnits(network), 1);
  const Problem problem = state["points"]  ? pointsProblem(state["points"], units)
                          : state["folds"] ? tentProblem(foldsFrom(state["folds"]))
                                           : typedProblem(state, units);
  const Domain view = state["view"] ? drawable(state["view"].domain()) : problem.domain.padded(0.05);
  const Strokes points = pointsOf(problem.inputs, problem.targets);
  const Interval heights = hull(points.heights(), problem.graph.heights(state["view"] ? view : problem.domain));

  std::vector<std::string> terms;
  Matrix termValues(0, problem.inputs.rows);
  if (state["terms"].flag(false) && !state["points"] && !state["folds"]) {
    const Expr expr = Target(state["target"].formula(), problem.domain).formula().expr();
    const std::vector<Term> summands = termsOf(expr);
    requireAtMost(static_cast<double>(summands.size()), limits::kTermsFollowed, "terms to follow");
    for (const Term& term : summands) {
      const IntervalFormula part(expr.subexpression(term.node));
      terms.push_back(toText(part.expr()));
      for (const double x : problem.inputs.values) termValues.values.push_back(part(x).range.estimate());
      ++termValues.rows;
    }
  }
  return Record()
      .set("view", Box{view, axisFor(heights)})
      .set("domain", problem.domain)
      .set("inputs", problem.inputs)
      .set("targets", problem.targets)
      .set("batchSize", problem.inputs.rows > kLargestFullBatch ? kIntervals : problem.inputs.rows)
      .set("target", problem.graph.record())
      .set("points", (state["points"] ? points : Strokes()).record())
      .set("terms", terms)
      .set("termValues", termValues)
      .set("built", runOf(problem.built, view, problem.domain)
                        .set("units", hiddenUnits(problem.built))
                        .set("loss", meanSquaredError(problem.built, problem)));
}

Record trainingFrame(const Field& state) {
  const Domain view = state["view"].domain();
  const Domain domain = state["domain"].domain();
  Record runs = Record::list();
  size_t found = 0;
  const auto folded = state["folds"] ? std::optional(pieces(tent(foldsFrom(state["folds"])), kUnit)) : std::nullopt;
  for (const Field& field : state["networks"].items(limits::kRuns)) {
    const Network network = trainableFrom(field);
    runs.add(runOf(network, view, domain));
    if (folded && isPiecewiseLinear(network) && largestGap(pieces(network, kUnit), *folded).size <= kFound) ++found;
  }
  return Record().set("runs", std::move(runs)).set("found", found);
}

Record unlearntShares(const Field& state) {
  const Matrix outputs = forward(trainableFrom(state["network"]), state["inputs"].matrix());
  const Matrix targets = state["targets"].matrix();
  const Matrix terms = state["termValues"].matrix();
  if (targets.values.size() != outputs.rows || terms.columns != outputs.rows)
    state["termValues"].reject({"and targets must have a number for each input."});
  std::vector<double> shares;
  for (size_t term = 0; term < terms.rows; ++term) {
    double along = 0;
    double size = 0;
    for (size_t k = 0; k < outputs.rows; ++k) {
      along += (targets(k, 0) - outputs(k, 0)) * terms(term, k);
      size += terms(term, k) * terms(term, k);
    }
    shares.push_back(size > 0 ? std::abs(along) / size : 0);
  }
  return shares;
}

}  // namespace crease::figures

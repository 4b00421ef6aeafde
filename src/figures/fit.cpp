#include "approx/constructions.h"
#include "expr/print.h"
#include "expr/reader.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "geometry/pieces.h"

namespace crease::figures {
namespace {

/// A drag has one frame for all its work.
constexpr size_t kEffort = 20'000;
constexpr size_t kTermsShown = 5;
/// How far the view runs past each end, as a share of the domain.
constexpr double kBeyond = 0.2;

/// The formula in MathML, to four digits, with its middle left out if it is long.
std::vector<std::string> formulaOf(const Network& network) {
  const Layer& hinges = network.layers[0];
  const Layer& sum = network.layers[1];
  const auto withSign = [](double value) { return (value < 0 ? "" : "+") + formatNumber(value, 4); };
  std::vector<size_t> used;
  for (size_t unit = 0; unit < hinges.outputs(); ++unit) {
    if (sum.weights(unit, 0) != 0) used.push_back(unit);
  }
  const bool shortened = used.size() > kTermsShown;
  if (shortened) used.erase(used.begin() + kTermsShown - 2, used.end() - 1);

  std::string text = sum.bias[0] != 0 || used.empty() ? withSign(sum.bias[0]) : "";
  for (const size_t unit : used) {
    std::string weight = withSign(sum.weights(unit, 0));
    if (weight.substr(1) == "1") weight.pop_back();
    text += concat({weight, "relu(x", hinges.bias[unit] == 0 ? "" : withSign(hinges.bias[unit]), ")"});
  }
  std::vector<std::string> terms = toMathml(readExpression(text, {"x"}));
  if (shortened) terms.insert(terms.end() - 1, "<mo form=\"infix\">+</mo><mi>⋯</mi>");
  return terms;
}

}  // namespace

Record fitScene(const Field& state) {
  const Domain domain = drawable(state["domain"].domain());
  const Target target(state["target"].formula(), domain);
  const Strokes graph = graphOf(target.formula(), domain.padded(kBeyond));
  // Some room for the parts beyond the ends, but not so much that the fit is squashed.
  const Interval inside = hull(graph.heights(domain), hull(target(domain.from), hull(target(domain.to), 0)));
  const Interval around = graph.heights(domain.padded(0.06));
  const double room = inside.width() / 4;
  const Interval heights = hull(inside, max(min(around, inside.high + room), inside.low - room));
  Record scene = Record().set("view", Box{domain.padded(kBeyond), axisFor(heights)}).set("target", graph.record());
  if (const auto curvature = target.largestCurvature()) scene.set("curvature", *curvature);
  return scene;
}

Record fitFrame(const Field& state) {
  const Domain domain = drawable(state["domain"].domain());
  const size_t units = state["units"].count(1);
  requireAtMost(static_cast<double>(units), limits::kFitUnits, "units");
  const Target target(state["target"].formula(), domain);
  const Network network = interpolateEvenly(target, domain, units);
  const ErrorBounds error = maxError(network, target, kEffort);

  const Domain view = domain.padded(kBeyond);
  const PiecewiseLinear function = pieces(network, view);
  Strokes knots;
  Strokes hinges;
  for (size_t k = 0; k <= units; ++k) {
    const double x = domain.along(k, units);
    knots.add({x, function(x)});
    if (k == units || network.layers[1].weights(k, 0) == 0) continue;
    hinges.stroke(std::array{Point{x, 0}, Point{view.to, network.layers[1].weights(k, 0) * (view.to - x)}});
  }

  Record figure;
  figure.set("network", graphOf(function).record())
      .set("hinges", hinges.record())
      .set("knots", knots.record())
      .set("errorBar", errorBar(target, function, error.at).record())
      .set("maxError", tidy(error.lower))
      .set("at", error.at)
      .set("parameters", countParameters(network))
      .set("formula", formulaOf(network));
  // If the search was cut short, the page says so rather than show a lower bound as the error.
  if (error.upper > error.lower * (1 + 1e-5) + 1e-9) figure.set("atMost", error.upper);
  if (const Field curvature = state["curvature"]) {
    const double spacing = domain.width() / static_cast<double>(units);
    figure.set("bound", tidy(spacing * spacing * curvature.number() / 8));
  }
  return figure;
}

}  // namespace crease::figures

#include "expr/evaluate.h"
#include "expr/print.h"
#include "expr/reader.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "grade/grade.h"
#include "grade/landmarks.h"

namespace crease::figures {
namespace {

/// Wide enough for context, unless the fault is a narrow bump, which must then fill the view.
Domain viewAround(double x, const Question& question, const Expr& answer, const Expr& key) {
  double nearest = kInfinity;
  for (const Expr* formula : {&answer, &key}) {
    for (const Rational& landmark : landmarksOf(*formula, 0, {})) {
      if (const double distance = std::abs(landmark.toDouble() - x); distance > 0)
        nearest = std::min(nearest, distance);
    }
  }
  const std::optional<ExactDomain>& domain = question.inputs.domain;
  const double usual = domain ? domain->inDoubles().width() : 4;
  const double radius = std::max(nearest < usual / 50 ? 8 * nearest : usual, 1e-9 * std::abs(x));
  Domain view{x - radius, x + radius};
  if (question.inputs.counts[0]) view.from = std::max(view.from, 0.0);
  if (domain) view = {std::max(view.from, domain->from.toDouble()), std::min(view.to, domain->to.toDouble())};
  return view;
}

}  // namespace

Record reading(const Field& state) {
  const Question question = prepareQuestion(state["question"], state["seed"].seed());
  const WorkLimit limit;
  std::vector<std::string> terms;
  for (const Expr& item : readAnswer(question, state["typed"].text())) {
    if (!terms.empty()) terms.back() += "<mo>,</mo>";
    for (std::string& term : toMathml(item)) terms.push_back(std::move(term));
  }
  return terms;
}

Record counterexample(const Field& state) {
  const Question question = prepareQuestion(state["question"], state["seed"].seed());
  if (question.inputs.names.size() != 1) state["question"].reject({"is not about a function of one variable."});
  const WorkLimit limit;
  const Expr answer = readAnswer(question, state["typed"].text()).front();
  const Expr& key = question.task ? question.task->target.formula().expr() : question.key.front();
  const Rational at = rationalFrom(state["at"]);
  const double x = at.toDouble();
  if (!(std::abs(x) < 1e100)) state["at"].reject({"is too far out to draw."});

  const Domain view = drawable(viewAround(x, question, answer, key));
  const Strokes yours = graphOf(IntervalFormula(answer), view);
  const Strokes right = graphOf(IntervalFormula(key), view);
  Strokes bar;
  for (const Expr* formula : {&key, &answer}) {
    const Value value = evaluate(*formula, {&at, 1});
    const Interval range = value.enclosure().range;
    if (value.isKnown() && range.isBounded()) bar.add({x, range.estimate()});
  }
  // Near a pole the heights are huge, so the view keeps to a few times the size of the fault.
  const double reach =
      6 * std::max(bar.heights().width(), std::min(view.width(), 1 + bar.heights().largestMagnitude()));
  const Interval near = bar.heights() + Interval(-reach, reach);
  const Interval heights = hull(bar.heights(), max(min(hull(yours.heights(), right.heights()), near.high), near.low));
  return Record()
      .set("view", Box{view, axisFor(heights)})
      .set("yours", yours.record())
      .set("right", right.record())
      .set("errorBar", bar.record());
}

}  // namespace crease::figures

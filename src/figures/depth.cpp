#include "approx/constructions.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "geometry/pieces.h"

namespace crease::figures {

Record depth(const Field& state) {
  const size_t folds = state["depth"].count(1);
  requireAtMost(static_cast<double>(folds), limits::kFolds, "folds");
  constexpr Domain kUnit{0, 1};
  const size_t units = 2 * folds;
  const PiecewiseLinear deep = pieces(tent(folds), kUnit);
  const PiecewiseLinear shallow = pieces(interpolateEvenly(deep, kUnit, units), kUnit);
  const Gap gap = largestGap(deep, shallow);

  Strokes knots;
  for (size_t k = 0; k <= units; ++k) knots.add({kUnit.along(k, units), deep(kUnit.along(k, units))});
  // The most pieces that each shape can have: the lesson's two theorems.
  Strokes deepGrowth;
  Strokes shallowGrowth;
  for (size_t k = 1; k <= limits::kFolds; ++k) {
    const auto width = static_cast<double>(2 * k);
    deepGrowth.add({width, std::exp2(static_cast<double>(k))});
    shallowGrowth.add({width, width + 1});
  }
  return Record()
      .set("units", units)
      .set("pieces", deep.lines.size())
      .set("shallowMost", units + 1)
      .set("shallowError", tidy(gap.size))
      .set("deep", graphOf(deep).record())
      .set("shallow", graphOf(shallow).record())
      .set("knots", knots.record())
      .set("errorBar", Strokes(std::array{Point{gap.at, deep(gap.at)}, Point{gap.at, shallow(gap.at)}}).record())
      .set("deepGrowth", deepGrowth.record())
      .set("shallowGrowth", shallowGrowth.record());
}

}  // namespace crease::figures

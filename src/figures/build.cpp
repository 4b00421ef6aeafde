#include "approx/hinge_chain.h"
#include "expr/decimal.h"
#include "expr/reader.h"
#include "figures/drawing.h"
#include "figures/figures.h"
#include "grade/design_task.h"

namespace crease::figures {
namespace {

constexpr size_t kEffort = 20'000;
/// A dragged corner jumps to a dot that is within this share of the view.
constexpr double kMagnet = 0.035;

/// A power of ten that divides an axis into a few hundred steps.
Rational stepFor(Domain axis) { return powerOfTen(magnitudeOf(Rational::exactly(axis.width() / 100))); }

/// Where corners may go: onto a grid of short decimals, or onto the corners of the target.
class Board {
 public:
  Board(const Target& target, Box view, const ExactDomain& domain)
      : view_(view), domain_(domain), step_{stepFor(view.x), stepFor(view.y)} {
    const auto f = piecewiseOf(target.formula().expr());
    if (!f || f->rounded || f->joints.size() > limits::kHinges) return;
    dots_.push_back({domain.from, (*f)(domain.from)});
    for (size_t k = 0; k < f->joints.size(); ++k) {
      const Rational& x = f->joints[k];
      if (domain.from < x && x < domain.to && f->lines[k].slope != f->lines[k + 1].slope) dots_.push_back({x, (*f)(x)});
    }
    dots_.push_back({domain.to, (*f)(domain.to)});
  }

  const std::vector<Vertex>& dots() const { return dots_; }
  Point step() const { return {step_.x.toDouble(), step_.y.toDouble()}; }

  Vertex snap(Point point, bool magnetic) const {
    for (const Vertex& dot : dots_) {
      const double distance =
          std::hypot((dot.x.toDouble() - point.x) / view_.x.width(), (dot.y.toDouble() - point.y) / view_.y.width());
      if (magnetic && distance < kMagnet) return dot;
    }
    return {std::clamp(roundedTo(Rational::exactly(point.x), step_.x), domain_.from, domain_.to),
            roundedTo(Rational::exactly(std::clamp(point.y, view_.y.from, view_.y.to)), step_.y)};
  }

  /// The left end if it is free, and otherwise the middle of the widest gap.
  Rational freePlace(const HingeChain& chain) const {
    Rational before = domain_.from;
    Rational widest = 0;
    Rational place = domain_.from;
    if (chain.vertices().front().x > domain_.from) return place;
    for (const Vertex& vertex : chain.vertices()) {
      const Rational x = std::clamp(vertex.x, domain_.from, domain_.to);
      if (x - before > widest) {
        widest = x - before;
        place = roundedTo((before + x) / 2, step_.x);
      }
      before = x;
    }
    return place;
  }

 private:
  Box view_;
  ExactDomain domain_;
  Vertex step_;
  std::vector<Vertex> dots_;
};

std::string edited(const ExactPiecewise& f, const Field& edit, const Board& board, const ExactDomain& domain) {
  HingeChain chain(f, domain.to);
  const size_t action = edit["action"].oneOf({"add", "move", "remove"});
  if (action == 0) {
    requireAtMost(static_cast<double>(chain.hinges()) + 1, limits::kHinges, "hinges");
    const Rational x = edit["to"] ? board.snap(edit["to"].point(), true).x : board.freePlace(chain);
    chain.add({x, f(x)});
  } else if (const size_t index = edit["index"].count(0); index < chain.vertices().size()) {
    action == 1 ? chain.move(index, board.snap(edit["to"].point(), edit["magnetic"].flag(false))) : chain.remove(index);
  }
  return chain.formula();
}

Strokes inDoubles(const std::vector<Vertex>& vertices) {
  Strokes points;
  for (const auto& [x, y] : vertices) points.add({x.toDouble(), y.toDouble()});
  return points;
}

}  // namespace

Record build(const Field& state) {
  const ExactDomain domain = exactDomainFrom(state["domain"]);
  const Target target(state["target"].formula(), drawable(domain.inDoubles()));
  const WorkLimit limit;
  const Strokes targetGraph = graphOf(target.formula(), target.domain());
  // The view follows the target alone, so that it holds still during a drag.
  const Box view{target.domain().padded(0.08), axisFor(hull(targetGraph.heights(), 0)).padded(0.06)};
  const Board board(target, view, domain);

  std::string text = state["formula"].text();
  if (state["edit"]) text = edited(networkFunction(readFormula(text, {"x"})), state["edit"], board, domain);
  const Expr formula = readFormula(text, {"x"});
  const ExactPiecewise f = networkFunction(formula);
  requireAtMost(static_cast<double>(f.joints.size()), limits::kHinges, "hinges");
  const HingeChain chain(f, domain.to);
  const PiecewiseLinear inside = f.inDoubles(target.domain());
  const ErrorBounds error = maxError(inside, target, kEffort);

  return Record()
      .set("formula", text)
      .set("view", view)
      .set("domain", target.domain())
      .set("step", board.step())
      .set("target", targetGraph.record())
      .set("dots", inDoubles(board.dots()).record())
      .set("network", graphOf(f.inDoubles(view.x)).record())
      .set("corners", inDoubles(chain.vertices()).record())
      .set("hinges", chain.hinges())
      .set("units", countUnits(formula))
      .set("pieces", f.countPieces(domain.from, domain.to))
      .set("maxError", tidy(error.lower))
      .set("errorBar", errorBar(target, inside, error.at).record());
}

}  // namespace crease::figures

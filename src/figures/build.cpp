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

Strokes inDoubles(const std::vector<Vertex>& vertices) {
  Strokes points;
  for (const auto& [x, y] : vertices) points.add({x.toDouble(), y.toDouble()});
  return points;
}

Target targetOn(const ExactDomain& domain, const Field& state) {
  return {state["target"].formula(), drawable(domain.inDoubles())};
}

Box viewFrom(const Field& field) { return {field["x"].domain(), field["y"].domain()}; }

}  // namespace

Record buildScene(const Field& state) {
  const ExactDomain domain = exactDomainFrom(state["domain"]);
  const Target target = targetOn(domain, state);
  const WorkLimit limit;
  const Strokes graph = graphOf(target.formula(), target.domain());
  const Box view{target.domain().padded(0.08), axisFor(hull(graph.heights(), 0)).padded(0.06)};
  const Board board(target, view, domain);
  return Record()
      .set("view", view)
      .set("step", board.step())
      .set("target", graph.record())
      .set("dots", inDoubles(board.dots()).record());
}

Record buildFrame(const Field& state) {
  const ExactDomain domain = exactDomainFrom(state["domain"]);
  const Target target = targetOn(domain, state);
  const WorkLimit limit;
  const Expr formula = readFormula(state["formula"].text(), {"x"});
  const ExactPiecewise f = networkFunction(formula);
  requireAtMost(static_cast<double>(f.joints.size()), limits::kHinges, "hinges");
  const HingeChain chain(f, domain.to);
  const PiecewiseLinear inside = f.inDoubles(target.domain());
  const ErrorBounds error = maxError(inside, target, kEffort);
  return Record()
      .set("network", graphOf(f.inDoubles(viewFrom(state["view"]).x)).record())
      .set("corners", inDoubles(chain.vertices()).record())
      .set("hinges", chain.hinges())
      .set("units", countUnits(formula))
      .set("pieces", f.countPieces(domain.from, domain.to))
      .set("maxError", tidy(error.lower))
      .set("errorBar", errorBar(target, inside, error.at).record());
}

Record buildEdit(const Field& state) {
  const ExactDomain domain = exactDomainFrom(state["domain"]);
  const Target target = targetOn(domain, state);
  const WorkLimit limit;
  const Board board(target, viewFrom(state["view"]), domain);
  const ExactPiecewise f = networkFunction(readFormula(state["formula"].text(), {"x"}));
  HingeChain chain(f, domain.to);

  enum class Action { Add, Move, Remove };
  const auto action = static_cast<Action>(state["action"].oneOf({"add", "move", "remove"}));
  size_t index = action == Action::Add ? 0 : state["index"].count(0);
  if (action == Action::Add) {
    requireAtMost(static_cast<double>(chain.hinges()) + 1, limits::kHinges, "hinges");
    const Rational x = board.freePlace(chain);
    index = chain.add({x, f(x)});
  } else if (action == Action::Remove) {
    chain.remove(index);
  } else if (index < chain.vertices().size()) {
    chain.move(index, board.snap(state["to"].point(), state["magnetic"].flag(false)));
  }
  return Record().set("formula", chain.formula()).set("chosen", std::min(index, chain.vertices().size() - 1));
}

}  // namespace crease::figures

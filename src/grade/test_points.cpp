#include "grade/test_points.h"

#include "core/random.h"
#include "expr/decimal.h"
#include "grade/landmarks.h"

namespace crease {
namespace {

constexpr size_t kScattered = 28;
constexpr size_t kSimpleCombinations = 16;

void sortDistinct(std::vector<Rational>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// The values that one variable may take.
class Axis {
 public:
  Axis(const Inputs& inputs, size_t index) : isCount_(inputs.counts[index]), domain_(inputs.domain) {}

  bool allows(const Rational& x) const {
    return (!isCount_ || (x.isWhole() && x.sign() > 0)) && (!domain_ || domain_->contains(x));
  }

  std::vector<Rational> simple() const {
    std::vector<Rational> values{1,  2,  3, 0, -1, -2, 4, 5, Rational::fraction(1, 2), Rational::fraction(-1, 2),
                                 10, -10};
    std::erase_if(values, [&](const Rational& x) { return !allows(x); });
    return values.empty() ? around({}) : values;
  }

  /// The landmarks, the plainest point in each gap between them, and one beyond each end.
  std::vector<Rational> around(std::vector<Rational> landmarks) const {
    if (domain_) landmarks.insert(landmarks.end(), {domain_->from, domain_->to});
    sortDistinct(landmarks);
    std::vector<Rational> values;
    for (size_t i = 0; i < landmarks.size(); ++i) {
      const Rational whole = landmarks[i].floor();
      if (isCount_) values.insert(values.end(), {whole - 1, whole, whole + 1, whole + 2});
      if (isCount_) continue;
      values.push_back(i == 0 ? whole - 1 : plainestBetween(landmarks[i - 1], landmarks[i]));
      values.push_back(landmarks[i]);
      if (i + 1 == landmarks.size()) values.push_back(whole + 1);
    }
    std::erase_if(values, [&](const Rational& x) { return !allows(x); });
    // Plain ones first. A stable order by length needs no more than one pass for each length.
    std::vector<Rational> ordered;
    for (size_t shortest = 0, longest = 4; ordered.size() < values.size(); shortest = longest, longest *= 2) {
      for (const Rational& x : values) {
        if (x.bits() > shortest && x.bits() <= longest) ordered.push_back(x);
      }
    }
    return ordered;
  }

  Rational farOut(int side) const {
    if (isCount_) return simple().back();
    if (domain_) return side < 0 ? domain_->from : domain_->to;
    return side * 1'000'000;
  }

  Rational scattered(Random& random) const {
    const auto digits = static_cast<int32_t>(101 + random.below(899));
    if (domain_) {
      const Rational inside = domain_->from + (domain_->to - domain_->from) * (digits - 100) / 900;
      return isCount_ ? inside.floor() : inside;
    }
    if (isCount_) return random.below(8) == 0 ? digits : digits / 20;
    constexpr auto kScales = std::to_array({-6, -4, -3, -3, -2, -2, -2, -1, -1, 0, 1, 4});
    const Rational size = digits * powerOfTen(kScales[random.below(kScales.size())]);
    return random.below(2) == 0 ? size : -size;
  }

 private:
  bool isCount_;
  std::optional<ExactDomain> domain_;
};

}  // namespace

std::vector<TestPoint> testPoints(const Inputs& inputs, const Expr& a, const Expr& b, uint64_t seed, bool scattered) {
  std::vector<Axis> axes;
  std::vector<std::vector<Rational>> simple;
  for (size_t i = 0; i < inputs.names.size(); ++i) {
    simple.push_back(axes.emplace_back(inputs, i).simple());
    if (simple.back().empty())
      fail(ErrorCode::InvalidQuestion, {"question.domain holds no value for ", inputs.names[i], "."});
  }
  if (axes.empty()) return {{}};

  Random random(seed);
  std::vector<TestPoint> points;
  const auto add = [&](auto valueFor) {
    TestPoint point;
    for (size_t i = 0; i < axes.size(); ++i) point.push_back(valueFor(i));
    for (size_t i = 0; i < axes.size(); ++i) {
      if (!axes[i].allows(point[i])) return;
    }
    points.push_back(std::move(point));
  };

  const bool several = axes.size() > 1;
  for (size_t k = 0; k < (several ? kSimpleCombinations : simple[0].size()); ++k) {
    add([&](size_t i) { return simple[i][(!several || k < 2 ? k + i : random.below(k + 1)) % simple[i].size()]; });
  }
  // With several variables, joints are surfaces. They are found where they cross lines through a few points.
  std::vector<TestPoint> anchors{points.front()};
  if (several) {
    // The last two are far out, where all the variables are past a joint at once, as in max(a, b, -50).
    for (const int side : {-1, 1}) add([&](size_t i) { return axes[i].farOut(side); });
    anchors.insert(anchors.end(), {points[points.size() / 2], points[points.size() - 2], points.back()});
  }
  for (const TestPoint& through : anchors) {
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      std::vector<Rational> landmarks = landmarksOf(a, axis, through);
      for (Rational& landmark : landmarksOf(b, axis, through)) landmarks.push_back(std::move(landmark));
      for (const Rational& value : axes[axis].around(std::move(landmarks)))
        add([&](size_t i) { return i == axis ? value : through[i]; });
    }
  }
  for (size_t k = 0; scattered && k < kScattered; ++k) add([&](size_t i) { return axes[i].scattered(random); });
  return points;
}

}  // namespace crease

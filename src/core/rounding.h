#pragma once

#include <cmath>
#include <limits>

// Error-free transformations: a rounded result together with exactly what the rounding lost.
// They rely on the build's -ffp-contract=off.
namespace crease {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Rounded {
  double value;
  double lost;
};

/// Knuth's two-sum.
inline Rounded exactSum(double a, double b) {
  const double sum = a + b;
  const double fromB = sum - a;
  return {sum, (a - (sum - fromB)) + (b - fromB)};
}

/// Dekker's product. WebAssembly has no fused multiply-add to do it in one step.
inline Rounded exactProduct(double a, double b) {
  const auto halves = [](double x) {
    const double scaled = x * 134217729.0;  // 2²⁷ + 1
    const double high = scaled - (scaled - x);
    return Rounded{high, x - high};
  };
  const double product = a * b;
  const auto [aHigh, aLow] = halves(a);
  const auto [bHigh, bLow] = halves(b);
  return {product, ((aHigh * bHigh - product) + aHigh * bLow + aLow * bHigh) + aLow * bLow};
}

/// A sum in twice the precision of a double, so that a term added and later taken away leaves no trace.
class CompensatedSum {
 public:
  explicit CompensatedSum(double start = 0) : high_(start) {}

  void add(Rounded term) {
    const Rounded sum = exactSum(high_, term.value);
    high_ = sum.value;
    low_ += sum.lost + term.lost;
  }
  Rounded total() const { return exactSum(high_, low_); }

 private:
  double high_;
  double low_ = 0;
};

}  // namespace crease

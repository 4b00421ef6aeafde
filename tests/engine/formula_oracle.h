#pragma once

#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <stdexcept>
#include <string>

namespace crease {

/// Works out a formula in x with the C library, in long double. It shares no code with the engine, and reads only
/// plain text in which every product has its sign.
class Oracle {
 public:
  using Real = long double;

  static Real valueOf(const std::string& formula, Real x = 0) {
    Oracle oracle(formula.c_str(), x);
    const Real value = oracle.sum();
    if (*oracle.at_ != '\0') throw std::invalid_argument("The oracle cannot read " + formula);
    return value;
  }

 private:
  static constexpr Real kNone = std::numeric_limits<Real>::quiet_NaN();

  Oracle(const char* text, Real x) : at_(text), x_(x) {}

  bool take(char sign) {
    while (*at_ == ' ') ++at_;
    if (*at_ != sign) return false;
    ++at_;
    return true;
  }

  Real sum() {
    for (Real total = product();;) {
      if (take('+')) {
        total += product();
      } else if (take('-')) {
        total -= product();
      } else {
        return total;
      }
    }
  }

  Real product() {
    for (Real total = power();;) {
      if (take('*')) {
        total *= power();
      } else if (take('/')) {
        total /= power();
      } else {
        return total;
      }
    }
  }

  Real power() {
    if (take('-')) return -power();
    const Real base = atom();
    if (!take('^')) return base;
    const Real exponent = power();
    return std::isnan(base + exponent) ? kNone : std::pow(base, exponent);  // the library says that NaN⁰ is 1
  }

  Real atom() {
    std::string name;
    while (std::isalpha(*at_) != 0 || (!name.empty() && std::isdigit(*at_) != 0)) name += *at_++;
    if (name == "x") return x_;
    if (name == "e") return std::exp(1.0L);
    if (name == "pi") return std::acos(-1.0L);
    if (!take('(')) {
      char* end = nullptr;
      const Real number = std::strtold(at_, &end);
      at_ = end;
      return number;
    }
    const Real a = sum();
    const Real b = take(',') ? sum() : 0;
    take(')');
    return name.empty() ? a : call(name, a, b);
  }

  static Real call(const std::string& name, Real a, Real b) {
    using Call = Real (*)(Real);
    // clang-format off
    static const std::map<std::string, Call> calls{
        {"sin", sinl}, {"cos", cosl}, {"tan", tanl}, {"arcsin", asinl}, {"arccos", acosl}, {"arctan", atanl},
        {"sinh", sinhl}, {"cosh", coshl}, {"tanh", tanhl}, {"exp", expl}, {"sqrt", sqrtl}, {"erf", erfl},
        {"abs", fabsl}, {"floor", floorl}, {"ceil", ceill},
        {"log", [](Real u) { return u > 0 ? logl(u) : kNone; }},
        {"sec", [](Real u) { return 1 / cosl(u); }},
        {"csc", [](Real u) { return 1 / sinl(u); }},
        {"cot", [](Real u) { return 1 / tanl(u); }},
        {"arcsec", [](Real u) { return acosl(1 / u); }},
        {"arccsc", [](Real u) { return asinl(1 / u); }},
        {"sech", [](Real u) { return 1 / coshl(u); }},
        {"sigmoid", [](Real u) { return 1 / (1 + expl(-u)); }},
        {"softplus", [](Real u) { return log1pl(expl(u)); }},
        {"gelu", [](Real u) { return u * erfcl(-u / sqrtl(2)) / 2; }},
        {"relu", [](Real u) { return u < 0 ? 0 : u; }},
        {"step", [](Real u) { return u < 0 ? 0.0L : 1; }},
        {"sign", [](Real u) { return u == 0 ? 0 : copysignl(1, u); }},
        {"factorial", [](Real u) { return u > -1 ? tgammal(u + 1) : kNone; }}};
    // clang-format on
    if (name == "min" || name == "max") return name == "min" ? std::min(a, b) : std::max(a, b);
    return calls.at(name)(a);
  }

  const char* at_;
  Real x_;
};

}  // namespace crease

#pragma once

#include "core/random.h"
#include "core/text.h"

namespace crease {

enum class Family { Ratio, Piecewise, Any };

/// A seeded formula in x, fully bracketed, that has a value everywhere.
inline std::string randomFormula(Random& random, Family family, int depth) {
  const std::string number = concat({"(", static_cast<int>(random.below(41)) - 20, "/", 1 + random.below(8), ")"});
  if (depth == 0) return random.below(3) == 0 ? number : "x";
  const std::string a = randomFormula(random, family, depth - 1);
  const std::string b = randomFormula(random, family, depth - 1);
  std::vector<std::string> forms{"(" + a + "+" + b + ")", "(" + a + "-" + b + ")", "(-" + a + ")",
                                 "(" + number + "*" + a + ")"};
  if (family != Family::Piecewise)
    forms.insert(forms.end(), {"(" + a + "*" + b + ")", "(" + a + "^2)", "(" + a + "/(1+" + b + "^2))"});
  if (family != Family::Ratio)
    forms.insert(forms.end(),
                 {"relu(" + a + ")", "abs(" + a + ")", "max(" + a + "," + b + ")", "min(" + a + "," + number + ")"});
  if (family == Family::Any)
    forms.insert(forms.end(), {"sin(" + a + ")", "(e*tanh(" + a + "))", "(2*e^cos(" + a + "))", "sqrt(1+" + a + "^2)"});
  return forms[random.below(forms.size())];
}

}  // namespace crease

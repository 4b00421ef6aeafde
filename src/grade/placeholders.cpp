#include "grade/placeholders.h"

#include "expr/decimal.h"
#include "expr/evaluate.h"
#include "expr/reader.h"
#include "io/field.h"

namespace crease {
namespace {

bool endsInsideMaths(std::string_view text) {
  bool inside = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view two = text.substr(at, 2);
    if (two == "\\(" || two == "\\[" || two == "\\)" || two == "\\]") inside = two[1] == '(' || two[1] == '[';
    if (two[0] == '$') inside = !inside;
    if (two[0] == '\\' || two == "$$") ++at;
  }
  return inside;
}

/// A value as it should look in prose or in TeX.
std::string display(const Value& value, bool inMaths) {
  if (!value.exact()) return formatNumber(value.enclosure().range.estimate());
  const Rational& number = *value.exact();
  if (const auto decimal = decimalText(number)) return groupDigits(*decimal, inMaths ? "{,}" : ",");
  if (!inMaths) return exactText(number);
  return concat({number.sign() < 0 ? "-" : "", "\\frac{", number.numerator().abs().digits(), "}{",
                 number.denominator().digits(), "}"});
}

}  // namespace

std::string fillIn(std::string_view key, std::string_view text, const Draw& draw) {
  const bool isFormula =
      key == "answer" || key == "target" || key == "domain" || key.starts_with("max") || key == "tolerance";
  std::string result;
  for (size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    while (text.substr(open + 2).starts_with('{')) ++open;  // the outer braces of \frac{{{a}}}{2} are TeX's
    const size_t close = text.find("}}", open);
    if (close == std::string_view::npos) fail(ErrorCode::InvalidQuestion, {key, " opens {{ and never closes it."});
    const std::string_view inside = trimmed(text.substr(open + 2, close - open - 2));
    const Field place(nullptr, concat({key, " ", inQuotes(inside)}), ErrorCode::InvalidQuestion);
    const Value value = place.named([&] { return evaluate(readExpression(inside, draw.names), draw.values); });
    if (!value.isKnown()) place.reject({"has no value for some parameters. Add a condition that rules them out."});
    if (isFormula && !value.exact()) place.reject({"is not exact. Fill in only its parameters, as in sqrt({{a}})."});

    result += text.substr(0, open);
    const std::string shown = isFormula ? value.text() : display(value, endsInsideMaths(result));
    if (inside.starts_with('+') && (isFormula || !shown.starts_with('-'))) result += '+';
    const bool alone = open == 0 && close + 2 == text.size() && result.empty();
    // In a formula, brackets keep a value whole next to anything: 2{{a}}, {{a}}^2, x-{{a}}.
    result += isFormula && !alone ? concat({"(", shown, ")"}) : shown;
    text.remove_prefix(close + 2);
  }
  return result.append(text);
}

}  // namespace crease

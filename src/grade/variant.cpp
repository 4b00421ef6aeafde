#include "grade/variant.h"

#include "core/random.h"
#include "expr/decimal.h"
#include "expr/evaluate.h"
#include "expr/reader.h"
#include "grade/question.h"

namespace crease {
namespace {

constexpr size_t kItems = limits::kQuestionItems;

struct Parameter {
  std::vector<Rational> values;  // if empty: `count` values from `least`, `step` apart
  Rational least;
  Rational step;
  size_t count = 0;
  Rational first;

  Rational draw(Random& random) const {
    if (!values.empty()) return values[random.below(values.size())];
    return least + step * static_cast<int32_t>(random.below(count));
  }
};

Parameter parameterFrom(const Field& field) {
  Parameter parameter;
  if (field["values"]) {
    field.allowOnly({"values", "first"});
    for (const Field& value : field["values"].items(kItems)) parameter.values.push_back(rationalFrom(value));
    if (parameter.values.empty()) field["values"].reject({"is empty."});
    parameter.least = parameter.values.front();
  } else {
    field.allowOnly({"min", "max", "step", "values", "first"});
    parameter.least = rationalFrom(field["min"]);
    parameter.step = field["step"] ? rationalFrom(field["step"]) : 1;
    if (parameter.step.sign() <= 0) field["step"].reject({"must be above 0."});
    const auto steps = ((rationalFrom(field["max"]) - parameter.least) / parameter.step).floor().toInt();
    if (!steps || *steps < 0) field["max"].reject({"must be at least min, and at most 2 billion steps above it."});
    parameter.count = static_cast<size_t>(*steps) + 1;
  }
  parameter.first = field["first"] ? rationalFrom(field["first"]) : parameter.least;
  return parameter;
}

struct Condition {
  Expr left;
  Expr right;
  std::string_view accepted;  // of the outcomes "<", "=" and ">"

  bool holds(std::span<const Rational> point) const {
    const Value gap = applyExactly(Op::Subtract, evaluate(left, point), evaluate(right, point));
    if (!gap.isKnown()) return false;
    const bool below = gap.exact() ? gap.exact()->sign() < 0 : gap.enclosure().range.high < 0;
    return accepted.find(gap.isNonZero() ? (below ? '<' : '>') : '=') != std::string_view::npos;
  }
};

Condition conditionFrom(const Field& field, const std::vector<std::string>& names) {
  constexpr auto kComparisons = std::to_array<std::pair<std::string_view, std::string_view>>({{"<=", "<="},
                                                                                              {">=", ">="},
                                                                                              {"!=", "<>"},
                                                                                              {"==", "="},
                                                                                              {"≤", "<="},
                                                                                              {"≥", ">="},
                                                                                              {"≠", "<>"},
                                                                                              {"<", "<"},
                                                                                              {">", ">"},
                                                                                              {"=", "="}});
  const std::string text = field.text();
  for (const auto& comparison : kComparisons) {
    const size_t at = text.find(comparison.first);
    if (at == std::string::npos) continue;
    return field.named([&] {
      return Condition{readExpression(text.substr(0, at), names),
                       readExpression(text.substr(at + comparison.first.size()), names), comparison.second};
    });
  }
  field.reject({"must compare two formulas with <, <=, =, !=, >= or >."});
}

struct Draw {
  std::vector<std::string> names;
  std::vector<Rational> values;
};

Draw drawParameters(const Field& question, uint64_t seed, Random& random) {
  Draw draw;
  std::vector<Parameter> parameters;
  for (const auto& [typed, field] : question["parameters"].members(kItems)) {
    const auto name = variableName(typed);
    if (!name) field.reject({"cannot name a parameter. Use letters, and not the name of a function, e or pi."});
    draw.names.push_back(*name);
    parameters.push_back(parameterFrom(field));
  }
  std::vector<Condition> conditions;
  for (const Field& field : question["conditions"].items(kItems))
    conditions.push_back(conditionFrom(field, draw.names));

  for (size_t attempt = 0; attempt < limits::kVariantTries; ++attempt) {
    draw.values.clear();
    for (const Parameter& parameter : parameters) {
      draw.values.push_back(seed == 0 && attempt == 0 ? parameter.first : parameter.draw(random));
    }
    if (std::ranges::all_of(conditions, [&](const Condition& condition) { return condition.holds(draw.values); }))
      return draw;
  }
  question["conditions"].reject(
      {"were not met by ", limits::kVariantTries, " draws. Loosen them, or widen the ranges."});
}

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

/// Replaces each {{formula}} by its value. {{+formula}} always shows a sign.
std::string fill(std::string_view key, std::string_view text, const Draw& draw) {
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

Record optionsInOrder(const Field& question, Random& random) {
  std::vector<Record> options;
  for (const Field& option : question["options"].items(kItems)) {
    const size_t index = options.size();
    const std::string letters(index / 26 + 1, static_cast<char>('a' + index % 26));
    const bool named = static_cast<bool>(option["id"]);
    options.push_back(Record::copyOf(option));
    if (!named) options.back().set("id", letters);
  }
  if (question["shuffle"].flag(true)) random.shuffle(options);
  Record list = Record::list();
  for (Record& option : options) list.add(std::move(option));
  return list;
}

}  // namespace

Record variantOf(const Field& question, uint64_t seed) {
  const WorkLimit limit;
  Random random(seed);
  const Draw draw = drawParameters(question, seed, random);
  Record variant = Record::copyOf(question, [&](std::string_view key, const std::string& text) {
    requireAtMost(static_cast<double>(text.size()), limits::kQuestionText, concat({"bytes in ", key}));
    return draw.names.empty() ? text : fill(key, text, draw);
  });
  variant.erase("parameters");
  variant.erase("conditions");

  if (const Field filled = variant.field("question", ErrorCode::InvalidQuestion); filled["options"]) {
    const auto isRight = [](const Field& option) { return option["correct"].flag(false); };
    const bool several = filled["multiple"].flag(std::ranges::count_if(filled["options"].items(kItems), isRight) > 1);
    variant.set("options", optionsInOrder(filled, random));
    variant.set("shuffle", false).set("multiple", several);
  }
  return variant;
}

}  // namespace crease

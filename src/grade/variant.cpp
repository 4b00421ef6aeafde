#include "grade/variant.h"

#include "core/random.h"
#include "expr/evaluate.h"
#include "expr/reader.h"
#include "grade/placeholders.h"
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
  using Sign = std::pair<std::string_view, std::string_view>;  // as typed, and the outcomes that it accepts
  // clang-format off
  constexpr auto kComparisons = std::to_array<Sign>({
      {"<=", "<="}, {">=", ">="}, {"!=", "<>"}, {"==", "="}, {"≤", "<="}, {"≥", ">="}, {"≠", "<>"},
      {"<", "<"}, {">", ">"}, {"=", "="}});
  // clang-format on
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
    return draw.names.empty() ? text : fillIn(key, text, draw);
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

#pragma once

#include <optional>

#include "approx/target.h"
#include "expr/expr.h"
#include "io/field.h"

namespace crease {

enum class Kind { Integer, Number, List, Expression, Network, Choice };

/// One formula, or the items of a list.
using Answer = std::vector<Expr>;

struct Option {
  std::string id;
  std::string text;
  bool correct = false;
  std::string feedback;
};

struct Mistake {
  Answer answer;
  std::string feedback;
};

struct Tolerance {
  Rational size;
  bool relative = false;
};

struct ExactDomain {
  Rational from;
  Rational to;

  bool contains(const Rational& x) const { return from <= x && x <= to; }
  Domain inDoubles() const { return {from.toDouble(), to.toDouble()}; }
};

/// The inputs on which two formulas must agree.
struct Inputs {
  std::vector<std::string> names;
  std::vector<bool> counts;  // for each: is it a positive integer, rather than any real?
  std::optional<ExactDomain> domain;
};

/// The terms of a design task.
struct Task {
  Target target;
  Rational maxError;
  size_t maxUnits = SIZE_MAX;
};

/// A question with its parameters filled in and its formulas read.
struct Question {
  Kind kind = Kind::Number;
  Answer key;
  std::vector<Mistake> mistakes;
  Inputs inputs;
  std::optional<Tolerance> tolerance;
  std::optional<Task> task;
  std::vector<Option> options;
};

/// Reads the output of `variantOf`. A fault throws an invalid-question error that names the field.
Question questionFrom(const Field& field);

/// Reads typed text as an answer to this question, which is not a choice.
Answer readAnswer(const Question& question, std::string_view typed, bool otherConvention = false);

/// The exact value of a field that holds a number or a formula for one.
Rational rationalFrom(const Field& field);
ExactDomain exactDomainFrom(const Field& field);

}  // namespace crease

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "expr/rational.h"

namespace crease {

// Leaves, then operations on one argument, then on two: `arityOf` depends on this order.
// clang-format off
enum class Op : uint8_t {
  Number, Variable, Pi, E,
  Negate, Sin, Cos, Tan, Tanh, Exp, Log, Sqrt, Abs, Relu, Step,
  Add, Subtract, Multiply, Divide, Power, Min, Max,
};
// clang-format on

constexpr int arityOf(Op op) { return (op >= Op::Negate ? 1 : 0) + (op >= Op::Add ? 1 : 0); }

struct Name {
  std::string_view text;
  Op op;
};

/// The first name of an operation is the one that is printed.
constexpr auto kNames = std::to_array<Name>({
    {"pi", Op::Pi},
    {"e", Op::E},
    {"sin", Op::Sin},
    {"cos", Op::Cos},
    {"tan", Op::Tan},
    {"tanh", Op::Tanh},
    {"exp", Op::Exp},
    {"log", Op::Log},
    {"ln", Op::Log},
    {"sqrt", Op::Sqrt},
    {"abs", Op::Abs},
    {"min", Op::Min},
    {"minimum", Op::Min},
    {"max", Op::Max},
    {"maximum", Op::Max},
    {"relu", Op::Relu},
    {"step", Op::Step},
});

/// A number as it was typed. The digits matter when it is graded as a rounding.
struct Literal {
  Rational value;
  int lastPlace = 0;  // −3 for 0.250, 0 for 250
  bool hasPoint = false;
};

struct Node {
  Op op = Op::Number;
  size_t left = 0;   // index of the first argument, or of the literal or variable
  size_t right = 0;  // index of the second argument; equal to `left` if there is none
};

/// A formula, flat and in postfix order: arguments come before the node that uses them, and the root is last.
/// So every walk over it is a loop, and no formula can overflow the stack.
struct Expr {
  std::vector<Node> nodes;
  std::vector<Literal> literals;
  std::vector<std::string> variables;

  size_t root() const { return nodes.size() - 1; }
  /// Where the nodes below `node` begin.
  size_t start(size_t node) const;
  bool varies(size_t node) const;
  Expr subexpression(size_t node) const;
};

/// The value of every node: `leaf(node)` at the leaves, `apply(op, a, b)` above them (b is a, for one argument).
template <class T>
std::vector<T> fold(const Expr& expr, auto leaf, auto apply) {
  std::vector<T> values;
  values.reserve(expr.nodes.size());
  for (const Node& node : expr.nodes) {
    values.push_back(arityOf(node.op) == 0 ? leaf(node) : apply(node.op, values[node.left], values[node.right]));
  }
  return values;
}

struct Term {
  size_t node;
  bool negated;
};

/// The terms of the outermost sum, from left to right: a, −b and c for a − (b − c).
std::vector<Term> termsOf(const Expr& expr);

}  // namespace crease

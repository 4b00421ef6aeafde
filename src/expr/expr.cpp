#include "expr/expr.h"

namespace crease {

size_t Expr::start(size_t node) const {
  while (arityOf(nodes[node].op) > 0) node = nodes[node].left;
  return node;
}

bool Expr::varies(size_t node) const {
  for (size_t i = start(node); i <= node; ++i) {
    if (nodes[i].op == Op::Variable) return true;
  }
  return false;
}

Expr Expr::subexpression(size_t node) const {
  Expr part{{}, literals, variables};
  for (size_t first = start(node), i = first; i <= node; ++i) {
    const Node& old = nodes[i];
    part.nodes.push_back(arityOf(old.op) == 0 ? old : Node{old.op, old.left - first, old.right - first});
  }
  return part;
}

std::vector<Term> termsOf(const Expr& expr) {
  std::vector<Term> terms;
  for (std::vector<Term> open{{expr.root(), false}}; !open.empty();) {
    const Term term = open.back();
    open.pop_back();
    const Node& node = expr.nodes[term.node];
    if (node.op == Op::Add || node.op == Op::Subtract) {
      open.push_back({node.right, term.negated != (node.op == Op::Subtract)});
      open.push_back({node.left, term.negated});
    } else if (node.op == Op::Negate) {
      open.push_back({node.left, !term.negated});
    } else {
      terms.push_back(term);
    }
  }
  return terms;
}

}  // namespace crease

#pragma once

#include "expr/expr.h"
#include "expr/signs.h"

namespace crease {

struct NumberStyle {
  bool commasSeparate = false;  // in lists and arguments
  bool count = false;           // a whole number is wanted, so 203.530 has two readings
  /// Reads 1,250 as 1.25 and 1.250 as 1250, to see whether someone meant that.
  bool otherConvention = false;
};

/// Reads the number that starts at `at` and ends before `end`, and moves `at` past it.
Literal readNumber(const PlainText& source, size_t& at, size_t end, NumberStyle style);

}  // namespace crease

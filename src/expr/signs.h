#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"

namespace crease {

/// Typed text with every sign in its plain spelling, and the way back from each byte to what was typed.
class PlainText {
 public:
  /// Throws if the text is longer than the limit.
  explicit PlainText(std::string_view typed);

  const std::string& text() const { return text_; }
  /// What was typed for the bytes from `begin` to `end`.
  std::string_view typed(size_t begin, size_t end) const;
  /// Throws an invalid-expression error that points at the byte `place`.
  [[noreturn]] void reject(size_t place, Fragments message) const;

 private:
  void append(std::string_view plain, size_t origin);

  std::string typed_;
  std::string text_;
  std::vector<size_t> origins_;
};

// Signs with no ASCII spelling of their own.
constexpr std::string_view kRootSign = "√";
constexpr std::string_view kFractionSign = "\\frac";

}  // namespace crease

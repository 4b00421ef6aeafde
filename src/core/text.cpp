#include "core/text.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace crease {

void Fragment::appendTo(std::string& text) const {
  if (const auto* words = std::get_if<std::string_view>(&value_)) {
    text += *words;
  } else if (const auto* number = std::get_if<double>(&value_)) {
    const bool whole = *number == std::floor(*number) && std::abs(*number) < 1e16;
    text += whole ? groupDigits(formatNumber(*number, 16)) : formatNumber(*number);
  }
}

std::string concat(Fragments fragments) {
  std::string text;
  for (const Fragment& fragment : fragments) fragment.appendTo(text);
  return text;
}

std::string listed(std::span<const std::string> items, std::string_view last) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : concat({" ", last, " "});
    text += items[i];
  }
  return text;
}

std::string formatNumber(double value, int digits) {
  std::array<char, 40> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value + 0.0);  // adding zero turns -0 into 0
  return buffer.data();
}

std::string groupDigits(std::string number, std::string_view separator) {
  const size_t first = number.starts_with('-') ? 1 : 0;
  if (number.size() - first < 5 || number.find_first_not_of("0123456789", first) != std::string::npos) return number;
  for (size_t end = number.size(); end > first + 3;) number.insert(end -= 3, separator);
  return number;
}

std::string inQuotes(std::string_view text) {
  size_t end = 40;
  if (text.size() <= end) return concat({"“", text, "”"});
  while (end > 0 && !startsCharacter(text[end])) --end;
  return concat({"“", text.substr(0, end), "…”"});
}

std::string counted(size_t count, std::string_view noun) { return concat({count, " ", noun, count == 1 ? "" : "s"}); }

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (isLetter(c)) c |= 'a' - 'A';
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

}  // namespace crease

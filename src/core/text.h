#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace crease {

/// One part of a message. Numbers are written as a reader expects them: 203,530 and 0.0625.
class Fragment {
 public:
  Fragment(const char* text) : value_(text) {}
  Fragment(std::string_view text) : value_(text) {}
  Fragment(const std::string& text) : value_(text) {}
  Fragment(double number) : value_(number) {}
  template <std::integral T>
  Fragment(T count) : value_(static_cast<double>(count)) {}

  void appendTo(std::string& text) const;

 private:
  std::variant<std::string_view, double> value_;
};

using Fragments = std::initializer_list<Fragment>;

std::string concat(Fragments fragments);

/// "a, b and c", with `last` in place of "and".
std::string listed(std::span<const std::string> items, std::string_view last);

/// `value` to at most `digits` significant digits, in a form that the expression reader accepts.
std::string formatNumber(double value, int digits = 6);

/// Puts `separator` between the thousands of a whole number of five digits or more.
std::string groupDigits(std::string number, std::string_view separator = ",");

/// Someone else's text in quotation marks, cut short if it is long.
std::string inQuotes(std::string_view text);

/// "1 unit", "2 units".
std::string counted(size_t count, std::string_view noun);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// False for the second and later bytes of a UTF-8 character.
constexpr bool startsCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; }

}  // namespace crease

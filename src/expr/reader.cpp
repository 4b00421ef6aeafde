#include "expr/reader.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "expr/evaluate.h"
#include "expr/parser.h"
#include "expr/spans.h"

namespace crease {
namespace {

Expr parseWhole(const PlainText& source, Span span, const Vocabulary& vocabulary, ReadingStyle style) {
  // Nobody puts brackets around a whole answer such as 1,5, but many do around a pair.
  const Span inside = withoutOuterBrackets(source, span);
  if (inside.begin > span.begin && source.text(inside).find_first_not_of("0123456789,-") == std::string_view::npos)
    style.commasSeparate = true;
  return parse(source, span, vocabulary, style);
}

std::vector<Expr> parseEach(const PlainText& source, const std::vector<Span>& spans, const Vocabulary& vocabulary,
                            ReadingStyle style) {
  std::vector<Expr> items;
  items.reserve(spans.size());
  for (const Span span : spans) items.push_back(parseWhole(source, span, vocabulary, style));
  return items;
}

/// The sizes between "*", "by", an x that is not part of a name, or a space between digits.
std::vector<Span> splitAtTimes(const PlainText& source, Span shape, const Lexicon& lexicon) {
  std::vector<Span> sizes{shape};
  int depth = 0;
  for (size_t at = shape.begin; at < shape.end;) {
    const std::string_view rest = source.text({at, shape.end});
    const size_t word = lexicon.wordAt(source, {at, shape.end}).length;
    const bool isGap = rest.size() > 1 && rest[0] == ' ' && isDigit(rest[1]) && isDigit(source.text()[at - 1]);
    const bool isSign = isGap || rest[0] == '*' || (word == 0 && (rest[0] == 'x' || rest[0] == 'X'));
    const size_t separator = rest.starts_with(" by ") ? 4 : static_cast<size_t>(isSign);
    depth += word == 0 ? nestingChange(rest[0]) : 0;
    if (separator > 0 && depth == 0) {
      sizes.back().end = at;
      sizes.push_back({at + separator, shape.end});
    }
    at += std::max({word, separator, size_t{1}});
  }
  return sizes;
}

std::vector<Span> itemsOf(const PlainText& source, Span list, bool commasInNumbers) {
  const std::string_view text = source.text({0, list.end});
  if (const size_t last = text.rfind(" and "); last != std::string_view::npos && last > list.begin) {
    std::vector<Span> items = itemsOf(source, trimmed(source, {list.begin, last}), commasInNumbers);
    items.push_back({last + 5, list.end});
    return items;
  }
  const std::vector<size_t> separators = placesOutsideBrackets(source, list, [&](size_t at) {
    const bool inNumber = commasInNumbers && at + 1 < list.end && isDigit(text[at + 1]);
    return text[at] == ';' || (text[at] == ',' && !inNumber) || spaceSeparates(source, {at, list.end}, false);
  });
  for (const size_t at : separators) {
    if (text[at] == text[separators.front()]) continue;
    source.reject(at, {"this list mixes separators. Put a comma between items, and write decimals with a point."});
  }
  return splitAt(separators, source, list);
}

}  // namespace

Expr readExpression(std::string_view typed, const std::vector<std::string>& variables) {
  const PlainText source(typed);
  return parseWhole(source, bodyOf(source), {variables}, {});
}

Expr readFormula(std::string_view typed, const std::vector<std::string>& variables) {
  Expr expr = readExpression(typed, variables);
  requireConstantsDefined(expr);
  return expr;
}

std::vector<Expr> readSides(std::string_view typed, const Vocabulary& vocabulary, ReadingStyle style) {
  const PlainText source(typed);
  const Span body = bodyOf(source);
  try {
    return {parseWhole(source, body, vocabulary, style)};
  } catch (const Error&) {
    // Beside variables a word may be a slip, so only a plural of some length counts as a unit.
    Span value = withoutUnit(source, body);
    const bool isPlural = body.end - value.end > 5 && source.text(body).ends_with('s');
    if (!vocabulary.variables.empty() && !isPlural) value = body;
    const std::vector<size_t> equals = placesOf("=", source, value);
    if (equals.empty() && value.end == body.end) throw;
    return parseEach(source, splitAt(equals, source, value), vocabulary, style);
  }
}

std::vector<Expr> readList(std::string_view typed, const Vocabulary& vocabulary, ReadingStyle style) {
  const PlainText source(typed);
  const Span list = withoutOuterBrackets(source, bodyOf(source));
  // Names could put the items in another order than the key's, so they cannot just be dropped.
  if (const std::vector<size_t> equals = placesOf("=", source, list); !equals.empty())
    source.reject(equals.front(), {"leave out the names, and give only the values, in the order that was asked for."});
  const bool hasSemicolons = !placesOf(";", source, list).empty();
  const bool commasInNumbers = hasSemicolons || style.reading == Reading::OtherMarks;
  if (!hasSemicolons) style.reading = Reading::Usual;  // the other reading has gone into splitting the list
  style.commasSeparate = !commasInNumbers;             // so that the row [1,2] is never 1.2
  return parseEach(source, itemsOf(source, list, commasInNumbers), vocabulary, style);
}

std::vector<Expr> readShape(std::string_view typed, const Vocabulary& vocabulary, ReadingStyle style) {
  const PlainText source(typed);
  const Span shape = withoutOuterBrackets(source, bodyOf(source));
  if (shape.isEmpty()) return {};
  const std::string_view text = source.text({0, shape.end});
  const bool commasGroup = std::exchange(style.reading, Reading::Usual) == Reading::OtherMarks;
  style.commasSeparate = !commasGroup;
  const std::vector<size_t> separators = placesOutsideBrackets(source, shape, [&](size_t at) {
    return text[at] == ',' && !(commasGroup && at + 1 < shape.end && isDigit(text[at + 1]));
  });
  // Between commas a times sign is arithmetic. Without them it separates.
  const std::vector<Span> sizes = separators.empty() ? splitAtTimes(source, shape, {vocabulary, Reading::Usual})
                                                     : splitAt(separators, source, shape);
  return parseEach(source, sizes, vocabulary, style);
}

}  // namespace crease

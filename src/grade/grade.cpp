#include "grade/grade.h"

#include "expr/print.h"
#include "grade/choice.h"
#include "grade/design_task.h"
#include "grade/expressions.h"
#include "grade/numbers.h"
#include "grade/variant.h"

namespace crease {
namespace {

constexpr uint64_t kAuditSeeds = 200;

Comparison compare(const Question& question, const Answer& answer, const Answer& other, uint64_t seed) {
  if (question.kind != Kind::Expression && question.kind != Kind::Network)
    return compareNumbers(question, answer, other);
  return compareExpressions(question.inputs, answer.front(), other.front(), seed);
}

Comparison judge(const Question& question, const Answer& answer, uint64_t seed) {
  if (question.task) return judgeDesign(*question.task, *question.inputs.domain, answer.front());
  return compare(question, answer, question.key, seed);
}

std::string textOf(const Answer& answer) {
  std::string text;
  for (const Expr& item : answer) text += (text.empty() ? "" : ", ") + toText(item);
  return text;
}

/// The other reading of the commas and points in an answer, if it differs and would be right.
std::optional<std::string> rightByOtherConvention(const Question& question, std::string_view typed,
                                                  const std::string& readAs, uint64_t seed) {
  if (typed.find_first_of(".,") == std::string_view::npos && std::ranges::all_of(typed, isAscii)) return std::nullopt;
  try {
    const Answer other = readAnswer(question, typed, true);
    std::string text = textOf(other);
    if (text != readAs && judge(question, other, seed).passes) return text;
  } catch (const Error&) {
    return std::nullopt;  // it has no other reading
  }
  return std::nullopt;
}

Result gradeFormula(const Question& question, std::string_view typed, uint64_t seed) {
  const WorkLimit limit;
  const Answer answer = readAnswer(question, typed);
  Comparison comparison = judge(question, answer, seed);
  Result result{comparison.passes ? Verdict::Correct : Verdict::Incorrect, comparison.proof, textOf(answer),
                std::move(comparison.remark), std::move(comparison.counterexample)};
  if (comparison.passes) return result;

  if (const auto other = rightByOtherConvention(question, typed, result.readAs, seed)) {
    fail(ErrorCode::InvalidExpression, {"This could be ", inQuotes(result.readAs), " or ", inQuotes(*other),
                                        ". Write decimals with a point, and thousands with no mark."});
  }
  for (const Mistake& mistake : question.mistakes) {
    if (!compare(question, answer, mistake.answer, seed).passes) continue;
    result.message = mistake.feedback;
    break;
  }
  return result;
}

void auditVariant(const Field& field, const Question& question, uint64_t seed) {
  const std::string when = field["parameters"] ? concat({" with seed ", seed}) : "";
  for (size_t i = 0; i < question.options.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (trimmed(question.options[i].text) != trimmed(question.options[j].text)) continue;
      field["options"].reject(
          {"has ", inQuotes(question.options[i].text), " twice", when, ". Change one, or add a condition."});
    }
  }
  if (question.kind == Kind::Choice) return;
  const auto check = [&](const Field& place, const Answer& answer) {
    const WorkLimit limit;
    return place.named([&] { return judge(question, answer, seed); });
  };
  if (const Comparison own = check(field["answer"], question.key); !own.passes) {
    field["answer"].reject({"does not pass its own question", when, ". ", own.remark});
  }
  const std::vector<Field> places = field["mistakes"].items(limits::kQuestionItems);
  for (size_t i = 0; i < places.size(); ++i) {
    if (check(places[i], question.mistakes[i].answer).passes) {
      places[i].reject(
          {"is graded as right", when, ". Remove it, or add a condition that keeps it apart from the answer."});
    }
  }
}

}  // namespace

Result grade(const Question& question, std::string_view typed, uint64_t seed) {
  try {
    Result result =
        question.kind == Kind::Choice ? gradeChoice(question.options, typed) : gradeFormula(question, typed, seed);
    if (result.message.empty())
      result.message = result.verdict == Verdict::Correct ? "That is right." : "That is not the answer.";
    return result;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::InvalidQuestion) throw;
    return {Verdict::Unreadable, Proof::Exact, "", error.what()};
  }
}

Question prepareQuestion(const Field& question, uint64_t seed) {
  return questionFrom(
      variantOf(question.blaming(ErrorCode::InvalidQuestion), seed).field("question", ErrorCode::InvalidQuestion));
}

void audit(const Field& question) {
  const Field field = question.blaming(ErrorCode::InvalidQuestion);
  for (uint64_t seed = 0; seed < (field["parameters"] ? kAuditSeeds : 1); ++seed)
    auditVariant(field, prepareQuestion(field, seed), seed);
}

}  // namespace crease

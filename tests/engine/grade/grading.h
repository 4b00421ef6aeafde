#pragma once

#include "grade/grade.h"
#include "support.h"

namespace crease {

inline Result gradeJson(std::string_view question, std::string_view typed, uint64_t seed = 0) {
  return grade(prepareQuestion(json(question).field("question"), seed), typed, seed);
}

inline Result gradeAs(std::string_view kind, std::string_view key, std::string_view typed, std::string_view more = "") {
  return gradeJson(concat({R"({"kind":")", kind, R"(","answer":")", key, "\"", more.empty() ? "" : ",", more, "}"}),
                   typed);
}

inline testing::AssertionResult is(Verdict verdict, const Result& result, std::string_view remark = "") {
  if (result.verdict == verdict) return mentions(result.message, remark);
  return testing::AssertionFailure() << "verdict " << static_cast<int>(result.verdict) << " for " << result.readAs
                                     << ": " << result.message;
}

constexpr Verdict kRight = Verdict::Correct;
constexpr Verdict kWrong = Verdict::Incorrect;
constexpr Verdict kUnreadable = Verdict::Unreadable;

}  // namespace crease

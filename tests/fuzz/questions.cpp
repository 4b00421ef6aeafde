#include "fuzzing.h"
#include "grade/grade.h"
#include "io/record.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace crease;
  accepted([&] {
    const Record json = Record::parse(textOf(data, size), ErrorCode::InvalidQuestion);
    for (const uint64_t seed : {0U, 1U}) {
      const Question question = prepareQuestion(json.field("question"), seed);
      for (const auto* typed : {"a", "1.5", "relu(x)"}) require(!grade(question, typed, seed).message.empty());
    }
  });
  return 0;
}

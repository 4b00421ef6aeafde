#include "core/work_limit.h"

#include <utility>

#include "core/error.h"
#include "core/limits.h"

namespace crease {
namespace {

thread_local std::optional<size_t> workLeft;

}  // namespace

WorkLimit::WorkLimit() : outer_(std::exchange(workLeft, limits::kExactWork)) {}

WorkLimit::~WorkLimit() { workLeft = outer_; }

void WorkLimit::spend(size_t operations) {
  if (!workLeft) return;
  if (operations > *workLeft)
    fail(ErrorCode::LimitExceeded, {"This takes too much work to check. Write it more simply."});
  *workLeft -= operations;
}

}  // namespace crease

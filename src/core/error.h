#pragma once

#include <stdexcept>
#include <string_view>

#include "core/text.h"

namespace crease {

enum class ErrorCode {
  InvalidArgument,
  InvalidNetwork,
  InvalidExpression,
  InvalidQuestion,
  InvalidFile,
  UndefinedTarget,
  UnsupportedNetwork,
  LimitExceeded,
  Diverged,
};

/// The engine's only exception. Its message names the cause and, where there is one, the mend.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }
  /// The public, stable spelling of the code.
  std::string_view codeName() const;

 private:
  ErrorCode code_;
};

[[noreturn]] void fail(ErrorCode code, Fragments message);

/// Refuses `count` of `what` ("parameters") if that is more than `limit`.
void requireAtMost(double count, double limit, std::string_view what);

}  // namespace crease

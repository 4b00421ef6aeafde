#pragma once

#include <cstddef>
#include <optional>

namespace crease {

/// While one is alive, exact arithmetic on this thread throws once it has done `limits::kExactWork`.
class WorkLimit {
 public:
  WorkLimit();
  ~WorkLimit();
  WorkLimit(const WorkLimit&) = delete;
  WorkLimit& operator=(const WorkLimit&) = delete;

  static void spend(size_t operations);

 private:
  std::optional<size_t> outer_;
};

}  // namespace crease

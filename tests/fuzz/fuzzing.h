#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/error.h"

namespace crease {

inline std::string_view textOf(const uint8_t* data, size_t size) { return {reinterpret_cast<const char*>(data), size}; }

/// An `Error` is the right answer to bad input. Any other exception ends the run.
bool accepted(auto run) {
  try {
    run();
    return true;
  } catch (const Error&) {
    return false;
  }
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace crease

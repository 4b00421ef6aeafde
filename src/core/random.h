#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace crease {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform. Stored seeds
/// depend on this sequence, so it must never change.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31);
  }

  /// One of 0 … count − 1, for a count below 2³².
  size_t below(size_t count) { return static_cast<size_t>(((next() >> 32) * count) >> 32); }

  double between(double low, double high) { return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53); }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (size_t count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
  }

 private:
  uint64_t state_;
};

}  // namespace crease

// The most multiply-adds that the machine does in WebAssembly: independent chains, all in registers.
#include <array>

#include "core/lanes.h"

using crease::lanes::Lanes;

/// Does 6 · 4 multiplications and as many additions in each round.
extern "C" float peak(int rounds, float one) {
  std::array<Lanes, 12> chains;
  for (size_t i = 0; i < chains.size(); ++i) chains[i] = Lanes{1, 2, 3, 4} * (one + static_cast<float>(i));
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < chains.size(); i += 2) {
      chains[i] *= one;
      chains[i + 1] += one;
    }
  }
  Lanes total{};
  for (const Lanes chain : chains) total += chain * Lanes{1, 2, 3, 4};
  return crease::lanes::sum(total);
}

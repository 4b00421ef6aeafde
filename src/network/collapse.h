#pragma once

#include "network/network.h"

namespace crease {

struct AffineMap {
  Matrix weights;
  std::vector<double> bias;
  size_t rank = 0;
};

/// The single affine map of a network that has no activations.
///
/// The rank counts the pivots of Gaussian elimination with complete pivoting that exceed n·ε·m, where n is the
/// largest width, and m the largest sum of |terms| in an entry of the last product. It never exceeds the least width.
AffineMap collapse(const Network& network);

}  // namespace crease

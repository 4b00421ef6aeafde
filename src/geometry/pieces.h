#pragma once

#include "geometry/piecewise_linear.h"
#include "network/network.h"

namespace crease {

/// The pieces of a ReLU network with one input and one output: the longest intervals on which it is one line.
/// A slope change within the rounding error of the terms that made it is no joint.
PiecewiseLinear pieces(const Network& network, Domain domain = {});

/// The same function, cut wherever any unit switches. Nothing is merged, so `drift` bounds its whole error.
PiecewiseLinear cells(const Network& network, Domain domain);

}  // namespace crease

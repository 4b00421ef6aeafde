#pragma once

#include "core/domain.h"
#include "network/network.h"

namespace crease {

/// The image of a segment under a ReLU network from the plane to the plane: its ends and each true bend, in order.
std::vector<Point> imageOfSegment(const Network& network, Point from, Point to);

Point imageOfPoint(const Network& network, Point point);

}  // namespace crease

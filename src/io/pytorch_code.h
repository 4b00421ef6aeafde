#pragma once

#include <string>

#include "network/network.h"

namespace crease {

/// Python that defines the same function as `model`, in float64.
std::string pyTorchCode(const Network& network);

}  // namespace crease

#pragma once

#include "io/json_value.h"
#include "network/network.h"

namespace crease {

/// The version that a saved network carries. One without a version is read as this one.
constexpr size_t kNetworkVersion = 1;

Network networkFrom(const Field& field);

}  // namespace crease

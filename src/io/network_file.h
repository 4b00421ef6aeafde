#pragma once

#include <string>
#include <string_view>

#include "network/network.h"

namespace crease {

/// Opens Crease JSON or safetensors. Safetensors do not record activations, so `activation` goes between their layers.
Network readNetwork(std::string_view bytes, Activation activation);

/// Python that defines the same function as `model`, in float64.
std::string pyTorchCode(const Network& network);

}  // namespace crease

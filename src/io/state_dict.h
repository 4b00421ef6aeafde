#pragma once

#include "io/safetensors.h"
#include "network/network.h"

namespace crease {

/// The network that a PyTorch `state_dict` of Linear layers describes, with `activation` between the layers.
///
/// Layers whose names differ only in their numbers go in numeric order. Other names are put in order by their
/// shapes, if only one order fits.
Network networkFromStateDict(const std::vector<Tensor>& tensors, Activation activation);

}  // namespace crease

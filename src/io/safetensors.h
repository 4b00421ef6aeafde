#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crease {

struct Tensor {
  std::string name;
  std::vector<size_t> shape;
  std::vector<double> values;
};

/// Whether the bytes start as a safetensors file does: a 64-bit length, then a JSON object.
bool looksLikeSafetensors(std::string_view bytes);

/// The tensors of a safetensors file, whatever they are for. Integer tensors come without their values.
std::vector<Tensor> readSafetensors(std::string_view bytes);

}  // namespace crease

#include "io/state_dict.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/error.h"

namespace crease {
namespace {

constexpr size_t kMostFamilies = 7;  // every order of them is tried

struct Linear {
  std::string name;
  const Tensor* weight = nullptr;
  const Tensor* bias = nullptr;
};

/// Layers in numeric order whose names are the same but for their numbers: fc1, fc2, fc10.
using Family = std::vector<Linear>;

/// Replaces each run of digits by what `change` makes of it.
std::string withNumbers(std::string_view name, auto change) {
  std::string result;
  for (size_t at = 0; at < name.size();) {
    const size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
    result += end == at ? std::string(1, name[at]) : change(name.substr(at, end - at));
    at = std::max(end, at + 1);
  }
  return result;
}

[[noreturn]] void refuse(const Tensor& tensor, std::string_view what) {
  fail(ErrorCode::UnsupportedNetwork,
       {inQuotes(tensor.name), " ", what, ". Crease opens only stacks of Linear layers."});
}

std::vector<Family> familiesOf(const std::vector<Tensor>& tensors) {
  std::map<std::string, std::map<std::string, Linear>> sorted;
  for (const Tensor& tensor : tensors) {
    const size_t dot = tensor.name.rfind('.');
    const std::string name = dot == std::string::npos ? "" : tensor.name.substr(0, dot);
    const std::string role = tensor.name.substr(dot + 1);
    if (role.starts_with("running_") || role == "num_batches_tracked" ||
        (role == "weight" && tensor.shape.size() == 1)) {
      refuse(tensor, "belongs to a normalisation layer, or to another that scales each unit");
    }
    if (role == "weight" && tensor.shape.size() > 2) refuse(tensor, "belongs to a convolution");
    if (tensor.shape.size() != (role == "weight" ? 2 : 1) || (role != "weight" && role != "bias")) {
      refuse(tensor, "is neither the weight nor the bias of a layer");
    }
    if (tensor.values.empty()) refuse(tensor, "is empty, or is not stored as F64, F32, F16 or BF16");
    const auto padded = [](std::string_view digits) {
      return std::string(20 - std::min<size_t>(digits.size(), 20), '0').append(digits);
    };
    Linear& layer =
        sorted[withNumbers(name, [](auto) { return std::string("#"); })][withNumbers(name, padded) + " " + name];
    layer.name = name;
    (role == "weight" ? layer.weight : layer.bias) = &tensor;
  }
  std::vector<Family> families;
  for (const auto& [pattern, layers] : sorted) {
    Family& family = families.emplace_back();
    for (const auto& [key, layer] : layers) {
      if (layer.weight == nullptr) refuse(*layer.bias, "has no weight beside it");
      family.push_back(layer);
    }
  }
  return families;
}

bool chain(const Linear& before, const Linear& after) { return before.weight->shape[0] == after.weight->shape[1]; }

Family inOrder(const std::vector<Family>& families) {
  std::vector<size_t> order(families.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<size_t>> fitting;
  const auto clash = [&](size_t a, size_t b) { return !chain(families[a].back(), families[b].front()); };
  for (bool more = families.size() <= kMostFamilies; more; more = std::next_permutation(order.begin(), order.end())) {
    if (std::ranges::adjacent_find(order, clash) == order.end()) fitting.push_back(order);
  }
  if (fitting.size() != 1) {
    fail(ErrorCode::UnsupportedNetwork,
         {"The order of the layers is unclear: neither names nor shapes settle whether ", inQuotes(families[0][0].name),
          " or ", inQuotes(families[1][0].name), " comes first. Number them, as nn.Sequential does."});
  }
  Family layers;
  for (const size_t index : fitting.front())
    layers.insert(layers.end(), families[index].begin(), families[index].end());
  return layers;
}

}  // namespace

Network networkFromStateDict(const std::vector<Tensor>& tensors, Activation activation) {
  if (tensors.empty()) fail(ErrorCode::InvalidFile, {"The file holds no tensors."});
  const Family layers = inOrder(familiesOf(tensors));
  Network network;
  for (size_t l = 0; l < layers.size(); ++l) {
    const auto& [name, weight, bias] = layers[l];
    if (l > 0 && !chain(layers[l - 1], layers[l])) refuse(*weight, "does not take the outputs of the layer before it");
    if (bias != nullptr && bias->shape[0] != weight->shape[0]) refuse(*bias, "does not match its weight");
    // PyTorch stores [output][input].
    network.layers.push_back({Matrix::withColumns(weight->shape[1], weight->values).transposed(),
                              bias != nullptr ? bias->values : std::vector<double>(weight->shape[0]),
                              l + 1 < layers.size() ? activation : Activation::None});
  }
  validate(network);
  return network;
}

}  // namespace crease

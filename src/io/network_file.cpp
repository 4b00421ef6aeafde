#include "io/network_file.h"

#include "io/network_json.h"
#include "io/state_dict.h"

namespace crease {
namespace {

std::string pythonList(std::span<const double> numbers) {
  std::string text;
  for (const double number : numbers) text += (text.empty() ? "" : ", ") + shortestText(number);
  return "[" + text + "]";
}

}  // namespace

Network readNetwork(std::string_view bytes, Activation activation) {
  requireAtMost(static_cast<double>(bytes.size()), limits::kFileBytes, "bytes in the file");
  if (looksLikeSafetensors(bytes)) return networkFromStateDict(readSafetensors(bytes), activation);
  // torch.save writes a zip of pickles, or with its older format a bare pickle.
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with('\x80')) {
    fail(ErrorCode::InvalidFile,
         {"This is a pickle or a zip, as torch.save writes. A pickle can run code, so Crease does not open it. Use "
          "safetensors.torch.save_file(model.state_dict(), path)."});
  }
  if (bytes.size() <= 8 && bytes.find('{') != 0) fail(ErrorCode::InvalidFile, {"The file is empty or cut off."});
  if (bytes.substr(0, 1024).find('{') == std::string_view::npos) {
    fail(ErrorCode::InvalidFile, {"This is neither a Crease network (JSON) nor a safetensors file."});
  }
  return networkFrom(Record::parse(bytes, ErrorCode::InvalidFile).field());
}

std::string pyTorchCode(const Network& network) {
  std::string layers;
  std::string calls;
  for (size_t l = 0; l < network.layers.size(); ++l) {
    const Layer& layer = network.layers[l];
    const Matrix weights = layer.weights.transposed();
    layers += "            linear([\n";
    for (size_t row = 0; row < weights.rows; ++row)
      layers += concat({"                ", pythonList(weights.row(row)), ",\n"});
    layers += concat({"            ], ", pythonList(layer.bias), "),\n"});
    const std::string_view function = withActivation(layer.activation, [](auto f) { return decltype(f)::kPyTorch; });
    const std::string call = concat({"self.layers[", l, "](x)"});
    calls += concat({"        x = ", function.empty() ? call : concat({function, "(", call, ")"}), "\n"});
  }
  return concat({R"(import torch
from torch import nn


def linear(weight, bias):
    layer = nn.Linear(len(weight[0]), len(weight), dtype=torch.float64)
    layer.weight.data = torch.tensor(weight, dtype=torch.float64)
    layer.bias.data = torch.tensor(bias, dtype=torch.float64)
    return layer


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([
)",
                 layers, "        ])\n\n    def forward(self, x):\n        x = x.double()\n", calls,
                 "        return x\n\n\nmodel = Network()\n"});
}

}  // namespace crease

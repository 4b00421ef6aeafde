#include "io/network_json.h"

namespace crease {

Network networkFrom(const Field& field) {
  const Field source = field.blaming(ErrorCode::InvalidNetwork);
  if (const Field version = source["version"]; version && version.count(1) > kNetworkVersion) {
    version.reject({"is ", version.number(), ", so a newer Crease saved this network. Update Crease to open it."});
  }
  if (!source["layers"])
    source["layers"].reject({"is missing. A network is { layers: [{ weights, bias, activation }] }."});
  Network network;
  for (const Field& layer : source["layers"].items(limits::kLayers)) {
    const Field activation = layer["activation"];
    if (!activation) activation.reject({"is missing. Write \"none\" for a layer that has no activation."});
    network.layers.push_back({layer["weights"].matrix(), layer["bias"].numbers(), activationFrom(activation)});
  }
  validate(network);
  return network;
}

Record toRecord(const Network& network) {
  Record layers = Record::list();
  for (const Layer& layer : network.layers) {
    layers.add(
        Record().set("weights", layer.weights).set("bias", layer.bias).set("activation", nameOf(layer.activation)));
  }
  return Record().set("layers", std::move(layers));
}

Activation activationFrom(const Field& field) {
  if (!field) return Activation::Relu;
  std::vector<std::string> names(kActivations.size());
  std::ranges::transform(kActivations, names.begin(), nameOf);
  return kActivations[field.oneOf(names)];
}

std::vector<size_t> widthsFrom(const Field& field) {
  std::vector<size_t> widths;
  for (const Field& width : field.items(limits::kLayers + 1)) widths.push_back(width.count(1));
  if (widths.size() < 2) field.reject({"needs at least two numbers, for inputs and outputs, such as [1, 8, 1]."});
  return widths;
}

}  // namespace crease

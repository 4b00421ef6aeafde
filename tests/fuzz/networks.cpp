// JSON and safetensors, and then the geometry of whatever was read.
#include "approx/max_error.h"
#include "fuzzing.h"
#include "geometry/pieces.h"
#include "geometry/regions.h"
#include "io/network_file.h"
#include "io/pytorch_code.h"
#include "network/collapse.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace crease;
  Network network;
  if (!accepted([&] { network = readNetwork(textOf(data, size), Activation::Relu); })) return 0;
  validate(network);
  pyTorchCode(network);
  accepted([&] { collapse(network); });
  accepted([&] { require(regions(network, {{-1, 1}, {-1, 1}}).count() > 0); });
  accepted([&] { require(std::ranges::is_sorted(pieces(network).joints)); });
  accepted([&] {
    const ErrorBounds bounds = maxError(network, Target("x^2", {-1, 1}), 1000);
    require(bounds.lower <= bounds.upper);
  });
  return 0;
}

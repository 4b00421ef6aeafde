#include "io/network_file.h"

#include "io/state_dict.h"
#include "support.h"

namespace crease {
namespace {

Network open(std::string_view bytes) { return readNetwork(bytes, Activation::Relu); }

std::string safetensors(const std::string& header, const std::string& data) {
  return static_cast<char>(header.size()) + std::string(7, '\0') + header + data;
}

Tensor weight(const std::string& layer, size_t inputs, size_t outputs) {
  return {layer + ".weight", {outputs, inputs}, std::vector<double>(inputs * outputs, 1)};
}

}  // namespace

TEST(ReadNetwork, OpensWhatPyTorchSaved) {
  forEachCase("models/expected.json", [](const Field& c) {
    const std::string bytes = fixtureBytes("models/" + c["file"].text());
    if (c["refused"]) {
      EXPECT_TRUE(refuses(ErrorCode::UnsupportedNetwork, c["refused"].text().substr(std::string("it holds ").size()),
                          [&] { open(bytes); }));
    } else {
      expectNear(forward(open(bytes), c["inputs"].matrix()).values, c["outputs"].matrix().values, 1e-9);
    }
  });
}

TEST(ReadNetwork, RefusesAFileCutOffAnywhere) {
  const std::string bytes = fixtureBytes("models/float16.safetensors");
  for (size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_TRUE(refuses(ErrorCode::InvalidFile, "cut off", [&] { open(bytes.substr(0, length)); })) << length;
  }
}

TEST(ReadNetwork, RefusesOtherFilesByName) {
  const auto refusesFile = [](const std::string& bytes, std::string_view cause) {
    return refuses(ErrorCode::InvalidFile, cause, [&] { open(bytes); });
  };
  EXPECT_TRUE(refusesFile("PK\x03\x04 and so on", "pickle"));
  EXPECT_TRUE(refusesFile("\x80\x02 and so on", "pickle"));
  EXPECT_TRUE(refusesFile("PK\x03\x04 model/data.pkl", "torch.onnx.export"));
  EXPECT_TRUE(refusesFile("PK\x03\x04 config.json model.weights.h5", "Keras"));
  EXPECT_TRUE(refusesFile("\x89HDF\r\n and so on", "Keras"));
  EXPECT_TRUE(refusesFile("x,y\n1,2\n3,4\n", "neither"));
  EXPECT_TRUE(refusesFile(R"({"layers": [)", "not valid JSON"));
  EXPECT_TRUE(refusesFile(safetensors(R"({"weight":{"dtype":"F32","shape":[1,1],"data_offsets":[4,8]}})", "1234"),
                          "outside the file"));
  EXPECT_TRUE(refusesFile(safetensors(R"({"weight":{"dtype":"F32","shape":[9,9],"data_offsets":[0,4]}})", "1234"),
                          "do not match"));
}

TEST(ReadNetwork, WantsEachByteInExactlyOneTensor) {
  const auto file = [](std::string_view second, std::string_view offsets, size_t bytes) {
    return safetensors(concat({R"({"weight":{"dtype":"F32","shape":[1,1],"data_offsets":[0,4]},")", second,
                               R"(":{"dtype":"F32","shape":[1],"data_offsets":)", offsets, "}}  "}),
                       std::string(bytes, '\0'));
  };
  EXPECT_EQ(countParameters(open(file("bias", "[4,8]", 8))), 2);
  const std::vector<std::pair<std::string, std::string>> cases{
      {file("bias", "[0,4]", 4), "overlap"},     {file("bias", "[8,4]", 8), "reversed"},
      {file("bias", "[8,12]", 12), "no tensor"}, {file("bias", "[4,8]", 9), "no tensor"},
      {file("weight", "[4,8]", 8), "no tensor"}, {file("bias", "[4.5,8.5]", 9), "whole number"}};
  for (const auto& c : cases) EXPECT_TRUE(refuses(ErrorCode::InvalidFile, c.second, [&] { open(c.first); }));
}

TEST(ReadNetwork, DecodesSubnormalHalvesUnderAPaddedHeader) {
  const std::string file = safetensors(R"( {"weight":{"dtype":"F16","shape":[2,1],"data_offsets":[0,4]}})",
                                       std::string("\x01\x00\xFF\xFB", 4));
  EXPECT_EQ(open(file).layers[0].weights.values, (std::vector<double>{0x1p-24, -65504}));
}

TEST(ReadNetwork, AcceptsAByteOrderMarkAndRefusesANewerVersion) {
  const std::string layers = R"("layers":[{"weights":[[2]],"bias":[1],"activation":"none"}]})";
  EXPECT_EQ(valueAt(open("\xEF\xBB\xBF{\r\n" + layers), 3), 7);
  EXPECT_TRUE(refuses(ErrorCode::InvalidNetwork, "newer Crease", [&] { open(R"({"version":2,)" + layers); }));
}

TEST(StateDict, PutsTheActivationBetweenTheOrderedLayers) {
  const Network network =
      networkFromStateDict({weight("a_head", 4, 1), weight("fc2", 3, 4), weight("fc1", 1, 3)}, Activation::Tanh);
  EXPECT_EQ(network.widths(), (std::vector<size_t>{1, 3, 4, 1}));
  EXPECT_DOUBLE_EQ(valueAt(network, 0.1), 4 * std::tanh(3 * std::tanh(0.1)));
}

TEST(StateDict, PlacesABatchNormalisationOnlyIfTheFileShowsWhere) {
  // It subtracts `mean` and halves. The layers around it multiply by 1.
  const auto model = [](const std::vector<std::string>& names, double mean) {
    std::vector<Tensor> tensors{{names[0] + ".running_mean", {1}, {mean}},
                                {names[0] + ".running_var", {1}, {4 - 1e-5}}};
    for (size_t l = 1; l < names.size(); ++l) tensors.push_back(weight(names[l], 1, 1));
    return networkFromStateDict(tensors, Activation::Relu);
  };
  EXPECT_NEAR(valueAt(model({"1", "0", "3"}, 3), 1), 0, 1e-12);   // relu((1 − 3)/2)
  EXPECT_NEAR(valueAt(model({"2", "0", "3"}, 3), 1), -1, 1e-12);  // (relu(1) − 3)/2
  // No ReLU gives a negative mean, so the normalisation comes first: relu((−1 + 3)/2).
  EXPECT_NEAR(valueAt(model({"bn1", "fc1", "fc2"}, -3), -1), 1, 1e-12);
  EXPECT_TRUE(refuses(ErrorCode::UnsupportedNetwork, "before or after", [&] { model({"bn1", "fc1", "fc2"}, 3); }));
  EXPECT_TRUE(refuses(ErrorCode::UnsupportedNetwork, "which layer", [&] { model({"norm", "fc1", "fc2"}, -3); }));
}

}  // namespace crease

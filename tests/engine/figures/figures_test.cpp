
#include "api/api.h"
#include "expr/reader.h"
#include "figures/drawing.h"
#include "support.h"

namespace crease {
namespace {

/// A reply as the page would receive it.
Record reply(std::string_view name, std::string_view request) {
  const Message message = api::call(name, json(request).field()).toMessage();
  return json(message.json);
}

double readout(std::string_view name, std::string_view request, std::string_view key) {
  return reply(name, request).field()[key].number();
}

}  // namespace

TEST(FitFigure, ErrorOfTheParabolaEqualsItsBound) {
  EXPECT_EQ(readout("fitScene", R"({"target":"x^2","domain":[0,2]})", "curvature"), 2);
  for (const int units : {2, 4, 8, 256}) {
    const std::string state = concat({R"({"target":"x^2","domain":[0,2],"curvature":2,"units":)", units, "}"});
    EXPECT_NEAR(readout("fitFrame", state, "maxError") * units * units, 1, 1e-9);
    EXPECT_NEAR(readout("fitFrame", state, "bound") * units * units, 1, 1e-9);
    EXPECT_EQ(readout("fitFrame", state, "parameters"), 3 * units + 1);
  }
}

TEST(DepthFigure, ShallowErrorIsAsTheLessonSays) {
  const std::array errors{0.0, 0.0, 2.0 / 3, 1.0};
  for (size_t k = 1; k <= errors.size(); ++k)
    EXPECT_NEAR(readout("depth", concat({R"({"depth":)", k, "}"}), "shallowError"), errors[k - 1], 1e-9);
  EXPECT_EQ(readout("depth", R"({"depth":12})", "pieces"), 4096);
}

TEST(GridFigure, KeepsMidpointsOnlyWithoutRelu) {
  EXPECT_EQ(readout("gridFrame", R"({"activation":"none","p":[-1.3,0.7],"q":[1.1,-0.9]})", "midpointGap"), 0);
  EXPECT_GT(readout("gridFrame", R"({"activation":"relu","p":[-1.3,0.7],"q":[1.1,-0.9]})", "midpointGap"), 0.1);
}

TEST(BuildFigure, AnEditKeepsTheOtherCornersAndNamesItsOwn) {
  const auto edited = [](std::string_view edit) {
    const Record result = reply("buildEdit", concat({R"~({"target":"x^2","domain":[0,2],"formula":"relu(x)",)~",
                                                     R"("view":{"x":[0,2],"y":[0,4]},)", edit, "}"}));
    return concat({result.field()["formula"].text(), ", corner ", result.field()["chosen"].number()});
  };
  EXPECT_EQ(edited(R"("action":"add")"), "relu(x) + 0relu(x - 1), corner 1");
  EXPECT_EQ(edited(R"("action":"move","index":0,"to":[1,1.5])"), "1.5 + 0.5relu(x - 1), corner 0");
  EXPECT_EQ(edited(R"("action":"remove","index":0)"), "2, corner 0");
}

TEST(TrainingFigure, ShareIsTheResidualsProjectionOnEachTerm) {
  // The target is x + 2 and the network x/4, so three quarters of one term are missing, and all of the other.
  const Message message = api::call("unlearntShares", json(R"({"inputs":[[-1],[1]],"targets":[[1],[3]],
      "termValues":[[-1,1],[2,2]],"network":{"layers":[{"weights":[[0.25]],"bias":[0],"activation":"none"}]}})")
                                                          .field())
                              .toMessage();
  EXPECT_EQ(message.numbers, (std::vector{0.75, 1.0}));
}

TEST(Graph, ShowsASpikeBetweenItsFirstSamples) {
  const IntervalFormula spike(readExpression("exp(-1e10*(x-0.3137)^2)", {"x"}));
  EXPECT_GT(figures::graphOf(spike, {0, 1}).heights().high, 0.99);
}

TEST(Api, NamesTheFieldAtFault) {
  const auto network = [](std::string_view layers) {
    return concat({R"({"inputs":[[1]],"network":{"layers":[)", layers, "]}}"});
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"weights":[[1,2],[3]],"bias":[0,0],"activation":"relu"})", "network.layers[0].weights[1] has 1 number"},
      {R"({"weights":[[1,2]],"bias":[0],"activation":"relu"})", "layers[0].bias has 1 number"},
      {R"({"weights":[[1,"2"]],"bias":[0,0],"activation":"relu"})", "weights[0][1] must be a finite number"},
      {R"({"weights":[[1]],"bias":[0],"activation":"swish"})", "not “swish”"},
      {R"({"weights":[[1]],"bias":[0],"activation":"relu"},{"weights":[[1],[2]],"bias":[0],"activation":"none"})",
       "layers[1].weights has 2 rows"},
      {"", "layers is empty"}};
  for (const auto& c : cases)
    EXPECT_TRUE(refuses(ErrorCode::InvalidNetwork, c.second, [&] { reply("forward", network(c.first)); }));
  EXPECT_TRUE(refuses(ErrorCode::InvalidArgument, "domain is reversed",
                      [] { reply("fitFrame", R"({"target":"x","domain":[2,0],"units":2})"); }));
}

}  // namespace crease

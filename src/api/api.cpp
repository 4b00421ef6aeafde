#include "api/api.h"

#include "approx/constructions.h"
#include "approx/max_error.h"
#include "figures/figures.h"
#include "geometry/pieces.h"
#include "geometry/regions.h"
#include "grade/grade.h"
#include "grade/variant.h"
#include "io/network_json.h"
#include "io/pytorch_code.h"
#include "network/collapse.h"

namespace crease::api {
namespace {

Network networkIn(const Field& request) { return networkFrom(request["network"]); }

Record callCountParameters(const Field& request) { return countParameters(widthsFrom(request["widths"])); }

Record callForward(const Field& request) {
  const Network network = networkIn(request);
  return forward(network, request["inputs"].matrix());
}

Record callRandomNetwork(const Field& request) {
  const Field options = request["options"];
  options.allowOnly({"activation", "seed"});
  return toRecord(
      randomNetwork(widthsFrom(request["widths"]), activationFrom(options["activation"]), options["seed"].seed()));
}

Record callCollapse(const Field& request) {
  const AffineMap map = collapse(networkIn(request));
  return Record().set("weights", map.weights).set("bias", map.bias).set("rank", map.rank);
}

Record callInterpolate(const Field& request) {
  const std::vector<double> xs = request["xs"].numbers();
  return toRecord(interpolate(xs, request["ys"].numbers()));
}

Record callTent(const Field& request) { return toRecord(tent(request["k"].count(1))); }

Record callPieces(const Field& request) {
  const Network network = networkIn(request);
  const PiecewiseLinear f = pieces(network, request["domain"] ? request["domain"].domain() : Domain{});
  std::vector<double> slopes;
  std::vector<double> intercepts;
  for (const Line& line : f.lines) {
    slopes.push_back(line.slope);
    intercepts.push_back(line.intercept);
  }
  return Record()
      .set("count", f.lines.size())
      .set("joints", f.joints)
      .set("slopes", slopes)
      .set("intercepts", intercepts);
}

/// Flat, because a record for each of many thousand regions would cost more than finding them.
Record callRegions(const Field& request) {
  const Network network = networkIn(request);
  const std::vector<Field> sides = request["box"].items(limits::kVariables);
  if (sides.size() != 2) request["box"].reject({"must be two ranges, such as [[-1, 1], [-1, 1]]."});
  const Regions found = regions(network, {sides[0].domain(), sides[1].domain()});

  Matrix corners(found.corners.size(), 2);
  for (size_t k = 0; k < corners.rows; ++k) {
    corners(k, 0) = found.corners[k].x;
    corners(k, 1) = found.corners[k].y;
  }
  Matrix maps(3 * found.count(), found.outputs);  // for each region: two rows of weights, then the bias
  for (size_t k = 0; k < found.maps.size(); ++k) {
    const size_t row = 3 * (k / found.outputs);
    maps(row, k % found.outputs) = found.maps[k].x;
    maps(row + 1, k % found.outputs) = found.maps[k].y;
    maps(row + 2, k % found.outputs) = found.maps[k].constant;
  }
  return Record()
      .set("corners", corners)
      .set("ends", std::vector<double>(found.ends.begin(), found.ends.end()))
      .set("maps", maps);
}

Record callMaxError(const Field& request) {
  const Network network = networkIn(request);
  const Domain domain = request["domain"].domain();
  const std::string typed = request["target"].formula();
  const ErrorBounds bounds = maxError(network, request["target"].named([&] { return Target(typed, domain); }));
  return Record().set("lower", bounds.lower).set("upper", bounds.upper).set("at", bounds.at);
}

Record callGrade(const Field& request) {
  constexpr auto kVerdicts = std::to_array({"correct", "incorrect", "unreadable"});
  constexpr auto kMethods = std::to_array({"exact", "bounded", "sampled"});
  request["options"].allowOnly({"seed"});
  const uint64_t seed = request["options"]["seed"].seed();
  const Question question = prepareQuestion(request["question"], seed);
  const Result result = grade(question, request["answer"].formula(), seed);
  Record reply;
  reply.set("verdict", kVerdicts[static_cast<size_t>(result.verdict)])
      .set("method", kMethods[static_cast<size_t>(result.proof)])
      .set("readAs", result.readAs)
      .set("message", result.message);
  if (const auto& example = result.counterexample) {
    Record at;
    for (size_t i = 0; i < example->at.size(); ++i) at.set(example->variables[i], example->at[i]);
    reply.set("counterexample",
              Record().set("at", std::move(at)).set("got", example->got).set("expected", example->expected));
  }
  return reply;
}

Record callVariant(const Field& request) {
  Record variant = variantOf(request["question"].blaming(ErrorCode::InvalidQuestion), request["seed"].seed());
  questionFrom(variant.field("question", ErrorCode::InvalidQuestion));  // throws if it is faulty
  return variant;
}

Record callAudit(const Field& request) {
  audit(request["question"]);
  return true;
}

Record callPyTorch(const Field& request) { return pyTorchCode(networkIn(request)); }

struct Call {
  std::string_view name;
  Record (*run)(const Field&);
};

constexpr auto kCalls = std::to_array<Call>({
    {"countParameters", callCountParameters},
    {"forward", callForward},
    {"randomNetwork", callRandomNetwork},
    {"collapse", callCollapse},
    {"interpolate", callInterpolate},
    {"tent", callTent},
    {"pieces", callPieces},
    {"regions", callRegions},
    {"maxError", callMaxError},
    {"grade", callGrade},
    {"variant", callVariant},
    {"audit", callAudit},
    {"pyTorch", callPyTorch},
    {"fitScene", figures::fitScene},
    {"fitFrame", figures::fitFrame},
    {"depth", figures::depth},
    {"gridScene", figures::gridScene},
    {"gridFrame", figures::gridFrame},
    {"buildScene", figures::buildScene},
    {"buildFrame", figures::buildFrame},
    {"buildEdit", figures::buildEdit},
    {"reading", figures::reading},
    {"counterexample", figures::counterexample},
    {"trainingScene", figures::trainingScene},
    {"trainingFrame", figures::trainingFrame},
    {"unlearntShares", figures::unlearntShares},
    {"planeScene", figures::planeScene},
    {"planeFrame", figures::planeFrame},
    {"planeProbe", figures::planeProbe},
});

}  // namespace

Record call(std::string_view name, const Field& request) {
  const auto found = std::ranges::find(kCalls, name, &Call::name);
  if (found == kCalls.end()) fail(ErrorCode::InvalidArgument, {"The engine has no call named ", inQuotes(name), "."});
  return found->run(request);
}

TrainingPlan trainingPlanFrom(const Field& request) {
  request.allowOnly({"network", "inputs", "targets", "optimizer", "learningRate", "batchSize", "seed"});
  TrainingPlan plan{networkIn(request), request["inputs"].matrix(), request["targets"].matrix()};
  if (request["optimizer"]) plan.method = static_cast<Method>(request["optimizer"].oneOf({"sgd", "adam"}));
  if (request["learningRate"]) plan.learningRate = request["learningRate"].number();
  if (request["batchSize"]) plan.batchSize = request["batchSize"].count(1);
  plan.seed = request["seed"].seed();
  return plan;
}

}  // namespace crease::api

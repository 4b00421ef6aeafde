#include "train/gradient.h"

#include "support.h"
#include "train/trainer.h"

namespace crease {
namespace {

/// Random inputs, and targets that are probabilities, so that they suit both losses.
TrainingPlan classifierPlan(size_t classes, Activation activation, Loss loss, size_t examples) {
  TrainingPlan plan{seededNetwork({3, 5, 4, classes}, 7, activation), Matrix(examples, 3), Matrix(examples, classes)};
  plan.network.layers.back().activation = activation;
  plan.loss = loss;
  Random random(1);
  for (double& value : plan.inputs.values) value = random.between(-2, 2);
  for (size_t row = 0; row < examples; ++row) {
    const double share = random.between(0, 1);
    plan.targets(row, random.below(classes)) = share;
    if (classes > 1) plan.targets(row, random.below(classes)) += 1 - share;
  }
  return plan;
}

/// The loss as it is defined, with no care for overflow.
double definedLoss(const TrainingPlan& plan) {
  const Matrix outputs = forward(plan.network, plan.inputs);
  double sum = 0;
  for (size_t row = 0; row < outputs.rows; ++row) {
    double partition = outputs.columns == 1 ? 1 : 0;
    for (const double logit : outputs.row(row)) partition += std::exp(logit);
    for (size_t j = 0; j < outputs.columns; ++j) {
      const double target = plan.targets(row, j);
      const double probability = std::exp(outputs(row, j)) / partition;
      if (plan.loss == Loss::MeanSquaredError) {
        sum += std::pow(outputs(row, j) - target, 2) / static_cast<double>(outputs.columns);
      } else {
        sum -= target * std::log(probability) + (outputs.columns == 1 ? (1 - target) * std::log(1 - probability) : 0);
      }
    }
  }
  return sum / static_cast<double>(outputs.rows);
}

double centralDifference(const TrainingPlan& plan, double& parameter) {
  constexpr double kStep = 1e-6;
  const double kept = std::exchange(parameter, parameter + kStep);
  const double above = definedLoss(plan);
  parameter = kept - kStep;
  const double below = definedLoss(plan);
  parameter = kept;
  return (above - below) / (2 * kStep);
}

void forEachKindOfPlan(size_t examples, const std::function<void(TrainingPlan)>& check) {
  for (const Activation activation : kActivations) {
    for (const Loss loss : {Loss::MeanSquaredError, Loss::CrossEntropy}) {
      for (const size_t classes : {1U, 2U, 5U}) {
        SCOPED_TRACE(concat({nameOf(activation), ", loss ", static_cast<int>(loss), ", ", classes, " outputs"}));
        check(classifierPlan(classes, activation, loss, examples));
      }
    }
  }
}

Gradient gradientOf(const TrainingPlan& plan) { return gradient(plan.network, plan.inputs, plan.targets, plan.loss); }

void expectSameLayers(const Network& got, const Network& wanted, double tolerance) {
  for (size_t l = 0; l < wanted.layers.size(); ++l) {
    expectNear(got.layers[l].weights.values, wanted.layers[l].weights.values, tolerance);
    expectNear(got.layers[l].bias, wanted.layers[l].bias, tolerance);
  }
}

/// One example, whose logits are the biases.
TrainingPlan planWithLogits(const std::vector<double>& logits, const std::vector<double>& targets) {
  TrainingPlan plan{{{{Matrix(1, logits.size()), logits}}}, Matrix(1, 1), Matrix::withColumns(targets.size(), targets)};
  plan.loss = Loss::CrossEntropy;
  return plan;
}

}  // namespace

TEST(CrossEntropy, MatchesPyTorchWithMomentumAndWeightDecay) {
  forEachCase("classification.json", [](const Field& c) {
    const Field options = c["options"];
    const TrainingPlan plan{.network = networkFrom(c["network"]),
                            .inputs = c["inputs"].matrix(),
                            .targets = c["targets"].matrix(),
                            .optimizer = {.method = methodNamed(options["optimizer"].text()),
                                          .learningRate = options["learningRate"].number(),
                                          .momentum = options["momentum"] ? options["momentum"].number() : 0,
                                          .weightDecay = options["weightDecay"] ? options["weightDecay"].number() : 0},
                            .loss = Loss::CrossEntropy};
    const Gradient got = gradientOf(plan);
    EXPECT_NEAR(got.loss, c["loss"].number(), 1e-10);
    const std::vector<Field> layers = c["gradient"].items(9);
    ASSERT_EQ(layers.size(), plan.network.layers.size());
    for (size_t l = 0; l < layers.size(); ++l) {
      expectNear(got.derivatives.layers[l].weights.values, layers[l]["weights"].matrix().values, 1e-10);
      expectNear(got.derivatives.layers[l].bias, layers[l]["bias"].numbers(), 1e-10);
    }
    Trainer trainer(plan);
    trainer.step(c["steps"].count(1));
    // Relative for a large loss: at 182, rounding the weights to float32 moves it by 1.4e-4, in PyTorch too.
    const double after = c["lossAfter"].number();
    EXPECT_NEAR(trainer.loss(), after, std::max(1e-4, 1e-6 * after));
  });
}

TEST(CrossEntropy, IsStableForLogitsOfAThousand) {
  struct Case {
    std::vector<double> logits, targets;
    double loss;
    std::vector<double> derivatives;
  };
  const std::vector<Case> cases{{{1000}, {0}, 1000, {1}},
                                {{-1000}, {1}, 1000, {-1}},
                                {{1000}, {1}, 0, {0}},
                                {{0}, {0.25}, std::log(2), {0.25}},
                                {{1000, -1000, 0}, {0, 1, 0}, 2000, {1, -1, 0}},
                                {{1000, -1000, 0}, {1, 0, 0}, 0, {0, 0, 0}},
                                {{-1000, -1000}, {1, 0}, std::log(2), {-0.5, 0.5}}};
  for (const auto& [logits, targets, loss, derivatives] : cases) {
    const TrainingPlan plan = planWithLogits(logits, targets);
    EXPECT_NEAR(gradientOf(plan).loss, loss, 1e-12);
    expectNear(gradientOf(plan).derivatives.layers[0].bias, derivatives, 1e-12);
    Trainer trainer(plan);
    EXPECT_NEAR(trainer.loss(), loss, 1e-6);
    trainer.step(1);
    expectNear(trainer.lastGradient().layers[0].bias, derivatives, 1e-6);
  }
}

TEST(CrossEntropy, NeedsProbabilitiesAsTargets) {
  const std::vector<std::pair<std::vector<double>, std::string>> cases{{{2}, "holds 2"},
                                                                       {{-1}, "class 1"},
                                                                       {{1, 1, 0}, "adds up to 2"},
                                                                       {{0, 0}, "adds up to 0"},
                                                                       {{1.5, -0.5}, "holds"}};
  for (const auto& [targets, cause] : cases) {
    const TrainingPlan plan = planWithLogits(targets, targets);
    EXPECT_TRUE(refuses(ErrorCode::InvalidArgument, cause, [&] { gradientOf(plan); }));
    EXPECT_TRUE(refuses(ErrorCode::InvalidArgument, cause, [&] { Trainer{plan}; }));
  }
  EXPECT_NEAR(gradientOf(planWithLogits({0, 0, 0}, {0.33, 0.33, 0.33})).loss, 0.99 * std::log(3), 1e-12);
}

TEST(Gradient, MatchesCentralDifferencesOfTheDefinedLoss) {
  forEachKindOfPlan(6, [](TrainingPlan plan) {
    const Gradient got = gradientOf(plan);
    EXPECT_NEAR(got.loss, definedLoss(plan), 1e-12);
    Network wanted = plan.network;
    for (size_t l = 0; l < wanted.layers.size(); ++l) {
      Layer& layer = plan.network.layers[l];
      for (size_t i = 0; i < layer.weights.values.size(); ++i)
        wanted.layers[l].weights.values[i] = centralDifference(plan, layer.weights.values[i]);
      for (size_t j = 0; j < layer.outputs(); ++j) wanted.layers[l].bias[j] = centralDifference(plan, layer.bias[j]);
    }
    expectSameLayers(got.derivatives, wanted, 1e-8);
  });
}

TEST(Gradient, IsWhatTheTrainerUsesAcrossChunksAndARaggedTile) {
  forEachKindOfPlan(131, [](const TrainingPlan& plan) {
    Trainer trainer(plan);
    EXPECT_NEAR(trainer.loss(), definedLoss(plan), 1e-5);
    trainer.step(1);
    expectSameLayers(trainer.lastGradient(), gradientOf(plan).derivatives, 1e-5);
  });
}

TEST(Gradient, IsWhatTheTrainerUsesForLayersOfSeveralBlocks) {
  Random random(2);
  TrainingPlan plan{seededNetwork({201, 130, 3}, 1), Matrix(9, 201), Matrix(9, 3)};
  for (double& value : plan.inputs.values) value = random.between(-1, 1);
  Trainer trainer(plan);
  trainer.step(1);
  expectSameLayers(trainer.lastGradient(), gradientOf(plan).derivatives, 1e-5);
}

TEST(Gradient, RefusesAnOverflow) {
  TrainingPlan plan = planWithLogits({1e200}, {0});
  plan.loss = Loss::MeanSquaredError;
  EXPECT_TRUE(refuses(ErrorCode::LimitExceeded, "overflows", [&] { gradientOf(plan); }));
}

TEST(Trace, HoldsEveryFactorOfTheChainRule) {
  // At x = 2: z = (3, −2), a = (3, 0), y = 3·4 + 1 = 13, and the loss is (13 − 10)² = 9.
  const Network network{
      {{Matrix::withColumns(2, {1, -1}), {1, 0}, Activation::Relu}, {Matrix::withColumns(1, {4, 5}), {1}}}};
  const Trace trace = traceExample(network, std::array{2.0}, std::array{10.0}, Loss::MeanSquaredError);
  const auto numbersOf = [](const UnitTrace& unit) {
    return std::vector{unit.preActivation, unit.value, unit.slope, unit.valueGradient, unit.delta};
  };
  EXPECT_EQ(trace.loss, 9);
  EXPECT_EQ(numbersOf(trace.layers[1][0]), (std::vector<double>{13, 13, 1, 6, 6}));
  EXPECT_EQ(numbersOf(trace.layers[0][0]), (std::vector<double>{3, 3, 1, 24, 24}));
  EXPECT_EQ(numbersOf(trace.layers[0][1]), (std::vector<double>{-2, 0, 0, 30, 0}));
}

}  // namespace crease

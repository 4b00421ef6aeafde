// Training on numbers that are far from 1.
#include "support.h"
#include "train/trainer.h"

namespace crease {
namespace {

/// One weight of 0.5 and a bias of 0, to be fitted to y = 2x at x = ±scale.
TrainingPlan lineAt(double scale, Activation activation = Activation::None) {
  return {{{{Matrix::withColumns(1, {0.5}), {0}, activation}}},
          Matrix::withColumns(1, {-scale, scale}),
          Matrix::withColumns(1, {-2 * scale, 2 * scale})};
}

double onlyWeight(const Network& network) { return network.layers[0].weights(0, 0); }

}  // namespace

TEST(Magnitude, AdamFollowsItsDefinitionAtEveryScale) {
  for (int exponent = -6; exponent <= 14; ++exponent) {
    const double scale = std::pow(10, exponent);
    // Algorithm 1 of Kingma and Ba, in double.
    double weight = 0.5;
    double mean = 0;
    double square = 0;
    for (int t = 1; t <= 100; ++t) {
      const double gradient = 2 * (weight - 2) * scale * scale;
      mean = 0.9 * mean + 0.1 * gradient;
      square = 0.999 * square + 0.001 * gradient * gradient;
      weight -= 0.01 * mean / (1 - std::pow(0.9, t)) / (std::sqrt(square / (1 - std::pow(0.999, t))) + 1e-8);
    }
    Trainer trainer(lineAt(scale));
    trainer.step(100);
    EXPECT_NEAR(onlyWeight(trainer.network()), weight, 1e-5) << "at scale " << scale;
  }
}

TEST(Magnitude, AdamKeepsItsHistoryWhenOneGradientBecomesHuge) {
  // Adam treats each parameter alone, so the small one must move as if the other were not there.
  Optimizer steady({Method::Adam, 0.01}, 4);
  Optimizer disturbed({Method::Adam, 0.01}, 4);
  std::vector<float> expected(4);
  std::vector<float> got(4);
  for (int t = 1; t <= 20; ++t) {
    const float small = 1e-3F * std::sin(static_cast<float>(t));
    ASSERT_TRUE(steady.update(expected, std::vector<float>{small, 0, 0, 0}, expected));
    ASSERT_TRUE(disturbed.update(got, std::vector<float>{small, t > 10 ? 3e38F : 0, 0, 0}, got));
  }
  EXPECT_NEAR(got[0], expected[0], 1e-7);
  EXPECT_LT(got[1], -0.05);
}

TEST(Magnitude, DescentFitsLargeDataAtASmallRateAndOtherwiseSaysWhatToDo) {
  TrainingPlan plan = lineAt(1e12);
  plan.optimizer.method = Method::Sgd;
  EXPECT_TRUE(refuses(ErrorCode::Diverged, "rescale the data", [&] { Trainer(plan).step(10); }));

  plan.optimizer.learningRate = 0.25e-24;  // each step halves the distance to 2
  Trainer trainer(plan);
  trainer.step(2);
  EXPECT_NEAR(onlyWeight(trainer.network()), 2 - 1.5 / 4, 1e-6);

  plan.optimizer.learningRate = 1e-50;
  EXPECT_TRUE(refuses(ErrorCode::InvalidArgument, "too small for float32", [&] { Trainer{plan}; }));
}

TEST(Magnitude, SaturatedUnitsHaveTheGradientOfTheirLimit) {
  constexpr double kScale = 1e14;
  // Far out, GELU is ReLU: the example at +scale has an error of −1.5·scale, and the other has no slope.
  const std::vector<std::pair<Activation, double>> cases{
      {Activation::Sigmoid, 0}, {Activation::Tanh, 0}, {Activation::Gelu, -1.5 * kScale * kScale}};
  for (const auto& [activation, gradient] : cases) {
    Trainer trainer(lineAt(kScale, activation));
    trainer.step(1);
    EXPECT_NEAR(onlyWeight(trainer.lastGradient()), gradient, -1e-6 * gradient) << nameOf(activation);
  }
}

TEST(Magnitude, AnOverflowBeforeTheFirstStepIsNotBlamedOnTheLearningRate) {
  TrainingPlan plan = lineAt(1e12);
  plan.network.layers[0].weights(0, 0) = 1e12;
  EXPECT_TRUE(refuses(ErrorCode::Diverged, "before the first step", [&] { Trainer(plan).loss(); }));
}

}  // namespace crease

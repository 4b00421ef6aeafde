#include "train/trainer.h"

#include <set>

#include "support.h"

namespace crease {
namespace {

std::vector<double> flattened(const Network& network) {
  std::vector<double> values;
  for (const Layer& layer : network.layers) {
    values.insert(values.end(), layer.weights.values.begin(), layer.weights.values.end());
    values.insert(values.end(), layer.bias.begin(), layer.bias.end());
  }
  return values;
}

Matrix seededRows(size_t rows, size_t columns, uint64_t seed) {
  Random random(seed);
  Matrix matrix(rows, columns);
  for (double& value : matrix.values) value = random.between(-1, 1);
  return matrix;
}

TrainingPlan seededPlan(size_t examples, Activation activation = Activation::Tanh) {
  return {seededNetwork({3, 9, 6, 5}, 1, activation), seededRows(examples, 3, 2), seededRows(examples, 5, 3)};
}

double lossInDoubles(const TrainingPlan& plan) {
  const Matrix outputs = forward(plan.network, plan.inputs);
  double sum = 0;
  for (size_t i = 0; i < outputs.values.size(); ++i) sum += std::pow(outputs.values[i] - plan.targets.values[i], 2);
  return sum / static_cast<double>(outputs.values.size());
}

}  // namespace

TEST(Trainer, MatchesPyTorch) {
  forEachCase("training.json", [](const Field& c) {
    Trainer trainer({networkFrom(c["network"]),
                     c["inputs"].matrix(),
                     c["targets"].matrix(),
                     {methodNamed(c["optimizer"].text()), c["learningRate"].number()}});
    EXPECT_NEAR(trainer.loss(), c["loss"].number(), 1e-5);
    trainer.step(1);
    const std::vector<Field> layers = c["gradient"]["layers"].items(9);
    ASSERT_EQ(layers.size(), trainer.network().layers.size());
    for (size_t l = 0; l < layers.size(); ++l) {
      expectNear(trainer.lastGradient().layers[l].weights.values, layers[l]["weights"].matrix().values, 1e-5);
      expectNear(trainer.lastGradient().layers[l].bias, layers[l]["bias"].numbers(), 1e-5);
    }
    trainer.step(c["steps"].count(1) - 1);
    expectNear(flattened(trainer.network()), flattened(networkFrom(c["after"])), 1e-4);
  });
}

TEST(Trainer, GradientMatchesFiniteDifferencesForEveryActivationAndRaggedTile) {
  for (const Activation activation : kActivations) {
    TrainingPlan plan = seededPlan(131, activation);
    plan.network.layers.back().activation = activation;
    Trainer trainer(plan);
    trainer.step(1);
    const Network gradient = trainer.lastGradient();
    for (size_t l = 0; l < 3; ++l) {
      std::vector<double>& weights = plan.network.layers[l].weights.values;
      for (size_t i = 0; i < weights.size(); i += 4) {
        weights[i] += 1e-7;
        const double above = lossInDoubles(plan);
        weights[i] -= 1e-7;
        EXPECT_NEAR(gradient.layers[l].weights.values[i], (above - lossInDoubles(plan)) / 1e-7, 1e-5)
            << nameOf(activation);
      }
    }
  }
}

TEST(Trainer, ARunDependsOnItsSeedButNotOnStepsPerCall) {
  const auto run = [](uint64_t seed, size_t slice) {
    TrainingPlan plan = seededPlan(50);
    plan.batchSize = 16;
    plan.seed = seed;
    Trainer trainer(plan);
    for (size_t done = 0; done < 60; done += slice) {
      trainer.step(slice);
      if (slice == 3) trainer.loss();  // reading it must not disturb the run
    }
    EXPECT_EQ(trainer.steps(), 60U);
    return flattened(trainer.network());
  };
  EXPECT_EQ(run(1, 60), run(1, 3));
  EXPECT_NE(run(1, 60), run(2, 60));
}

TEST(Trainer, MiniBatchesVisitEveryExampleOnceAPass) {
  // Example k alone has input k, so weight k has a gradient exactly when that example is in the batch.
  constexpr size_t kExamples = 11;
  TrainingPlan plan{{{{Matrix(kExamples, 2), {0, 0}}}}, Matrix(kExamples, kExamples), Matrix(kExamples, 2)};
  for (size_t k = 0; k < kExamples; ++k) plan.inputs(k, k) = plan.targets(k, 0) = 1;
  plan.batchSize = 4;
  Trainer trainer(plan);
  std::vector<std::vector<size_t>> passes(2);
  for (std::vector<size_t>& visited : passes) {
    for (const size_t seenSoFar : {4U, 8U, 11U}) {
      trainer.step(1);
      const Matrix gradient = trainer.lastGradient().layers[0].weights;
      for (size_t k = 0; k < kExamples; ++k) {
        if (gradient(k, 0) != 0) visited.push_back(k);
      }
      EXPECT_EQ(visited.size(), seenSoFar);
    }
    EXPECT_EQ(std::set(visited.begin(), visited.end()).size(), kExamples);
  }
  EXPECT_NE(passes[0], passes[1]);
}

TEST(Trainer, ADivergingRunStopsWithFiniteWeights) {
  TrainingPlan plan = seededPlan(20, Activation::Relu);
  plan.optimizer.method = Method::Sgd;
  plan.optimizer.learningRate = 1e4;
  Trainer trainer(plan);
  EXPECT_TRUE(refuses(ErrorCode::Diverged, "Lower the learning rate", [&] { trainer.step(100); }));
  plan.network = trainer.network();
  EXPECT_TRUE(std::isfinite(lossInDoubles(plan)));
  EXPECT_TRUE(refuses(ErrorCode::Diverged, "diverged", [&] { trainer.step(1); }));
  EXPECT_TRUE(refuses(ErrorCode::Diverged, "diverged", [&] { trainer.loss(); }));
  EXPECT_EQ(flattened(trainer.network()), flattened(plan.network));
}

TEST(ForwardFloat32, AgreesWithDoubles) {
  for (const Activation activation : kActivations) {
    const TrainingPlan plan = seededPlan(261, activation);
    const std::vector<float> outputs =
        forwardFloat32(plan.network, std::vector<float>(plan.inputs.values.begin(), plan.inputs.values.end()));
    expectNear(std::vector<double>(outputs.begin(), outputs.end()), forward(plan.network, plan.inputs).values, 1e-5);
  }
}

}  // namespace crease

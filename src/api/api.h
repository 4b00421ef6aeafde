#pragma once

#include <string_view>

#include "io/record.h"
#include "train/trainer.h"

// The engine as the page sees it: a name and a JSON request in, a JSON reply out. It builds natively, so the checks
// on every argument are tested and fuzzed without a browser.
namespace crease::api {

Record call(std::string_view name, const Field& request);

TrainingPlan trainingPlanFrom(const Field& request);

}  // namespace crease::api

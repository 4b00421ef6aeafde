#pragma once

#include "geometry/exact_piecewise.h"
#include "grade/question.h"
#include "grade/result.h"

namespace crease {

/// The function of a typed ReLU network. Throws if the formula is not one.
ExactPiecewise networkFunction(const Expr& formula);

/// The hinges as typed: each relu, abs, min or max of something that varies.
size_t countUnits(const Expr& formula);

/// Whether a typed network meets the terms of a design task.
Comparison judgeDesign(const Task& task, const ExactDomain& domain, const Expr& formula);

}  // namespace crease

#pragma once

#include "grade/question.h"
#include "grade/result.h"

namespace crease {

/// Compares answers to an integer, number or list question.
Comparison compareNumbers(const Question& question, const Answer& answer, const Answer& key);

}  // namespace crease

/** Those limits of `src/core/limits.h` that the front end also needs. A test holds the two files together. */
export const LIMITS = {
  values: 8_000_000,
  layers: 200,
  auditedSeeds: 200,
  folds: 12,
  figurePoints: 10_000,
  classes: 6,
  descentSteps: 500,
};

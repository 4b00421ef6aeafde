#pragma once

#include "io/record.h"

// Each function takes the state of a figure, and returns all that the figure draws and reads out.
// web/engine/figures.ts gives their shapes.
namespace crease::figures {

/// The interpolating network against a target.
Record fit(const Field& state);

/// The folded tent beside one hidden layer with as many units.
Record depth(const Field& state);

/// A grid and a segment, through three layers.
Record grid(const Field& state);

/// A network made by hand, after an optional edit to its hinges.
Record build(const Field& state);

/// An answer as it is being typed, in MathML.
Record reading(const Field& state);

/// A wrong function of one variable beside the right one.
Record counterexample(const Field& state);

/// What stays fixed during a run in one dimension: the data, the target and the hand-built network.
Record trainingScene(const Field& state);

/// The networks of a run in one dimension, as they are now.
Record trainingFrame(const Field& state);

/// The data for a run in the plane, and the shallow shape to compare with.
Record planeScene(const Field& state);

/// The regions and creases of a network in the plane.
Record planeFrame(const Field& state);

/// The region under a point, and its affine map.
Record planeProbe(const Field& state);

}  // namespace crease::figures

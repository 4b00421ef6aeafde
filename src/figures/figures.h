#pragma once

#include "io/record.h"

// Each function takes the state of a figure, and returns all that the figure draws and reads out.
// A scene is the part that holds still during a drag or a run, and a frame the part that moves.
// web/engine/figures.ts gives their shapes.
namespace crease::figures {

/// A target to interpolate, and its largest |f″| if it has one.
Record fitScene(const Field& state);

/// The interpolating network against it.
Record fitFrame(const Field& state);

/// The folded tent beside one hidden layer with as many units.
Record depth(const Field& state);

/// A grid, through three layers.
Record gridScene(const Field& state);

/// A segment, through the same layers.
Record gridFrame(const Field& state);

/// The target of a network that is made by hand, and the board to make it on.
Record buildScene(const Field& state);

/// The network made so far.
Record buildFrame(const Field& state);

/// Its formula after a hinge is added, moved or removed.
Record buildEdit(const Field& state);

/// An answer as it is being typed, in MathML.
Record reading(const Field& state);

/// A wrong function of one variable beside the right one.
Record counterexample(const Field& state);

/// What stays fixed during a run in one dimension: the data, the target and the hand-built network.
Record trainingScene(const Field& state);

/// The networks of a run in one dimension, as they are now.
Record trainingFrame(const Field& state);

/// For each term of the target, the share that a network still lacks: the residual's projection on that term.
Record unlearntShares(const Field& state);

/// The data for a run in the plane, and the shallow shape to compare with.
Record planeScene(const Field& state);

/// The regions and creases of a network in the plane.
Record planeFrame(const Field& state);

/// The region under a point, and its affine map.
Record planeProbe(const Field& state);

}  // namespace crease::figures

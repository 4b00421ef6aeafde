import { LIMITS } from "../engine/limits.ts";
import { figure } from "./descriptor.ts";

export const depth = figure({
  tag: "crease-depth",
  summary: "The folded tent map, deep against shallow.",
  defaults: { depth: 3 },
  attributes: { depth: `Folds, from 1 to ${LIMITS.folds}.` },
  readouts: ["pieces", "shallowError", "leastShallowError"],
  scene: (core, settings) => core.sceneOfDepth(settings),
  controls: () => ({ above: [[{ kind: "slider", label: "Folds k", setting: "depth", range: [1, LIMITS.folds] }]] }),
});

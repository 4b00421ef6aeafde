import type { Point, Scene, TrainRun } from "#glue";
import { readPoints } from "../text/points.ts";
import { type Control, trainingFigure } from "./descriptor.ts";
import { memoizeLast } from "./memoize.ts";
import {
  ACTIVATION_HELP,
  activationMenu,
  NETWORK_ATTRIBUTES,
  NETWORK_DEFAULTS,
  newSeedButton,
  widthsField,
} from "./network-controls.ts";

const defaults = {
  ...NETWORK_DEFAULTS,
  reached: 0,
  target: "sin(pi x)",
  domain: [-1, 1],
  view: [] as number[],
  folds: 0,
  terms: false,
  widths: [1, 12, 1],
  activation: "relu",
  optimizer: "adam",
  learningRate: 0.01,
  steps: 2000,
  runs: 1,
  points: [] as number[],
  /** Whether the learner has gone back to a target. Their points are kept. */
  pointsAside: false,
  drawing: false,
  sketch: [] as number[],
};
type Settings = typeof defaults;

/** A drag adds a point each time it has crossed this share of the view. */
const SKETCH_SPACING = 1 / 60;

const usePoints = (points: number[]) => ({ points, pointsAside: false, drawing: false });
const asLines = memoizeLast((points: number[]) => points.map((value, i) => `${value}${i % 2 ? "\n" : ", "}`).join(""));

function sketchedTo({ x, y }: Point, isStart: boolean, sketch: number[], scene: Scene): Partial<Settings> {
  const { from = 0, to = 0 } = scene.panels[0]?.x ?? {};
  const movedOn = Math.abs(x - (sketch.at(-2) ?? x)) > SKETCH_SPACING * (to - from);
  return isStart || movedOn ? { sketch: [...sketch, ...[x, y].map((value) => Number(value.toPrecision(6)))] } : {};
}

function dataControls({ target, folds, points, pointsAside, drawing }: Settings): Control<Settings>[][] {
  const usesPoints = points.length > 0 && !pointsAside;
  return [
    [
      {
        kind: "formula",
        label: "Target f(x)",
        setting: "target",
        value: folds || usesPoints ? "" : target,
        set: (target) => ({ target, folds: 0, pointsAside: true }),
      },
      { kind: "button", label: "Draw points", set: () => ({ drawing: true, sketch: [] }), disabled: drawing },
      {
        kind: "button",
        label: "Back to your points",
        set: () => usePoints(points),
        disabled: !(points.length && pointsAside),
      },
    ],
    [
      {
        kind: "paste",
        label: "Or paste points, one x and y a line",
        value: usesPoints ? asLines(points) : "",
        set: (text) => (text.trim() ? usePoints(readPoints(text)) : { pointsAside: true }),
      },
    ],
  ];
}

export const train = trainingFigure({
  tag: "crease-train",
  summary: "Gradient descent beside the construction.",
  defaults,
  attributes: {
    target: "A formula in x.",
    domain: "From and to.",
    view: "From and to, if more than the domain is to be shown.",
    folds: "Learn the tent map with this many folds, in place of the target.",
    terms: "Plot the error of each term of the target.",
    widths: "Inputs, hidden layers and outputs.",
    activation: ACTIVATION_HELP,
    optimizer: "adam or sgd.",
    learningRate: "The size of a step.",
    runs: "How many seeds train side by side.",
    steps: "The length of a run.",
    ...NETWORK_ATTRIBUTES,
  },
  authorOnly: ["src"],
  transient: ["drawing", "sketch"],
  readouts: ["loss", "step", "found"],
  start: (core, settings) => core.startTrain(settings),
  scene: (core, settings, run: TrainRun) => core.sceneOfTrain(run, settings),
  readTable: (text) => usePoints(readPoints(text)),
  controls(settings, scene) {
    const { drawing, sketch, network, runs } = settings;
    const whileDrawing: Control<Settings>[] = [
      { kind: "button", label: "Use these points", set: () => usePoints(sketch), disabled: sketch.length < 4 },
      { kind: "button", label: "Cancel", set: () => ({ drawing: false }) },
    ];
    return {
      above: [drawing ? whileDrawing : [{ kind: "run" }, newSeedButton(settings, network ? 1 : runs)]],
      more: {
        heading: "Change the network or the data",
        rows: [
          [
            widthsField(settings),
            activationMenu(settings),
            { kind: "menu", label: "Optimiser", setting: "optimizer", choices: { adam: "Adam", sgd: "SGD" } },
            { kind: "short", label: "Learning rate", setting: "learningRate" },
          ],
          ...dataControls(settings),
          [{ kind: "files" }],
          [
            {
              kind: "text",
              label: "A file may be points as CSV, or a saved network. You can also drop it on the figure.",
            },
          ],
        ],
      },
      ...(drawing && { draw: (at, isStart) => sketchedTo(at, isStart, sketch, scene) }),
    };
  },
});

import type { ClassifyRun, Point } from "#glue";
import { LIMITS } from "../engine/limits.ts";
import { labelledPoints, likelyColumns, readLabelledTable } from "../text/labelled-table.ts";
import { type Control, type Controls, trainingFigure } from "./descriptor.ts";
import { memoizeLast } from "./memoize.ts";
import {
  ACTIVATION_HELP,
  activationMenu,
  NETWORK_ATTRIBUTES,
  NETWORK_DEFAULTS,
  newSeedButton,
  RANDOM_START,
  widthsOf,
} from "./network-controls.ts";
import { numbersIn } from "./settings.ts";

const defaults = {
  ...NETWORK_DEFAULTS,
  reached: 0,
  data: "moons",
  examples: 200,
  noise: 0.2,
  widths: [2, 8, 8, 2],
  activation: "relu",
  learningRate: 0.02,
  batchSize: 32,
  weightDecay: 0,
  steps: 1000,
  creases: false,
  probe: [] as number[],
  /** The learner's own data, which is kept while other data is shown: drawn points, and the text of a table. */
  points: [] as number[],
  table: "",
  /** Across, up, and the label. */
  columns: [0, 1, 2],
  drawing: false,
  sketch: [] as number[],
  pen: 0,
};
type Settings = typeof defaults;

const PATTERNS = { blobs: "Blobs", xor: "XOR", circles: "Circles", moons: "Moons", spirals: "Spirals" };
const NO_TABLE = { columnNames: [], classNames: [], rowsLeftOut: 0 };
/** A drag adds a point each time it has moved this far. */
const SKETCH_SPACING = 0.15;

const tableIn = memoizeLast(readLabelledTable);
const moveProbe = ({ x, y }: Point) => ({ probe: [x, y] });
const numbered = (labels: string[]) => Object.fromEntries(labels.entries());

const useTable = (table: string): Partial<Settings> => ({
  data: "table",
  table,
  columns: likelyColumns(tableIn(table)),
  probe: [],
  drawing: false,
});

function drawingControls({ sketch, pen }: Settings): Controls<Settings> {
  const use = () => ({ data: "drawn", points: sketch, drawing: false, probe: [] });
  const choices = numbered(Array.from({ length: LIMITS.classes }, (_, label) => `Class ${label}`));
  const isMixed = sketch.some((label, k) => k % 3 === 2 && label !== sketch[2]);
  return {
    above: [
      [{ kind: "radio", label: "Draw", setting: "pen", choices }],
      [
        { kind: "button", label: "Use these points", set: use, disabled: !isMixed },
        { kind: "button", label: "Remove the last", set: () => ({ sketch: sketch.slice(0, -3) }) },
        { kind: "button", label: "Clear", set: () => ({ sketch: [] }) },
        { kind: "button", label: "Cancel", set: () => ({ drawing: false }) },
      ],
      [{ kind: "text", label: "Draw points of at least two classes." }],
    ],
    draw({ x, y }, isStart) {
      const [lastX = x, lastY = y] = sketch.slice(-3);
      const movedOn = isStart || Math.hypot(x - lastX, y - lastY) > SKETCH_SPACING;
      const point = [x, y].map((value) => Number(Math.max(-2, Math.min(2, value)).toFixed(3)));
      return movedOn ? { sketch: [...sketch, ...point, pen] } : {};
    },
  };
}

function dataControls(settings: Settings): Control<Settings>[] {
  const { data, table, columns } = settings;
  if (data === "drawn") return [];
  if (data === "table") {
    return ["Across", "Up", "Label"].map((label, k) => ({
      kind: "menu",
      label,
      choices: numbered(tableIn(table).names),
      value: String(columns[k]),
      set: (text) => ({ columns: columns.with(k, Number(text)), probe: [] }),
    }));
  }
  const widths = widthsOf(settings);
  return [
    {
      kind: "slider",
      label: "Classes",
      range: [2, LIMITS.classes],
      value: String(Math.max(widths.at(-1) ?? 2, 2)),
      set: (text) => ({ ...RANDOM_START, widths: widths.with(-1, Number(text)) }),
    },
    { kind: "slider", label: "Noise", setting: "noise", range: [0, 1, 0.05] },
  ];
}

function hiddenWidthsField(settings: Settings): Control<Settings> {
  const widths = widthsOf(settings);
  return {
    kind: "short",
    label: "Hidden widths",
    setting: "widths",
    value: String(widths.slice(1, -1)) || "0",
    set: (text) => ({
      ...RANDOM_START,
      widths: [2, ...(text.trim() === "0" ? [] : numbersIn(text)), ...widths.slice(-1)],
    }),
  };
}

export const classify = trainingFigure({
  tag: "crease-classify",
  summary: "A classifier as it trains, with its exact decision boundary.",
  defaults,
  attributes: {
    data: "blobs, xor, circles, moons or spirals.",
    examples: "How many points there are. A quarter are test points.",
    noise: "From 0 to 1.",
    widths: "2 inputs, any hidden layers, and the number of classes.",
    activation: ACTIVATION_HELP,
    learningRate: "The size of a step.",
    batchSize: "How many points each step uses.",
    weightDecay: "How strongly the weights are pulled towards 0.",
    steps: "The length of a run.",
    creases: "Show the creases under the boundary.",
    ...NETWORK_ATTRIBUTES,
  },
  authorOnly: ["src"],
  transient: ["drawing", "sketch", "pen"],
  passive: ["probe", "creases"],
  readouts: ["step", "loss", "testLoss", "accuracy", "testAccuracy", "distance"],
  start(core, settings) {
    const { data, table, columns } = settings;
    if (data === "table" && !table) throw new Error("No table is open. Only a learner can open one, in the figure.");
    return core.startClassify({
      ...settings,
      ...(data === "table" ? labelledPoints(tableIn(table), columns) : NO_TABLE),
    });
  },
  scene: (core, settings, run: ClassifyRun) => core.sceneOfClassify(run, settings),
  readTable: useTable,
  controls(settings) {
    if (settings.drawing) return drawingControls(settings);
    const { points, table } = settings;
    const choices = {
      ...PATTERNS,
      ...(points.length && { drawn: "Your points" }),
      ...(table && { table: "Your table" }),
    };
    return {
      above: [
        [
          { kind: "run" },
          newSeedButton(settings),
          { kind: "menu", label: "Data", setting: "data", choices, set: (data) => ({ data, probe: [] }) },
          { kind: "checkbox", label: "Creases", setting: "creases" },
        ],
        dataControls(settings),
      ],
      more: {
        heading: "Change the network, or use your own data",
        rows: [
          [
            hiddenWidthsField(settings),
            activationMenu(settings),
            { kind: "short", label: "Learning rate", setting: "learningRate" },
            { kind: "short", label: "Batch size", setting: "batchSize" },
            { kind: "short", label: "Weight decay", setting: "weightDecay" },
          ],
          [
            { kind: "button", label: "Draw points", set: () => ({ drawing: true, sketch: points }) },
            { kind: "paste", label: "Or paste a table", value: "", set: (text) => (text.trim() ? useTable(text) : {}) },
          ],
          [{ kind: "files" }],
          [
            {
              kind: "text",
              label:
                "A file may be a table as CSV, or a saved classifier with two inputs. You can also drop it on the figure.",
            },
          ],
        ],
      },
      move: moveProbe,
      click: (at, panel) => (panel === 0 ? moveProbe(at) : {}),
    };
  },
});

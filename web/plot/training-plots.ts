import type { TemplateResult } from "lit";
import type { RunFigure, TrainingScene, View } from "../engine/figures.ts";
import { show } from "../text/numbers.ts";
import { line, markers, type Scales } from "./marks.ts";
import { plot } from "./plot.ts";

interface Progress {
  step: number;
  length: number;
  losses: number[];
  histories: number[][];
}

interface Size {
  width: number;
  height: number;
}

/** Below this, a loss is float32 rounding. */
const LEAST_LOSS = 1e-9;

/** A network over what it is meant to learn. The band is where the examples are. */
export function fitMarks(scene: TrainingScene, run: RunFigure, role: string, scales: Scales, small = false): unknown {
  const [from, to] = scene.domain;
  const [bottom, top] = scene.view.y;
  return [
    line("target band", [from, bottom, to, bottom, to, top, from, top], scales),
    line(small ? "target dense" : "target", scene.target, scales),
    markers("target", "dot", scene.points, scales, scene.points.length > 400 ? 1.2 : 3),
    line(role, run.graph, scales),
    small ? [] : markers("knot", "diamond", run.joints, scales, run.joints.length > 60 ? 2.2 : 4),
  ];
}

/** Whole powers of ten around all the losses, so that the axis seldom moves. */
function lossView(run: Progress, builtLoss: number): View {
  let low = builtLoss > LEAST_LOSS ? builtLoss : Number.POSITIVE_INFINITY;
  let high = Math.max(builtLoss, LEAST_LOSS);
  for (const history of run.histories) {
    for (let i = 1; i < history.length; i += 2) {
      low = Math.min(low, history[i] as number);
      high = Math.max(high, history[i] as number);
    }
  }
  const top = Math.floor(Math.log10(high)) + 1;
  const bottom = Math.min(Math.floor(Math.log10(Math.max(low, LEAST_LOSS))), top - 3);
  return { x: [0, run.length], y: [10 ** bottom, 10 ** top] };
}

export function lossPlot(size: Size, run: Progress, builtLoss: number): TemplateResult {
  const view = lossView(run, builtLoss);
  const onAxis = (points: number[]) => points.map((value, i) => (i % 2 ? Math.max(value, view.y[0]) : value));
  const latest = run.losses.flatMap((loss) => [run.step, loss]);
  return plot({
    ...size,
    view,
    logY: true,
    title: "Loss",
    labels: ["step", "mean squared error (log scale)"],
    description: `At step ${show(run.step)} the least loss is ${show(Math.min(...run.losses), 3)}. The hand-built network's is ${show(builtLoss, 3)}.`,
    marks: (scales) => [
      line("shallow", builtLoss > LEAST_LOSS ? [0, builtLoss, run.length, builtLoss] : [], scales),
      line(
        run.histories.length > 1 ? "mesh" : "network",
        run.histories.flatMap((history) => [...onAxis(history), NaN, NaN]),
        scales,
      ),
      markers("network", "dot", onAxis(latest), scales, 3),
    ],
  });
}

/** `shares` holds, for each term of the target: step, share not yet learnt, step, share, … */
export function termsPlot(size: Size, run: Progress, terms: string[], shares: number[][]): TemplateResult {
  return plot({
    ...size,
    view: { x: [0, run.length], y: [-0.05, 1.15] },
    title: "Error of each term",
    labels: ["step", "share still missing"],
    description: terms.map((term, k) => `${show(shares[k]?.at(-1) ?? 1, 2)} of ${term} is still missing.`).join(" "),
    marks: (scales) =>
      shares.map((history, k) => [
        line(`series-${k}`, history, scales),
        markers(`series-${k}`, "dot", history.slice(-2), scales, 3),
      ]),
  });
}

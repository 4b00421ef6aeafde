// The calls that only Crease's own elements and command use. src/figures/ works them out.
import { callOn, engineOn } from "./engine.ts";
import { loadBindings } from "./load.ts";
import type { Formula, Question } from "./question.ts";
import type { Engine, Network } from "./types.ts";

export type Pair = [number, number];
export interface View {
  x: Pair;
  y: Pair;
}
/** x₀, y₀, x₁, y₁, …, where a pair of NaNs lifts the pen. */
export type Strokes = number[];
/** The inside of a `<math>` element for each term of a sum. */
export type Terms = string[];
type Drawn<Names extends string> = Record<Names, Strokes>;

export interface FitScene extends Drawn<"target"> {
  view: View;
  curvature?: number;
}

export interface FitFrame extends Drawn<"network" | "hinges" | "knots" | "errorBar"> {
  maxError: number;
  /** Present if the error is only known to lie between `maxError` and this. */
  atMost?: number;
  at: number;
  bound?: number;
  parameters: number;
  formula: Terms;
}

export type DepthFigure = Drawn<"deep" | "shallow" | "knots" | "errorBar" | "deepGrowth" | "shallowGrowth"> &
  Record<"units" | "pieces" | "shallowMost" | "shallowError", number>;

export interface GridScene {
  panels: (Drawn<"mesh"> & { view: View })[];
  map?: { weights: number[][]; bias: number[] };
}

export type GridSegment = Drawn<"path"> & Record<"p" | "q" | "middle" | "chordMiddle", Pair>;

export interface GridFrame {
  segments: GridSegment[];
  midpointGap: number;
}

export type HingeEdit =
  | { action: "add" }
  | { action: "move"; index: number; to: Pair; magnetic: boolean }
  | { action: "remove"; index: number };

export interface BuildScene extends Drawn<"target" | "dots"> {
  view: View;
  step: Pair;
}

export interface BuildFrame extends Drawn<"network" | "corners" | "errorBar"> {
  /** How many of the corners are hinges. The one after them, if any, is the right end. */
  hinges: number;
  units: number;
  pieces: number;
  maxError: number;
}

export interface CounterexampleFigure extends Drawn<"yours" | "right" | "errorBar"> {
  view: View;
}

export interface RunFigure extends Drawn<"graph" | "joints"> {
  pieces?: number;
}

interface Examples {
  view: View;
  inputs: number[][];
  targets: number[][];
}

export interface TrainingScene extends Examples, Drawn<"target" | "points"> {
  domain: Pair;
  batchSize: number;
  terms: string[];
  /** For each term, its value at each input. */
  termValues: number[][];
  built: RunFigure & { units: number; loss: number };
}

export interface TrainingFrame {
  runs: RunFigure[];
  found: number;
}

export interface PlaneScene extends Examples {
  shallowWidths: number[];
}

export interface PlaneFrame {
  count: number;
  widths: number[];
  parameters: number;
  creases: Strokes[];
  shades: Strokes[];
}

export interface PlaneProbe {
  point: Pair;
  polygon: Strokes;
  map: [x: number, y: number, constant: number];
}

type Attempt = { question: Question; seed: number; typed: string };
type Board = { target: string; domain: Formula[] };
export type Design = Board & { view: View; formula: string };
type Maybe<T> = T | undefined;

interface Calls {
  audit(state: { question: unknown }): true;
  pyTorch(state: { network: Network }): string;
  fitScene(state: { target: string; domain: number[] }): FitScene;
  fitFrame(state: { target: string; domain: number[]; units: number; curvature: Maybe<number> }): FitFrame;
  depth(state: { depth: number }): DepthFigure;
  gridScene(state: { activation: string }): GridScene;
  gridFrame(state: { activation: string; p: number[]; q: number[] }): GridFrame;
  buildScene(state: Board): BuildScene;
  buildFrame(state: Design): BuildFrame;
  buildEdit(state: Design & HingeEdit): { formula: string; chosen: number };
  reading(state: Attempt): Terms;
  counterexample(state: Attempt & { at: string }): CounterexampleFigure;
  trainingScene(state: {
    network: Network;
    target: string;
    domain: number[];
    terms: boolean;
    view: Maybe<number[]>;
    points: Maybe<Pair[]>;
    folds: Maybe<number>;
  }): TrainingScene;
  trainingFrame(state: { networks: Network[]; view: Pair; domain: Pair; folds: Maybe<number> }): TrainingFrame;
  unlearntShares(state: { network: Network } & Pick<TrainingScene, "inputs" | "targets" | "termValues">): number[];
  planeScene(state: { network: Network; target: string }): PlaneScene;
  planeFrame(state: { network: Network }): PlaneFrame;
  planeProbe(state: { network: Network; point: number[] }): PlaneProbe;
}

export interface FullEngine extends Engine {
  call<Name extends keyof Calls>(name: Name, state: Parameters<Calls[Name]>[0]): ReturnType<Calls[Name]>;
}

export async function loadFullEngine(): Promise<FullEngine> {
  const bindings = await loadBindings();
  return { ...engineOn(bindings), call: (name, state) => callOn(bindings, name, state) };
}

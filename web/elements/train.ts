import { html, nothing } from "lit";
import type { Pair, RunFigure, TrainingFrame, TrainingScene } from "../engine/figures.ts";
import type { Activation, Network } from "../engine/types.ts";
import { type LegendEntry, legend } from "../plot/legend.ts";
import { markers } from "../plot/marks.ts";
import { panelWidth, plot } from "../plot/plot.ts";
import { fitMarks, lossPlot, termsPlot } from "../plot/training-plots.ts";
import { readPoints } from "../text/csv.ts";
import { readText, requireSize } from "../text/files.ts";
import { counted, show } from "../text/numbers.ts";
import { button, formulaField, menu, readouts, shortField } from "../widget/controls.ts";
import { numbersIn } from "../widget/settings.ts";
import { RANDOM_START, TrainingFigure } from "../widget/training-figure.ts";
import { TrainingRun } from "../widget/training-run.ts";

const defaults = {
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
  seed: 1,
  runs: 1,
  src: "",
  ownStart: false,
  points: [] as number[],
  network: "",
  reached: 0,
};
type Settings = typeof defaults;
type Live = { run: TrainingRun; scene: TrainingScene; shares: number[][] };
type Model = Live & TrainingFrame;

const ACTIVATIONS: Record<Activation, string> = {
  relu: "ReLU",
  tanh: "tanh",
  sigmoid: "sigmoid",
  gelu: "GELU",
  sin: "sin",
  none: "none",
};
const MOST_RUNS = 24;

const pairsOf = (flat: number[]): Pair[] => flat.flatMap((x, i): Pair[] => (i % 2 ? [] : [[x, flat[i + 1] as number]]));

/** Gradient descent beside the construction. */
export class CreaseTrain extends TrainingFigure<Settings, Live, Model> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = Object.keys(defaults).filter(
    (name) => !["points", "network", "ownStart", "reached"].includes(name),
  );

  /** The points drawn so far, while the learner is drawing. */
  #sketch: number[] | undefined;

  get readout(): { loss: number; step: number; found: number } | undefined {
    const model = this.current;
    return model && { loss: Math.min(...model.run.losses), step: model.run.step, found: model.found };
  }

  /** @internal */
  protected start(settings: Settings, opened: Network | undefined): Live {
    const { target, domain, terms, widths, seed, runs, learningRate } = settings;
    if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS)
      throw new Error(`runs must be a whole number from 1 to ${MOST_RUNS}.`);
    const seeded = (offset: number) =>
      this.engine.randomNetwork(widths, { activation: settings.activation as Activation, seed: seed + offset });
    const network = opened ?? seeded(0);
    const scene = this.engine.call("trainingScene", {
      network,
      target,
      domain,
      terms,
      view: settings.view.length && !settings.points.length ? settings.view : undefined,
      points: settings.points.length ? pairsOf(settings.points) : undefined,
      folds: settings.folds || undefined,
    });
    const { inputs, targets, termValues, batchSize } = scene;
    const plans = Array.from({ length: opened ? 1 : runs }, (_, offset) => ({
      network: offset ? seeded(offset) : network,
      optimizer: settings.optimizer as "sgd" | "adam",
      ...{ inputs, targets, batchSize, learningRate, seed },
    }));
    const shares = scene.terms.map((): number[] => []);
    const recordShares = (run: TrainingRun) => {
      const [network] = shares.length ? run.networks() : [];
      const unlearnt = network ? this.engine.call("unlearntShares", { network, inputs, targets, termValues }) : [];
      for (const [k, share] of unlearnt.entries()) shares[k]?.push(run.step, share);
    };
    return { run: new TrainingRun(this.engine, plans, settings.steps, recordShares), scene, shares };
  }

  /** @internal */
  protected snapshot(live: Live, { folds, points }: Settings): Model {
    const { view, domain } = live.scene;
    const state = {
      networks: live.run.networks(),
      view: view.x,
      domain,
      folds: (!points.length && folds) || undefined,
    };
    return { ...live, ...this.engine.call("trainingFrame", state) };
  }

  /** @internal */
  protected describe({ run, runs, found, scene }: Model): string {
    const start = `After ${counted(run.step, "step")}`;
    if (runs.length > 1 && this.settings.folds) return `${start}, ${found} of ${runs.length} runs have found the tent.`;
    return `${start} the loss is ${show(Math.min(...run.losses), 3)}. The hand-built network's is ${show(scene.built.loss, 3)}.`;
  }

  /** @internal A table is data to learn; anything else is a network to start from. */
  protected override async open(file: File): Promise<void> {
    if (!/\.(csv|tsv|txt)$/i.test(file.name)) return super.open(file);
    requireSize(file, "points");
    this.restart({ points: readPoints(await readText(file)) });
  }

  #toggleSketch(): void {
    if (this.#sketch?.length) this.restart({ points: this.#sketch });
    this.#sketch = this.#sketch ? undefined : [];
    this.requestUpdate();
    // The pressed button is now disabled or gone, and on a phone the plot is a screen away from it.
    void this.updateComplete.then(() => this.renderRoot.querySelector("button")?.focus());
  }

  #sketchAt(point: Pair, event: PointerEvent, { view }: TrainingScene): void {
    const lastX = this.#sketch?.at(-2) ?? Number.POSITIVE_INFINITY;
    const movedOn = Math.abs(point[0] - lastX) > (view.x[1] - view.x[0]) / 60;
    if (!this.#sketch || !(event.type === "pointerdown" || (event.buttons && movedOn))) return;
    this.#sketch.push(...point.map((value) => Number(value.toPrecision(4))));
    this.requestUpdate();
  }

  #panels(model: Model): unknown {
    const { run, runs, scene } = model;
    const wide = this.width >= 560;
    const half = { width: panelWidth(this.width, wide ? 2 : 1), height: wide ? 230 : 190 };
    const axes = { view: scene.view, labels: ["input x", "output"] as [string, string] };
    const single = (figure: RunFigure) =>
      plot({
        ...half,
        ...axes,
        title: this.#sketch ? "Click or drag here to draw" : "Trained",
        description: this.describe(model),
        marks: (scales) =>
          this.#sketch ? markers("target", "dot", this.#sketch, scales, 3) : fitMarks(scene, figure, "network", scales),
        onPointer: (point, event) => this.#sketchAt(point, event, scene),
      });
    const thumbnail = (figure: RunFigure, k: number) =>
      plot({
        width: panelWidth(this.width, wide ? 5 : 4),
        height: wide ? 64 : 48,
        view: scene.view,
        description: `Seed ${this.settings.seed + k}: loss ${show(run.losses[k] ?? 0, 2)}.`,
        marks: (scales) => fitMarks(scene, figure, "network", scales, true),
      });
    const built = plot({
      ...half,
      ...axes,
      title: `Built by hand, ${counted(scene.built.units, "unit")}`,
      description: `The lesson's construction, whose loss is ${show(scene.built.loss, 3)}.`,
      marks: (scales) => fitMarks(scene, scene.built, "shallow", scales),
    });
    const many = runs.length > 1 && !this.#sketch;
    const below = many || scene.terms.length ? half : { width: this.width, height: 170 };
    const terms = scene.terms.length ? termsPlot(below, run, scene.terms, model.shares) : nothing;
    // In one column, what there is to watch must be on the same screen as Play.
    return html`${many ? html`<div class="panels">${runs.map(thumbnail)}</div>` : nothing}
      <div class="panels ${this.#sketch ? "drawing" : ""}">
        ${many ? nothing : single(runs[0] as RunFigure)} ${wide ? nothing : terms} ${built}
        ${lossPlot(below, run, scene.built.loss)} ${wide ? terms : nothing}
      </div>`;
  }

  #setup(run: TrainingRun): unknown {
    const { target, folds, points, activation, optimizer, learningRate } = this.settings;
    const paste = (event: Event) =>
      this.attempt(() => this.restart({ points: readPoints((event.target as HTMLTextAreaElement).value) }));
    return html`<details class="on-screen"><summary>Change the network or the data</summary><div class="stack">
      <div class="row">
        ${shortField("Widths", this.widthsText, (text) => this.restart({ ...RANDOM_START, widths: numbersIn(text) }))}
        ${menu("Activation", activation, ACTIVATIONS, (activation) => this.restart({ ...RANDOM_START, activation }))}
        ${menu("Optimiser", optimizer, { adam: "Adam", sgd: "SGD" }, (optimizer) => this.restart({ optimizer }))}
        ${shortField("Learning rate", String(learningRate), (text) => this.restart({ learningRate: Number(text.replace(",", ".")) }))}
      </div>
      <div class="row">
        ${formulaField("Target f(x)", folds || points.length ? "" : target, (target) => this.restart({ target, folds: 0, points: [] }), this.problem !== "")}
        ${button("Draw points", () => this.#toggleSketch(), "", !this.#sketch)}
      </div>
      <label class="field"><span>Or paste points, one x and y a line</span><textarea rows="2" @change=${paste}></textarea></label>
      ${this.fileButtons(run)}
      <p class="muted">A file may be points as CSV, or a network as Crease JSON or safetensors. You can also drop it on the figure.</p>
    </div></details>`;
  }

  /** @internal */
  protected draw(model: Model): unknown {
    const { run, runs, scene } = model;
    const pieces = runs.length === 1 ? runs[0]?.pieces : undefined;
    return html`
      <div class="row">${this.#sketch ? button("Use these points", () => this.#toggleSketch(), "primary") : this.runButtons(run)}</div>
      ${this.#panels(model)}
      ${legend([
        scene.points.length ? ["Points", "target", "dot"] : ["Target", "target"],
        ["Trained", "network"],
        ["Built by hand", "shallow"],
        ["Joints", "knot", "diamond"],
        ...scene.terms.map((term, k): LegendEntry => [term, `series-${k}`]),
      ])}
      ${readouts({
        Step: show(run.step),
        [runs.length > 1 ? "Least loss" : "Loss"]: show(Math.min(...run.losses), 3),
        "By hand": show(scene.built.loss, 3),
        ...(pieces !== undefined && { Pieces: show(pieces) }),
        ...(this.settings.folds > 0 && { "Found the tent": `${model.found} of ${runs.length}` }),
      })}
      <p class="problem" role="alert">${run.failure || nothing}</p>
      ${this.#setup(run)} ${this.message()} ${this.tools()}`;
  }
}

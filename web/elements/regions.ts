import { html, nothing, svg } from "lit";
import type { Pair, PlaneFrame, PlaneProbe, View } from "../engine/figures.ts";
import type { Network } from "../engine/types.ts";
import { handle } from "../plot/handle.ts";
import { type LegendEntry, legend } from "../plot/legend.ts";
import { line } from "../plot/marks.ts";
import { panelWidth, plot } from "../plot/plot.ts";
import { counted, show } from "../text/numbers.ts";
import { formulaField, menu, readouts, shortField } from "../widget/controls.ts";
import { remembered } from "../widget/remembered.ts";
import { numbersIn } from "../widget/settings.ts";
import { RANDOM_START, TrainingFigure } from "../widget/training-figure.ts";
import { TrainingRun } from "../widget/training-run.ts";

const TARGETS = {
  "x^2 + y^2": "Bowl",
  "x y": "Saddle",
  "exp(-4(sqrt(x^2 + y^2) - 1)^2)": "Ring",
  "sin(2x) sin(2y)": "Waves",
};
const defaults = {
  widths: [2, 6, 6, 6, 1],
  seed: 1,
  target: "x^2 + y^2",
  steps: 1000,
  src: "",
  ownStart: false,
  network: "",
  cursor: [0.5, 0.5],
  reached: 0,
};
type Settings = typeof defaults;
type Frame = PlaneFrame & { network: Network };
type Side = Frame & { atCursor: PlaneProbe };
type Live = { run: TrainingRun; view: View };
type Model = Live & { sides: Side[] };

const SERIES = 4;
const BATCH_SIZE = 128;

function mapText({ map: [x, y, constant] }: PlaneProbe): string {
  const signed = (value: number) => `${value < 0 ? "−" : "+"} ${show(Math.abs(value), 3)}`;
  return `${show(x, 3)}x ${signed(y)}y ${signed(constant)}`;
}

/** The linear regions of a deep and a shallow network in the plane. */
export class CreaseRegions extends TrainingFigure<Settings, Live, Model> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = ["widths", "seed", "target", "steps", "src"];
  /** @internal */ protected override passive = ["reached", "cursor"];

  /** Where the mouse is. It is looked at, but unlike the cursor it is not remembered. */
  #hover: Pair | undefined;
  #frames = remembered((run: TrainingRun, _step: number): Frame[] =>
    run.networks().map((network) => ({ network, ...this.engine.call("planeFrame", { network }) })),
  );

  get readout(): { count: number; shallowCount: number } | undefined {
    const [deep, shallow] = this.current?.sides ?? [];
    return deep && shallow && { count: deep.count, shallowCount: shallow.count };
  }

  /** @internal */
  protected start({ widths, seed, target, steps }: Settings, opened: Network | undefined): Live {
    const deep = opened ?? this.engine.randomNetwork(widths, { seed });
    const { view, inputs, targets, shallowWidths } = this.engine.call("planeScene", { network: deep, target });
    const plans = [deep, this.engine.randomNetwork(shallowWidths, { seed })].map((network) => ({
      network,
      inputs,
      targets,
      seed,
      batchSize: BATCH_SIZE,
    }));
    return { run: new TrainingRun(this.engine, plans, steps), view };
  }

  /** @internal */
  protected snapshot(live: Live, { cursor }: Settings): Model {
    if (cursor.length !== 2) throw new Error("cursor must be two numbers.");
    const frames = this.#frames(live.run, live.run.step);
    const sides = frames.map((frame) => ({ ...frame, atCursor: this.#probe(frame, cursor) }));
    return { ...live, sides };
  }

  /** @internal */
  protected describe({ sides, run }: Model): string {
    const counts = sides.map(({ widths, count }) => `widths ${widths.join(", ")} give ${counted(count, "region")}`);
    return `After ${counted(run.step, "step")}, ${counts.join(", and ")}.`;
  }

  #probe({ network }: Frame, point: number[]): PlaneProbe {
    return this.engine.call("planeProbe", { network, point });
  }

  #side(side: Side, loss: number, view: View): unknown {
    const { count, widths, atCursor } = side;
    const probe = this.#hover ? this.#probe(side, this.#hover) : atCursor;
    const move = (to: Pair) => {
      this.#hover = undefined;
      this.change({ cursor: to });
    };
    return html`<div class="panel">
      ${plot({
        width: Math.min(panelWidth(this.width, this.width >= 480 ? 2 : 1), 440),
        view,
        title: `${widths.length > 3 ? "Deep" : "Shallow"}: ${widths.join("→")}`,
        labels: ["x", "y"],
        description: `A square cut into ${counted(count, "region")}. At the cursor the network is ${mapText(probe)}.`,
        marks: (scales) => [
          side.shades.map(
            (shade, level) => svg`<g fill-opacity=${0.03 + 0.05 * level}>${line("shade", shade, scales)}</g>`,
          ),
          side.creases
            .map((creases, layer) =>
              line(`series-${layer % SERIES} ${count > 1500 ? "dense" : "fine"}`, creases, scales),
            )
            .reverse(),
          line("marker picked", [...probe.polygon, ...probe.polygon.slice(0, 2)], scales),
        ],
        handles: (scales) =>
          handle(
            {
              name: `Cursor, where the network is ${mapText(probe)}`,
              role: "marker",
              at: atCursor.point,
              step: [0.01, 0.01],
              move,
            },
            scales,
          ),
        onClick: move,
        onPointer: (point, event) => {
          if (event.pointerType !== "mouse") return;
          this.#hover = event.type === "pointerleave" ? undefined : point;
          this.requestUpdate();
        },
      })}
      ${readouts({ Regions: show(count), Parameters: show(side.parameters), Loss: show(loss, 2) })}
      ${readouts({ "Map at the cursor": mapText(probe) })}
    </div>`;
  }

  /** @internal */
  protected draw({ run, view, sides }: Model): unknown {
    const { target } = this.settings;
    const layers = Math.min(sides[0]?.creases.length ?? 0, SERIES);
    const more = (sides[0]?.creases.length ?? 0) > SERIES;
    return html`
      <div class="row">
        ${this.runButtons(run)} ${menu("Train on", target, TARGETS, (target) => this.restart({ target }))}
      </div>
      <div class="panels">${sides.map((side, k) => this.#side(side, run.losses[k] ?? 0, view))}</div>
      ${legend([
        ...Array.from(
          { length: layers },
          (_, layer): LegendEntry => [
            `Creases of layer ${layer + 1}${more ? `, ${layer + 1 + SERIES}…` : ""}`,
            `series-${layer}`,
          ],
        ),
        ["Region at the cursor", "marker", "ring"],
        ["Stronger blue: higher output", "network", "dot"],
      ])}
      <p class="problem" role="alert">${run.failure || nothing}</p>
      <details class="on-screen"><summary>Change the network or the target</summary><div class="stack">
        <div class="row">
          ${shortField("Widths", this.widthsText, (text) => this.restart({ widths: numbersIn(text), ...RANDOM_START }))}
          ${formulaField("Target f(x, y)", target, (target) => this.restart({ target }), this.problem !== "")}
        </div>
        ${this.fileButtons(run)}
        <p class="muted">A file may be Crease JSON or safetensors, with two inputs. You can also drop it on the figure.</p>
      </div></details>
      ${this.message()} ${this.tools()}`;
  }
}

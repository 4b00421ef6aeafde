import { html } from "lit";
import type { GridFrame, GridScene, GridSegment, Pair } from "../engine/figures.ts";
import { handle } from "../plot/handle.ts";
import { legend } from "../plot/legend.ts";
import { line, markers, type Scales } from "../plot/marks.ts";
import { panelWidth, plot } from "../plot/plot.ts";
import { show } from "../text/numbers.ts";
import { mathsOf, readouts } from "../widget/controls.ts";
import { Figure } from "../widget/figure.ts";
import { remembered } from "../widget/remembered.ts";

const defaults = { activation: "relu", p: [-1.3, 1.1], q: [1.2, -1.2] };
type GridFigure = GridScene & GridFrame;

function matrix(rows: number[][]): string {
  const cells = (row: number[]) => row.map((value) => `<mtd><mn>${show(value, 4)}</mn></mtd>`).join("");
  return `<mtable class="matrix">${rows.map((row) => `<mtr>${cells(row)}</mtr>`).join("")}</mtable>`;
}

/** A grid and a segment, through three layers. */
export class CreaseGrid extends Figure<typeof defaults, GridFigure> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = ["activation"];

  /** A click on the input moves the end that was last touched, for those who cannot drag. */
  #chosen: "p" | "q" = "q";
  #scene = remembered((activation: string) => this.engine.call("gridScene", { activation }));

  get readout(): { midpointGap: number } | undefined {
    const figure = this.current;
    return figure && { midpointGap: figure.midpointGap };
  }

  /** @internal */
  protected compute(settings: typeof defaults): GridFigure {
    return { ...this.#scene(settings.activation), ...this.engine.call("gridFrame", settings) };
  }

  /** @internal */
  protected describe({ map, midpointGap }: GridFigure): string {
    const shape = map
      ? "With no activation, the grid stays a grid of parallelograms"
      : "With ReLU, the grid bends and partly flattens";
    return `${shape}. The midpoint of the segment lands ${show(midpointGap, 3)} from the midpoint of its ends.`;
  }

  #ends(segment: GridSegment, scales: Scales): unknown {
    return (["p", "q"] as const).map((end) => {
      const select = () => {
        this.#chosen = end;
      };
      const move = (to: Pair) => this.change({ [end]: to });
      return handle(
        {
          name: `End ${end}`,
          role: end === "p" ? "marker" : "marker square",
          at: segment[end],
          step: [0.02, 0.02],
          move,
          select,
        },
        scales,
      );
    });
  }

  #panel({ view, mesh }: GridScene["panels"][number], layer: number, figure: GridFigure): unknown {
    const segment = figure.segments[layer] as GridSegment;
    const ends = [...segment.p, ...segment.q];
    const bends = !figure.map && layer < figure.panels.length - 1;
    return plot({
      width: panelWidth(this.width, this.width >= 620 ? 4 : 2),
      view,
      title: layer === 0 ? "Input" : `Layer ${layer}${bends ? " + ReLU" : ""}`,
      labels: layer === 0 ? ["x₁", "x₂"] : ["unit 1", "unit 2"],
      description:
        layer === 0
          ? "A square grid, and a segment from p to q."
          : `The image after layer ${layer}. ${this.describe(figure)}`,
      marks: (scales) => [
        line("mesh", mesh, scales),
        line("marker dotted", ends, scales),
        line("marker", segment.path, scales),
        markers("marker", "dot", ends, scales, 3.5),
        line("error", [...segment.middle, ...segment.chordMiddle], scales),
        markers("error", "ring", segment.chordMiddle, scales, 5.5),
        markers("error", "diamond", segment.middle, scales, 4.5),
      ],
      ...(layer === 0 && {
        handles: (scales: Scales) => this.#ends(segment, scales),
        onClick: (to: Pair) => this.change({ [this.#chosen]: to }),
      }),
    });
  }

  /** @internal */
  protected draw(figure: GridFigure): unknown {
    const { map } = figure;
    const choice = (activation: string, label: string) => html`<label class="option">
      <input type="radio" name="activation" .checked=${this.settings.activation === activation} @change=${() => this.change({ activation })}>${label}
    </label>`;
    return html`
      <div class="row" role="radiogroup" aria-label="Activation"><span class="option muted">Activation</span>${choice("none", "None")}${choice("relu", "ReLU")}</div>
      ${this.message()}
      <div class="panels">${figure.panels.map((panel, layer) => this.#panel(panel, layer, figure))}</div>
      ${legend([
        ["Grid", "mesh"],
        ["Segment p–q", "marker"],
        ["Image of its midpoint", "error", "diamond"],
        ["Midpoint of its ends’ images", "error", "ring"],
      ])}
      ${readouts({ "Gap between the two, at the output": show(figure.midpointGap, 3) })}
      <p class="terms">${
        map
          ? html`One map does all three: ${mathsOf([`<mi>x</mi><mo>↦</mo><mi>x</mi>${matrix(map.weights)}`, `<mo form="infix">+</mo>${matrix([map.bias])}`])}`
          : "No single affine map does this."
      }</p>
      ${this.tools()}`;
  }
}

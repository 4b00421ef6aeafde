import { html } from "lit";
import type { DepthFigure, View } from "../engine/figures.ts";
import { legend } from "../plot/legend.ts";
import { errorBar, line, markers } from "../plot/marks.ts";
import { panelWidth, plot } from "../plot/plot.ts";
import { counted, show } from "../text/numbers.ts";
import { readouts, slider } from "../widget/controls.ts";
import { Figure } from "../widget/figure.ts";

const defaults = { depth: 3 };
const TENT_VIEW: View = { x: [-0.03, 1.03], y: [-0.08, 1.08] };
const BAND = [0, 0, 1, 0, 1, 1, 0, 1, 0, 0];
const GROWTH_VIEW: View = { x: [0, 26], y: [1, 10_000] };

/** The folded tent map, deep against shallow. */
export class CreaseDepth extends Figure<typeof defaults, DepthFigure> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = ["depth"];

  get readout(): { pieces: number; shallowError: number } | undefined {
    const figure = this.current;
    return figure && { pieces: figure.pieces, shallowError: figure.shallowError };
  }

  /** @internal */
  protected compute(settings: typeof defaults): DepthFigure {
    return this.engine.call("depth", settings);
  }

  /** @internal */
  protected describe({ units, pieces, shallowMost, shallowError }: DepthFigure): string {
    return `With ${units} units, the deep network has ${show(pieces)} pieces. One layer can have at most ${shallowMost}, and its largest error here is ${show(shallowError, 3)}.`;
  }

  /** @internal */
  protected draw(figure: DepthFigure): unknown {
    const { units, pieces } = figure;
    const wide = this.width >= 620;
    const panel = { width: panelWidth(this.width, wide ? 3 : 1), height: wide ? 240 : 180 };
    // Once teeth are narrower than a pixel they merge into a band, which is far cheaper to paint than to stroke.
    const merged = pieces > 2 * panel.width;
    const teeth = merged ? BAND : figure.deep;
    const dense = pieces > 32;
    return html`
      <div class="row">${slider("Folds k", this.settings.depth, 12, (depth) => this.change({ depth }))}</div>
      ${this.message()}
      <div class="panels">
        ${plot({
          ...panel,
          view: TENT_VIEW,
          title: `Deep: ${counted(units / 2, "layer")} of 2 units`,
          labels: ["input x", merged ? `${show(pieces)} pieces, too fine to see` : "output"],
          description: `A zigzag between 0 and 1 with ${show(pieces)} pieces.`,
          marks: (scales) => line(`network ${merged ? "picked" : dense ? "dense" : ""}`, teeth, scales),
        })}
        ${plot({
          ...panel,
          view: TENT_VIEW,
          title: `Shallow: 1 layer of ${units} units`,
          labels: ["input x", "output"],
          description: `One layer through evenly spaced points of the zigzag. Its largest error is ${show(figure.shallowError, 3)}.`,
          marks: (scales) => [
            line(`target ${merged ? "band" : dense ? "dense" : "fine"}`, teeth, scales),
            line("shallow", figure.shallow, scales),
            markers("target", "dot", figure.knots, scales, 3),
            figure.shallowError > 0 ? errorBar(figure.errorBar, scales) : [],
          ],
        })}
        ${plot({
          ...panel,
          view: GROWTH_VIEW,
          logY: true,
          title: "Pieces against units",
          labels: ["hidden units", "pieces (log scale)"],
          description: this.describe(figure),
          marks: (scales) => [
            line("marker dotted", [units, GROWTH_VIEW.y[0], units, GROWTH_VIEW.y[1]], scales),
            line("shallow", figure.shallowGrowth, scales),
            markers("shallow", "diamond", figure.shallowGrowth, scales, 3.5),
            line("network", figure.deepGrowth, scales),
            markers("marker", "ring", [units, pieces, units, figure.shallowMost], scales, 5),
          ],
        })}
      </div>
      ${legend([
        ["Deep", "network"],
        ["Shallow", "shallow"],
        ["Its target", "target fine"],
        ["Largest error", "error"],
        ["Units in use", "marker", "ring"],
      ])}
      ${readouts({
        Units: show(units),
        "Deep pieces": show(pieces),
        "Shallow, at most": show(figure.shallowMost),
        "Shallow error": show(figure.shallowError, 3),
      })}
      ${this.tools()}`;
  }
}

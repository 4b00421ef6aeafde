import { html, noChange } from "lit";
import type { FitFrame, FitScene } from "../engine/figures.ts";
import { legend } from "../plot/legend.ts";
import { errorBar, line, markers } from "../plot/marks.ts";
import { plot } from "../plot/plot.ts";
import { counted, show } from "../text/numbers.ts";
import { button, formulaField, mathsOf, menu, readouts, slider } from "../widget/controls.ts";
import { watchDrags } from "../widget/drags.ts";
import { Figure } from "../widget/figure.ts";
import { remembered } from "../widget/remembered.ts";

const defaults = { target: "x^2", domain: [0, 2], units: 4 };
type FitFigure = FitScene & FitFrame;
const SLIDER_END = 256;
const TARGETS = { "x^2": "x²", "sin(pi x)": "sin πx", "step(x - 1)": "Step at 1" };

const errorOf = ({ maxError, atMost }: FitFigure): string =>
  atMost ? `${show(maxError, 3)} to ${show(atMost, 3)}` : show(maxError);

/** The interpolating network against a target. */
export class CreaseFit extends Figure<typeof defaults, FitFigure> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = ["target", "domain", "units"];

  #scene = remembered((target: string, domain: number[]) => this.engine.call("fitScene", { target, domain }));
  /** Typesetting costs more than the rest of a frame, so the formula waits for the slider to rest. */
  #isDragging = watchDrags(this, () => this.requestUpdate());

  get readout(): { maxError: number; parameters: number } | undefined {
    const figure = this.current;
    return figure && { maxError: figure.maxError, parameters: figure.parameters };
  }

  /** @internal */
  protected compute(settings: typeof defaults): FitFigure {
    const scene = this.#scene(settings.target, settings.domain);
    return { ...scene, ...this.engine.call("fitFrame", { ...settings, curvature: scene.curvature }) };
  }

  /** @internal */
  protected describe(figure: FitFigure): string {
    const { units, target } = this.settings;
    return `A network of ${counted(units, "unit")} joins points of ${target} by straight lines. Its largest error is ${errorOf(figure)}, near x = ${show(figure.at, 3)}.`;
  }

  /** @internal */
  protected draw(figure: FitFigure): unknown {
    const { target, units } = this.settings;
    const crowded = units > 32;
    return html`
      <div class="row">
        ${menu("Example", target, TARGETS, (target) => this.change({ target }))}
        ${formulaField("Target f(x)", target, (target) => this.change({ target }), this.problem !== "")}
        ${slider("Hidden units", units, Math.max(SLIDER_END, units), (units) => this.change({ units }))}
        ${button("Halve", () => this.change({ units: Math.ceil(units / 2) }))}
        ${button("Double", () => this.change({ units: Math.max(units, Math.min(2 * units, SLIDER_END)) }))}
      </div>
      ${this.message()}
      ${plot({
        width: this.width,
        height: this.width < 480 ? 260 : 330,
        view: figure.view,
        labels: ["input x", "output"],
        description: this.describe(figure),
        marks: (scales) => [
          line(crowded ? "hinge dense" : "hinge", figure.hinges, scales),
          line("network", figure.network, scales),
          line("target", figure.target, scales),
          markers("knot", "diamond", figure.knots, scales, crowded ? 1.5 : 5.5),
          errorBar(figure.errorBar, scales),
        ],
      })}
      ${legend([
        ["Target", "target"],
        ["Network", "network"],
        ["Each unit, scaled", "hinge"],
        ["Knots", "knot", "diamond"],
        ["Largest error", "error"],
      ])}
      ${readouts({
        "Largest error": errorOf(figure),
        "Bound h²·max|f″|/8": figure.bound === undefined ? "does not apply" : show(figure.bound),
        Parameters: show(figure.parameters),
      })}
      <p class="terms">${this.#isDragging() ? noChange : mathsOf(['<mi>g</mi><mo>(</mo><mi>x</mi><mo>)</mo><mo form="infix">=</mo>', ...figure.formula])}</p>
      ${this.tools()}`;
  }
}

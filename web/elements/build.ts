import { html } from "lit";
import type { BuildFrame, BuildScene, Design, HingeEdit, Pair } from "../engine/figures.ts";
import { handle } from "../plot/handle.ts";
import { legend } from "../plot/legend.ts";
import { errorBar, line, markers, type Scales } from "../plot/marks.ts";
import { plot } from "../plot/plot.ts";
import { counted, show } from "../text/numbers.ts";
import { button, formulaField, readouts } from "../widget/controls.ts";
import { Figure } from "../widget/figure.ts";
import { remembered } from "../widget/remembered.ts";

// The domain stays text, so that an end such as 1/3 or pi reaches the engine exactly as written.
const defaults = { target: "x^2", domain: "0,2", formula: "relu(x)" };
type BuildFigure = BuildScene & BuildFrame & { design: Design };

/** A network made by hand, hinge by hinge. The formula is the one source: a drag rewrites it. */
export class CreaseBuild extends Figure<typeof defaults, BuildFigure> {
  /** @internal */ static override defaults = defaults;
  /** @internal */ static override attributeSettings = ["target", "domain", "formula"];

  #chosen = 0;
  #scene = remembered((target: string, ends: string) => {
    const domain = ends.replace(/^\s*\[|\]\s*$/g, "").split(",");
    return { domain, ...this.engine.call("buildScene", { target, domain }) };
  });

  get readout(): { pieces: number; units: number; maxError: number } | undefined {
    const figure = this.current;
    return figure && { pieces: figure.pieces, units: figure.units, maxError: figure.maxError };
  }

  /** The formula as it stands in the field, even if half typed. */
  get formula(): string {
    return this.settings.formula;
  }

  set formula(formula: string) {
    if (formula !== this.formula) this.attributeChangedCallback("formula", null, formula);
  }

  /** @internal */
  protected compute({ target, domain, formula }: typeof defaults): BuildFigure {
    const scene = this.#scene(target, domain);
    const design = { target, domain: scene.domain, view: scene.view, formula };
    return { ...scene, design, ...this.engine.call("buildFrame", design) };
  }

  /** @internal */
  protected describe({ units, pieces, maxError }: BuildFigure): string {
    return `Your network has ${counted(units, "unit")} and ${counted(pieces, "piece")}. Its largest error is ${show(maxError, 4)}.`;
  }

  #edit(figure: BuildFigure, edit: HingeEdit): void {
    void this.attempt(() => {
      const { formula, chosen } = this.engine.call("buildEdit", { ...figure.design, ...edit });
      this.#chosen = chosen;
      this.change({ formula });
    });
  }

  #handles(figure: BuildFigure, scales: Scales): unknown {
    const within = (value: number, [from, to]: Pair) => Math.max(from, Math.min(to, value));
    return Array.from({ length: figure.corners.length / 2 }, (_, index) => {
      const [x, y] = figure.corners.slice(2 * index) as Pair;
      const isHinge = index < figure.hinges;
      const remove = () => {
        this.#edit(figure, { action: "remove", index });
        void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>(".chosen")?.focus());
      };
      return handle(
        {
          name: isHinge ? `Hinge ${index + 1}` : "Right end",
          role: `${isHinge ? "knot" : "network square"} ${index === this.#chosen ? "chosen" : ""}`,
          at: [within(x, figure.view.x), within(y, figure.view.y)], // a corner out of view can still be pulled back
          step: figure.step,
          move: (to, magnetic) => this.#edit(figure, { action: "move", index, to, magnetic }),
          select: () => {
            this.#chosen = index;
            this.requestUpdate();
          },
          ...(isHinge && { remove }),
        },
        scales,
      );
    });
  }

  /** @internal */
  protected draw(figure: BuildFigure): unknown {
    const index = this.#chosen;
    return html`
      ${plot({
        width: this.width,
        height: this.width < 480 ? 260 : 300,
        view: figure.view,
        labels: ["input x", "output"],
        description: this.describe(figure),
        marks: (scales) => [
          line("target", figure.target, scales),
          markers("target", "dot", figure.dots, scales, 5.5),
          line("network", figure.network, scales),
          figure.maxError > 0 ? errorBar(figure.errorBar, scales) : [],
        ],
        handles: (scales) => this.#handles(figure, scales),
        onClick: (to) => this.#edit(figure, { action: "move", index, to, magnetic: true }),
      })}
      ${legend([
        ["Target", "target"],
        ["Your network", "network"],
        ["Hinges to drag", "knot", "ring"],
        ["Largest error", "error"],
      ])}
      <div class="row">
        ${button("Add a hinge", () => this.#edit(figure, { action: "add" }))}
        ${button(`Remove hinge${index < figure.hinges ? ` ${index + 1}` : ""}`, () => this.#edit(figure, { action: "remove", index }), "", index < figure.hinges)}
      </div>
      <div class="row">${formulaField("Formula", this.settings.formula, (formula) => this.change({ formula }), this.problem !== "")}</div>
      ${this.message()}
      ${readouts({ Units: show(figure.units), Pieces: show(figure.pieces), "Largest error": show(figure.maxError, 4) })}
      ${this.tools()}`;
  }
}

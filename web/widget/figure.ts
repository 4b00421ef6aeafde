import { type CSSResultGroup, html, noChange, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Scene } from "#glue";
import type { Control, Controls, FigureDescriptor, Gestures } from "../descriptors/descriptor.ts";
import { fromAttribute, type Settings } from "../descriptors/settings.ts";
import { keepStillMarks } from "../plot/marks.ts";
import { drawScene } from "../plot/scene.ts";
import { plotStyles } from "../plot/styles.ts";
import { button, drawControl, mathsOf } from "./controls.ts";
import { watchDrags } from "./drags.ts";
import { FigureTools } from "./figure-tools.ts";
import { widgetStyles } from "./styles.ts";
import { UndoStack } from "./undo-stack.ts";
import { Widget } from "./widget.ts";

type Patch = Partial<Settings>;
type Row = Control<Settings>[];

const rowsOf = ({ above = [], below = [], more }: Controls<Settings>): Row[] => [
  ...above,
  ...below,
  ...(more?.rows ?? []),
];
const keyOf = ({ kind, label }: Control<Settings>): string => `${kind} ${label}`;

type SliderRange = Control<Settings>["range"];

const hullOf = (a: SliderRange, b: SliderRange): SliderRange =>
  a && b ? [Math.min(a[0], b[0]), Math.max(a[1], b[1]), a[2] ?? 1] : a;

/** Any figure. Its descriptor turns settings into a scene, and lists the controls that change them. */
export class Figure<Readout extends string = string> extends Widget<Settings, Scene> {
  static override styles: CSSResultGroup = [widgetStyles, plotStyles];

  /** @internal */ protected tools = new FigureTools(this);
  /** @internal The control that was last used. A message appears under its row. */
  protected lastUsed = "";

  #descriptor = (this.constructor as typeof Widget).descriptor as FigureDescriptor;
  #undoStack = new UndoStack<Settings>();
  #resets = 0;
  #lastRange: SliderRange;
  #showsMore = false;
  #isDragging = watchDrags(this, () => this.refresh());

  get readout(): Record<Readout, number> | undefined {
    this.applyPending();
    const all = this.model && [this.model, ...this.model.panels].flatMap(({ readouts }) => readouts);
    const named = all?.filter(({ name }) => name).map(({ name, value }) => [name, value]);
    return named && Object.fromEntries(named);
  }

  /** @internal */
  protected sceneOf(settings: Settings): Scene {
    return this.#descriptor.scene(this.engine.core, settings, this.#isDragging());
  }

  /** @internal */
  protected compute(settings: Settings): Scene {
    return keepStillMarks(this.sceneOf(settings), this.model);
  }

  /** @internal */
  protected controlsFor(scene: Scene, settings = this.settings): Controls<Settings> {
    try {
      return this.#descriptor.controls(settings, scene, this.engine.core);
    } catch {
      // Some controls come from the engine, which refuses the same settings that it refused a scene for.
      return this.#descriptor.controls(this.lastValid ?? this.#descriptor.defaults, scene, this.engine.core);
    }
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
    this.tools.followLink();
  }

  /** @internal */
  protected override changed(): void {
    this.tools.changed(() => this.model?.description ?? "");
    super.changed();
  }

  /** @internal */
  protected override nameOf(setting: string): string {
    const controls = this.model && this.lastUsed ? rowsOf(this.controlsFor(this.model)).flat() : [];
    return controls.findLast((control) => control.setting === setting)?.label ?? super.nameOf(setting);
  }

  /** @internal Makes the change that a control or a gesture returns, or shows why it cannot be made. */
  protected apply(patchOf: () => Patch, gesture?: string): void {
    void this.attempt(() => {
      const patch = patchOf();
      if (!this.isTransient(patch)) this.#undoStack.record(this.settings, gesture);
      this.change(patch);
    });
  }

  /** @internal */
  protected reset(): void {
    this.#resets++;
    this.lastUsed = "";
    this.apply(() => this.authored);
  }

  #gestures({ move, select, remove, click, hover, draw }: Controls<Settings>): Gestures<void> {
    const applying =
      <Given extends unknown[]>(gesture: (...given: Given) => Patch, name?: string) =>
      (...given: Given) =>
        this.apply(() => gesture(...given), name);
    return {
      select: (handle) => {
        this.#undoStack.endGesture();
        if (select) this.change(select(handle));
      },
      ...(move && { move: applying(move, "move") }),
      ...(click && { click: applying(click) }),
      ...(hover && { hover: applying(hover) }),
      ...(draw && { draw: applying(draw) }),
      ...(remove && {
        remove: () => {
          this.apply(remove);
          void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>(".chosen")?.focus());
        },
      }),
    };
  }

  /** @internal */
  protected drawControl(control: Control<Settings>, key: string): unknown {
    if (control.kind === "undo")
      return button("Undo", () => this.change(this.#undoStack.undo() ?? {}), "", !this.#undoStack.isEmpty);
    const { kind, setting = "" } = control;
    // Some sliders stretch to hold their value. One that is being moved must not shrink under the thumb.
    const range = this.lastUsed === key ? hullOf(control.range, this.#lastRange) : control.range;
    const fallback = this.#descriptor.defaults[setting] ?? "";
    const parse = (text: string) =>
      fromAttribute(typeof fallback === "number" ? text.replace(",", ".") : text, fallback);
    const set = (text: string) => {
      this.lastUsed = key;
      this.#lastRange = range;
      const gesture = kind === "formula" || kind === "slider" ? this.lastUsed : undefined;
      this.apply(() => control.set?.(text) ?? { [setting]: parse(text) }, gesture);
    };
    const value = control.value ?? String(this.settings[setting]);
    const invalid = this.problem !== "" && this.lastUsed === key;
    return drawControl({ ...control, ...(range && { range }) }, value, set, invalid);
  }

  /** @internal What has gone wrong with the scene itself, such as a run that diverged. */
  protected warning(): string {
    return "";
  }

  /** @internal */
  protected draw(scene: Scene): unknown {
    const controls = this.controlsFor(scene);
    const { above = [], below = [], more } = controls;
    const inSight = this.#showsMore ? rowsOf(controls) : [...above, ...below];
    const blamed = inSight.find((row) => row.some((control) => keyOf(control) === this.lastUsed));
    // After a reset the fields are made anew, so that none keeps text that the figure ignores.
    const drawRows = (rows: Row[]) =>
      keyed(
        this.#resets,
        rows.map(
          (row) =>
            html`<div class="row">${row.map((control) => this.drawControl(control, keyOf(control)))}</div>${row === blamed ? this.message() : nothing}`,
        ),
      );
    const onToggle = (event: ToggleEvent) => {
      this.#showsMore = event.newState === "open";
      this.requestUpdate();
    };
    // Typesetting costs more than the rest of a frame, so the formula waits for a drag to rest.
    const formula = this.#isDragging() ? noChange : mathsOf(scene.formula);
    return html`${drawRows(above)} ${drawScene(scene, this.#gestures(controls))}
      ${scene.note || scene.formula.length ? html`<p class="terms">${scene.note} ${formula}</p>` : nothing}
      <p class="problem" role="alert">${this.warning() || nothing}</p>
      ${drawRows(below)}
      ${more ? html`<details class="on-screen" @toggle=${onToggle}><summary>${more.heading}</summary><div class="stack">${drawRows(more.rows)}</div></details>` : nothing}
      ${blamed ? nothing : this.message()} ${this.tools.draw(() => this.reset())}`;
  }
}

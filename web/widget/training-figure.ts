import { html, type TemplateResult } from "lit";
import type { FlatLayer, Run, RunStatus, Scene } from "#glue";
import type { Control, TrainingDescriptor, TrainingSettings } from "../descriptors/descriptor.ts";
import type { Settings } from "../descriptors/settings.ts";
import { readText, requireSize } from "../text/files.ts";
import { button } from "./controls.ts";
import { NetworkFigure } from "./network-figure.ts";
import type { Preview, Widget } from "./widget.ts";

const SLICE_MS = 6;
/** How often a playing run reports how far it has got, so that a reload loses little. */
const REPORT_MS = 1000;
/** An element that is only being moved is back before this, and keeps its run. */
const RELEASE_MS = 100;
const NO_RUN: RunStatus = { step: 0, length: 0, stride: 1, failure: "" };

/** A figure that trains: in slices of a frame, and only while on screen. */
export class TrainingFigure extends NetworkFigure {
  /** @internal */ declare protected settings: TrainingSettings;

  #descriptor = (this.constructor as typeof Widget).descriptor as TrainingDescriptor;
  #run: Run | undefined;
  #startedWith: TrainingSettings | undefined;
  #playing = false;
  #onScreen = false;
  #training = false;
  #observer: IntersectionObserver | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      void this.#train();
    });
    this.#observer.observe(this);
    document.addEventListener("visibilitychange", this.#report);
    if (!this.#run) this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer?.disconnect();
    this.#onScreen = false;
    document.removeEventListener("visibilitychange", this.#report);
    setTimeout(() => {
      if (this.isConnected) return;
      this.#pause();
      this.applyPending();
      this.#run?.delete();
      this.#run = undefined;
    }, RELEASE_MS);
  }

  /** @internal */
  override preview(given: Preview): TemplateResult {
    const picture = super.preview(given);
    this.#run?.delete();
    return picture;
  }

  get #status(): RunStatus {
    return this.#run ? this.engine.core.runStatus(this.#run) : NO_RUN;
  }

  #startsAgain(setting: string): boolean {
    const { passive = [], transient = [] } = this.#descriptor;
    return !["reached", ...passive, ...transient].includes(setting);
  }

  /** @internal */
  protected override sceneOf(settings: TrainingSettings): Scene {
    const { core } = this.engine;
    const differs = ([name, old]: [string, unknown]) =>
      this.#startsAgain(name) && old !== settings[name as never] && String(old) !== String(settings[name as never]);
    const rewound = !this.#playing && settings.reached < this.#status.step;
    if (this.#run && !rewound && !Object.entries(this.#startedWith ?? {}).some(differs))
      return this.#descriptor.scene(core, settings, this.#run);

    const run = this.#descriptor.start(core, settings);
    try {
      const scene = this.#descriptor.scene(core, settings, run);
      this.#run?.delete();
      this.#run = run;
      this.#startedWith = settings;
      return scene;
    } catch (error) {
      run.delete();
      throw error;
    }
  }

  /** @internal */
  protected override change(patch: Partial<Settings>): void {
    const restarts = Object.keys(patch).some((setting) => this.#startsAgain(setting));
    super.change(restarts ? { ...patch, reached: 0 } : patch);
  }

  /** @internal */
  protected override stored(settings: Settings): Settings {
    return this.#playing ? { ...settings, reached: this.#status.step } : settings;
  }

  /** @internal */
  protected override reset(): void {
    this.#playing = false;
    super.reset();
  }

  /** @internal */
  protected override willUpdate(): void {
    super.willUpdate();
    if (this.problem) this.#pause();
  }

  /** @internal */
  protected override updated(): void {
    void this.#train();
  }

  get #isOver(): boolean {
    const { step, length, failure } = this.#status;
    return step >= length || failure !== "";
  }

  get #wanted(): Run | undefined {
    const unfinished = !this.#isOver && (this.#playing || this.#status.step < this.settings.reached);
    return unfinished && this.#onScreen && !this.problem ? this.#run : undefined;
  }

  /** Training, computing the picture, drawing and painting it are separate tasks, so that input gets a turn between them. */
  async #train(): Promise<void> {
    if (this.#training) return;
    this.#training = true;
    let reportedAt = performance.now();
    for (let run = this.#wanted; run; run = this.#wanted) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (run !== this.#wanted) continue;
      // One checkpoint a frame is slow enough to watch. With reduced motion, only the end is drawn.
      const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const { step, length, stride } = this.#status;
      let steps = this.#playing ? (reducedMotion ? length : stride) : this.settings.reached - step;
      const deadline = performance.now() + SLICE_MS;
      while (steps-- > 0 && this.engine.core.stepRun(run) && performance.now() < deadline);
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#playing && this.#isOver) this.#pause();
      else if (!reducedMotion || !this.#wanted) await this.refreshInSteps();
      if (deadline - reportedAt > REPORT_MS) {
        reportedAt = deadline;
        this.#report();
      }
      await this.updateComplete;
    }
    this.#training = false;
  }

  #report = (): void => {
    if (this.#playing) this.emit("crease-change", { id: this.id, state: this.state });
  };

  #pause(): void {
    if (!this.#playing) return;
    this.#playing = false;
    this.change({ reached: this.#status.step });
  }

  /** @internal A table is data to learn, and anything else is a network to start from. */
  protected override async read(file: File): Promise<Partial<Settings>> {
    const { readTable } = this.#descriptor;
    if (!readTable || !/\.(csv|tsv|txt)$/i.test(file.name)) return super.read(file);
    requireSize(file, "points");
    return readTable(await readText(file));
  }

  /** @internal */
  protected override admit(settings: TrainingSettings): void {
    this.#descriptor.start(this.engine.core, settings).delete();
    this.#playing = false;
  }

  /** @internal */
  protected override layers(): FlatLayer[] {
    return this.#run ? this.engine.core.runNetwork(this.#run) : [];
  }

  #runButtons(): unknown {
    const ready = !this.problem && this.#status.length > 0;
    const play = () => {
      if (this.#isOver) this.change({ reached: 0 });
      this.applyPending();
      this.#playing = true;
      this.requestUpdate();
    };
    const step = () => {
      if (this.#run) this.engine.core.stepRun(this.#run);
      this.#playing = false;
      this.change({ reached: this.#status.step });
    };
    const label = this.#playing ? "Pause" : this.#isOver && ready ? "Again" : "Play";
    return html`${button(label, this.#playing ? () => this.#pause() : play, "primary", ready)}
      ${button("Step", step, "", ready && !this.#isOver)}`;
  }

  /** @internal */
  protected override drawControl(control: Control<Settings>, key: string): unknown {
    return control.kind === "run" ? this.#runButtons() : super.drawControl(control, key);
  }

  /** @internal */
  protected override warning(): string {
    return this.#status.failure;
  }
}

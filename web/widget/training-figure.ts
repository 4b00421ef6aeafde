import { html, type TemplateResult } from "lit";
import { messageOf } from "../engine/error.ts";
import type { Activation, Network } from "../engine/types.ts";
import { pictureOf } from "../plot/picture.ts";
import { download, requireSize } from "../text/files.ts";
import { button, filePicker } from "./controls.ts";
import { fetchFile } from "./fetch-file.ts";
import { Figure } from "./figure.ts";
import type { Settings } from "./settings.ts";
import type { TrainingRun } from "./training-run.ts";

const SLICE_MS = 6;
/** An element that is only being moved is back before this, and keeps its run. */
const RELEASE_MS = 100;
const NETWORK_VERSION = 1;

/** The change that leaves any opened network for one drawn from the seed. */
export const RANDOM_START = { network: "", ownStart: true };

export type TrainingSettings = Settings & {
  seed: number;
  widths: number[];
  src: string;
  /** Whether the learner has left the network in `src` for a random one. */
  ownStart: boolean;
  /** The JSON of a network that the learner opened. It takes the place of `src` and `widths`. */
  network: string;
  /** How far the run had got. A run is deterministic, so it is restored by training again. */
  reached: number;
};

interface Source {
  src: string;
  bytes?: ArrayBuffer;
  /** Why there are no bytes. */
  problem: string;
}

export interface Session {
  run: TrainingRun;
}

/** A figure that trains: in slices of a frame, and only while on screen. It also takes networks in and out. */
export abstract class TrainingFigure<S extends TrainingSettings, Live extends Session, Model> extends Figure<S, Model> {
  /** @internal A link or a saved state must not choose what is fetched. */
  static override authorOnly = ["src"];

  #live: Live | undefined;
  #liveKey = "";
  #playing = false;
  #onScreen = false;
  #training = false;
  #observer: IntersectionObserver | undefined;
  #source: Source = { src: "", problem: "" };

  /** @internal Starts a run, from `opened` if there is one. */
  protected abstract start(settings: S, opened: Network | undefined): Live;
  /** @internal What the run looks like now. */
  protected abstract snapshot(live: Live, settings: S): Model;
  /** @internal The settings whose change does not restart the run. */
  protected passive: string[] = ["reached"];

  constructor() {
    super();
    this.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    this.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.attempt(() => this.open(file));
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      void this.#train();
    });
    this.#observer.observe(this);
    if (!this.#live) this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer?.disconnect();
    this.#onScreen = false;
    setTimeout(() => {
      if (this.isConnected) return;
      if (this.#playing) this.#pause();
      this.settle();
      this.#live?.run.dispose();
      this.#live = undefined;
    }, RELEASE_MS);
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
    await super.prepare();
    await this.#fetchSource(this.settings.src);
  }

  async #fetchSource(src: string): Promise<void> {
    const source: Source = { src, problem: "The network is loading…" };
    this.#source = source;
    if (!src) return;
    try {
      const file = await fetchFile(src);
      requireSize(file, "network");
      source.bytes = await file.arrayBuffer();
    } catch (error) {
      source.problem = messageOf(error);
    }
    this.refresh();
  }

  #read(bytes: ArrayBuffer, settings: S): Network {
    return this.engine.readNetwork(bytes, { activation: (settings.activation ?? "relu") as Activation });
  }

  #opened(settings: S): Network | undefined {
    if (settings.network) return JSON.parse(settings.network);
    if (!settings.src || settings.ownStart) return undefined;
    if (settings.src !== this.#source.src) void this.#fetchSource(settings.src);
    if (!this.#source.bytes) throw new Error(this.#source.problem);
    return this.#read(this.#source.bytes, settings);
  }

  /** @internal */
  protected compute(settings: S): Model {
    const key = JSON.stringify(Object.entries(settings).filter(([name]) => !this.passive.includes(name)));
    const rewound = !this.#playing && settings.reached < (this.#live?.run.step ?? 0);
    if (this.#live && key === this.#liveKey && !rewound) return this.snapshot(this.#live, settings);

    const live = this.start(settings, this.#opened(settings));
    try {
      const model = this.snapshot(live, settings);
      this.#live?.run.dispose();
      this.#live = live;
      this.#liveKey = key;
      return model;
    } catch (error) {
      live.run.dispose();
      throw error;
    }
  }

  /** @internal */
  protected override updated(): void {
    void this.#train();
  }

  get #wanted(): TrainingRun | undefined {
    const run = this.#live?.run;
    const unfinished = run && !run.over && (this.#playing || run.step < this.settings.reached);
    return unfinished && this.#onScreen && !this.problem ? run : undefined;
  }

  /** Training, computing the picture, drawing and painting it are separate tasks, so that input gets a turn between them. */
  async #train(): Promise<void> {
    if (this.#training) return;
    this.#training = true;
    for (let run = this.#wanted; run; run = this.#wanted) {
      // One checkpoint a frame is slow enough to watch. With reduced motion, only the end is drawn.
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const goal = calm ? run.length : run.step + run.stride;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (run !== this.#wanted) continue;
      run.advance(this.#playing ? goal : this.settings.reached, SLICE_MS);
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#playing && run.over) this.#pause();
      else if (!calm || !this.#wanted) await this.refreshInSteps();
      await this.updateComplete;
    }
    this.#training = false;
  }

  #pause(): void {
    this.#playing = false;
    this.change({ reached: this.#live?.run.step ?? 0 } as Partial<S>);
  }

  /** @internal The text of the field for widths. */
  protected get widthsText(): string {
    const { widths, network, src, ownStart } = this.settings;
    return network || (src && !ownStart) ? "from a file" : widths.join(",");
  }

  /** @internal A change that starts the run again. */
  protected restart(patch: Partial<S>): void {
    this.change({ ...patch, reached: 0 });
  }

  /** @internal */
  protected override reset(): void {
    this.#playing = false;
    super.reset();
  }

  /** @internal */
  protected async open(file: File): Promise<void> {
    requireSize(file, "network");
    const network = this.#read(await file.arrayBuffer(), this.settings);
    const patch = { network: JSON.stringify(network) } as Partial<S>;
    this.start({ ...this.settings, ...patch }, network).run.dispose(); // throws now if the figure cannot show it
    this.#playing = false;
    this.restart(patch);
  }

  /** @internal */
  protected runButtons(run: TrainingRun): TemplateResult {
    const play = () => {
      if (run.over) this.restart({});
      this.settle();
      this.#playing = true;
      this.requestUpdate();
    };
    const step = () => {
      run.advance(run.step + 1, Number.POSITIVE_INFINITY);
      this.#pause();
    };
    return html`${button(this.#playing ? "Pause" : run.over ? "Again" : "Play", this.#playing ? () => this.#pause() : play, "primary")}
      ${button("Step", step, "", !run.over)}
      ${button("New seed", () => this.restart({ seed: this.settings.seed + run.losses.length, ...RANDOM_START } as Partial<S>))}`;
  }

  /** @internal */
  protected fileButtons(run: TrainingRun): TemplateResult {
    const network = () => run.networks()[0] as Network;
    const save = () =>
      download("network.json", "application/json", JSON.stringify({ version: NETWORK_VERSION, ...network() }));
    return html`<div class="row">
      ${filePicker("Open a file…", (file) => this.attempt(() => this.open(file)))}
      ${button("Save network", save)}
      ${button("Copy as PyTorch", () => this.copy("Code", this.engine.call("pyTorch", { network: network() })))}
      ${button("Save picture", () => download("figure.svg", "image/svg+xml", pictureOf(this.renderRoot as ShadowRoot)))}
    </div>`;
  }
}

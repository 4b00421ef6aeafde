import { html, type TemplateResult } from "lit";
import type { FlatLayer, Scene } from "#glue";
import type { Control, Controls, FigureDescriptor, NetworkSettings } from "../descriptors/descriptor.ts";
import type { Settings } from "../descriptors/settings.ts";
import { NETWORK_VERSION } from "../engine/arguments.ts";
import { networkOf } from "../engine/results.ts";
import { download, requireSize } from "../text/files.ts";
import { button, filePicker } from "./controls.ts";
import { Figure } from "./figure.ts";
import { NetworkSource, networkIn } from "./network-source.ts";
import type { Preview, Widget } from "./widget.ts";

/** A figure that takes a network from `src`, a file picker or a drop, and gives it back as a file or as code. */
export class NetworkFigure extends Figure {
  /** @internal */ declare protected settings: NetworkSettings;

  #descriptor = (this.constructor as typeof Widget).descriptor as FigureDescriptor;
  #source = new NetworkSource(() => this.refresh());
  /** The settings of the scene, with the network from `src` filled in. */
  #shown = this.#descriptor.defaults;

  constructor() {
    super();
    this.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    this.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#open(file, "");
    });
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
    await super.prepare();
    await this.#source.load(this.settings.src);
  }

  /** @internal */
  override preview(given: Preview): TemplateResult {
    if (given.bytes) this.#source.file = { src: this.settings.src, bytes: given.bytes };
    return super.preview(given);
  }

  /** @internal */
  protected override compute(given: Settings): Scene {
    const settings = { ...given, network: this.#source.networkFor(given, this.engine) };
    const scene = super.compute(settings);
    this.#shown = settings;
    return scene;
  }

  /** @internal */
  protected override controlsFor(scene: Scene): Controls<Settings> {
    return super.controlsFor(scene, { ...this.settings, network: this.#shown.network ?? "" });
  }

  /** @internal The settings that a file changes. */
  protected async read(file: File): Promise<Partial<Settings>> {
    requireSize(file, "network");
    return { ...this.#descriptor.onOpen, network: networkIn(await file.arrayBuffer(), this.settings, this.engine) };
  }

  /** @internal Throws if the figure could not show these settings, and otherwise makes way for them. */
  protected admit(settings: Settings): void {
    this.sceneOf(settings);
  }

  /** @internal */
  protected layers(): FlatLayer[] {
    return this.#descriptor.network?.(this.engine.core, this.#shown) ?? [];
  }

  /** A file that is refused changes nothing. */
  #open(file: File, control: string): void {
    this.lastUsed = control;
    void this.attempt(async () => {
      const patch = await this.read(file);
      this.admit(Object.assign({}, this.#shown, patch));
      this.apply(() => patch);
    });
  }

  /** @internal */
  protected override drawControl(control: Control<Settings>, key: string): unknown {
    if (control.kind !== "files") return super.drawControl(control, key);
    const saved = () => JSON.stringify({ version: NETWORK_VERSION, ...networkOf(this.layers()) });
    return html`${filePicker("Open a file…", (file) => this.#open(file, key))}
      ${button("Save network", () => download("network.json", "application/json", saved()))}
      ${button("Copy as PyTorch", () => this.tools.copy("Code", this.engine.core.pyTorchCode(this.layers())))}`;
  }
}

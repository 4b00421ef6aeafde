import { memoizeLast } from "../descriptors/memoize.ts";
import type { Settings } from "../descriptors/settings.ts";
import { messageOf } from "../engine/error.ts";
import type { Activation, Engine } from "../engine/types.ts";
import { requireSize } from "../text/files.ts";
import { fetchFile } from "./fetch-file.ts";

/** A saved network as the JSON that a figure's settings hold. Safetensors get the figure's activation. */
export const networkIn = (bytes: ArrayBuffer, { activation = "relu" }: Settings, engine: Engine): string =>
  JSON.stringify(engine.readNetwork(bytes, { activation: activation as Activation }));

/** The network at a figure's `src`. */
export class NetworkSource {
  /** `problem` says why there are no bytes. */
  file: { src: string; bytes?: ArrayBuffer; problem?: string } = { src: "" };
  #onLoad: () => void;
  #read = memoizeLast((bytes: ArrayBuffer, activation: Settings[string], engine: Engine) =>
    networkIn(bytes, { activation }, engine),
  );

  constructor(onLoad: () => void) {
    this.#onLoad = onLoad;
  }

  async load(src: string): Promise<void> {
    const file: typeof this.file = { src, problem: "The network is loading…" };
    this.file = file;
    if (!src) return;
    try {
      const blob = await fetchFile(src);
      requireSize(blob, "network");
      file.bytes = await blob.arrayBuffer();
    } catch (error) {
      file.problem = messageOf(error);
    }
    this.#onLoad();
  }

  /** The JSON of the network that the learner opened, or else of the one at `src`, or else nothing. */
  networkFor({ network, src, ownStart, activation = "relu" }: Settings, engine: Engine): string {
    if (network || !src || ownStart) return String(network);
    if (src !== this.file.src) void this.load(String(src));
    if (!this.file.bytes) throw new Error(this.file.problem);
    return this.#read(this.file.bytes, activation, engine);
  }
}

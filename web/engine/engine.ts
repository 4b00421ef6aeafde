import type { Bindings } from "./bindings.ts";
import { CreaseError } from "./error.ts";
import { loadBindings } from "./load.ts";
import type { Engine, Region, Trainer, TrainerOptions } from "./types.ts";
import { decode, encode, unwrap } from "./wire.ts";

export const callOn = <T>(bindings: Bindings, name: string, request: object): T =>
  decode<T>(unwrap(bindings.call(name, encode(request))));

function refuse(message: string): never {
  throw new CreaseError("invalid-argument", message);
}

/** Unlike `instanceof`, this also holds for a value from another frame. */
const isA = (type: string, value: unknown): boolean => Object.prototype.toString.call(value) === `[object ${type}]`;

function regionsFrom(flat: { corners: [number, number][]; ends: number[]; maps: number[][] }): Region[] {
  return flat.ends.map((end, k) => ({
    polygon: flat.corners.slice(flat.ends[k - 1] ?? 0, end),
    weights: flat.maps.slice(3 * k, 3 * k + 2),
    bias: flat.maps[3 * k + 2] as number[],
  }));
}

function createTrainer(bindings: Bindings, options: TrainerOptions): Trainer {
  const handle = unwrap(bindings.createTrainer(encode(options ?? {})));
  const live = () => {
    if (handle.isDeleted()) throw new CreaseError("disposed", "This trainer was disposed of. Create a new one.");
    return handle;
  };
  return {
    step: (steps = 1) => unwrap(live().step(encode({ steps }))),
    network: () => decode(unwrap(live().network())),
    dispose: () => void (handle.isDeleted() || handle.delete()),
  };
}

export function engineOn(bindings: Bindings): Engine {
  const call = <T>(name: string, request: object) => callOn<T>(bindings, name, request);
  return {
    countParameters: (widths) => call("countParameters", { widths }),
    forward: (network, inputs) => call("forward", { network, inputs }),
    forwardFloat32(network, inputs) {
      if (!isA("Float32Array", inputs)) refuse("inputs must be a Float32Array.");
      return unwrap(bindings.forwardFloat32(encode({ network }), inputs));
    },
    randomNetwork: (widths, options = {}) => call("randomNetwork", { widths, options }),
    collapse: (network) => call("collapse", { network }),
    interpolate: (xs, ys) => call("interpolate", { xs, ys }),
    tent: (k) => call("tent", { k }),
    pieces: (network, domain) => call("pieces", { network, domain }),
    regions(network, box) {
      const regions = regionsFrom(call("regions", { network, box }));
      return { count: regions.length, regions };
    },
    maxError: (network, target, domain) => call("maxError", { network, target, domain }),
    grade: (question, answer, options = {}) => call("grade", { question, answer, options }),
    variant: (question, seed) => call("variant", { question, seed }),
    readNetwork(bytes, options = {}) {
      if (!isA("Uint8Array", bytes) && !isA("ArrayBuffer", bytes))
        refuse("bytes must be a Uint8Array or an ArrayBuffer.");
      const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
      return decode(unwrap(bindings.readNetwork(encode(options), view)));
    },
    createTrainer: (options) => createTrainer(bindings, options),
  };
}

/** Loads the engine, once however often it is called. `wasmUrl` is for a `crease.wasm` that is not beside the script. */
export async function loadEngine(options?: { wasmUrl?: string | URL }): Promise<Engine> {
  const wasmUrl = options?.wasmUrl ?? undefined;
  if (wasmUrl !== undefined && typeof wasmUrl !== "string" && !(wasmUrl instanceof URL))
    refuse("wasmUrl must be text or a URL.");
  return engineOn(await loadBindings(wasmUrl?.toString()));
}

import start from "#glue";
import { compileEngine } from "#host";
import type { Bindings } from "./bindings.ts";
import { CreaseError, messageOf } from "./error.ts";

const loading = new Map<string, Promise<Bindings>>();

async function instantiate(wasmUrl: string): Promise<Bindings> {
  const module = await compileEngine(wasmUrl);
  return new Promise((resolve, reject) => {
    start({
      locateFile: () => "",
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    }).then((bindings) => resolve(bindings as Bindings), reject);
  });
}

/** One instance for each address. Without one, the first that was asked for, so that a page shares its engine. */
export function loadBindings(wasmUrl: string = loading.keys().next().value ?? ""): Promise<Bindings> {
  const bindings =
    loading.get(wasmUrl) ??
    instantiate(wasmUrl).catch((cause) => {
      loading.delete(wasmUrl);
      throw new CreaseError(
        "load-failed",
        `Crease could not load its WebAssembly engine (${messageOf(cause)}). Check that crease.wasm is served beside ` +
          "the script, and that any Content-Security-Policy allows it and 'wasm-unsafe-eval'.",
        { cause },
      );
    });
  loading.set(wasmUrl, bindings);
  return bindings;
}

import { loadFullEngine } from "../../web/engine/figures.ts";
import { loadEngine } from "../../web/index.ts";

/** The engine with its internal calls, from the source, beside which there is no WebAssembly. */
export const fullEngine = () => loadEngine({ wasmUrl: "dist/crease.wasm" }).then(loadFullEngine);

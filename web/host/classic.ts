// How the classic script finds its other parts: beside its own address, wherever the page is.
import { compileFrom } from "./download.ts";
import type { Typeset } from "./module.ts";
import { loadPart } from "./parts.ts";

const script = (document.currentScript as HTMLScriptElement | null)?.src || location.href;

export async function compileEngine(wasmUrl: string): Promise<WebAssembly.Module> {
  if (wasmUrl || !(script.startsWith("file:") || globalThis.creaseParts?.["crease-wasm"])) {
    return compileFrom(wasmUrl || new URL("crease.wasm", script));
  }
  // A page on file:// may load scripts but not fetch.
  return WebAssembly.compile(await loadPart<Uint8Array<ArrayBuffer>>("crease-wasm", script));
}

export const loadTypesetter = (): Promise<Typeset> => loadPart("crease-tex", script);

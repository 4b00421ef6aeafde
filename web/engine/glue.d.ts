/** The script that Emscripten writes beside the WebAssembly. */
export default function start(options: {
  locateFile(): string;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<unknown>;

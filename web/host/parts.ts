declare global {
  /** Parts that arrive as classic scripts, which also load from file:// and can be inlined in a page. */
  var creaseParts: Record<string, unknown> | undefined;
}

const requested = new Map<string, Promise<unknown>>();

export function providePart(name: string, part: unknown): void {
  globalThis.creaseParts = { ...globalThis.creaseParts, [name]: part };
}

/** The part called `name`, from the script `name.js` in `folder` unless the page already holds it. */
export async function loadPart<T>(name: string, folder: string): Promise<T> {
  if (!globalThis.creaseParts?.[name] && !requested.has(name)) {
    const script = Object.assign(document.createElement("script"), { src: new URL(`${name}.js`, folder).href });
    const loaded = new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => {
        requested.delete(name);
        reject(new Error(`${script.src} did not load`));
      };
    });
    requested.set(name, loaded);
    document.head.append(script);
  }
  await requested.get(name);
  return globalThis.creaseParts?.[name] as T;
}

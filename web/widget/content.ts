import type { Settings } from "../descriptors/settings.ts";
import { messageOf } from "../engine/error.ts";
import { fetchFile } from "./fetch-file.ts";
import { ProseWidget } from "./prose.ts";

/** An element whose content is JSON, from `src` or from a child script. */
export abstract class ContentWidget<S extends Settings, Model> extends ProseWidget<S, Model> {
  #given: unknown;
  #read: (() => unknown) | undefined;
  #prepared = false;
  #requests = 0;

  /** @internal The content, or nothing if there is none. Throws if it could not be read. */
  protected get content(): unknown {
    return this.#given ?? this.previewed?.content ?? this.#read?.();
  }

  /** @internal */
  protected set content(content: unknown) {
    if (content === this.#given) return; // frameworks set properties again on every render
    this.#given = content;
    this.#replaced();
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
    await super.prepare();
    await this.#readContent();
    this.#prepared = true;
    // Some hosts fill an element in after they add it.
    const isScript = (node: Node | null) => node?.nodeName === "SCRIPT";
    new MutationObserver((changes) => {
      const touchesScript = changes.some(({ target, addedNodes }) =>
        [target, target.parentNode, ...addedNodes].some(isScript),
      );
      if (touchesScript) void this.#readContent();
    }).observe(this, { childList: true, subtree: true, characterData: true });
  }

  override attributeChangedCallback(name: string, old: string | null, text: string | null): void {
    super.attributeChangedCallback(name, old, text);
    if (name === "src" && this.#prepared && old !== text) void this.#readContent();
  }

  #replaced(): void {
    if (this.#prepared) this.settings = this.authored; // what was answered belongs to the old content
    this.refresh();
  }

  async #readContent(): Promise<void> {
    const request = ++this.#requests;
    const src = this.getAttribute("src");
    let read: () => unknown;
    try {
      const script = this.querySelector('script[type="application/json"]');
      const text = src ? await (await fetchFile(src)).text() : script?.textContent;
      const content = text?.trim() ? JSON.parse(text) : undefined;
      read = () => content;
    } catch (error) {
      read = () => {
        throw new Error(
          error instanceof SyntaxError ? `This element's JSON is not valid: ${messageOf(error)}` : messageOf(error),
        );
      };
    }
    if (request !== this.#requests) return;
    this.#read = read;
    this.#replaced();
  }
}

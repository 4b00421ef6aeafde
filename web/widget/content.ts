import { html, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { loadTypesetter } from "#host";
import { messageOf } from "../engine/error.ts";
import type { Typeset } from "../host/module.ts";
import { escapeHtml } from "../text/html.ts";
import { spansToHtml } from "../text/spans.ts";
import { fetchFile } from "./fetch-file.ts";
import type { Settings } from "./settings.ts";
import { Widget } from "./widget.ts";

let typeset: Typeset | undefined;

const keyOf = (tex: string, display: boolean): string => `${display}:${tex.trim()}`;

/** KaTeX's MathML, mended for being seen: it is written for screen readers. */
const tidied = (mathml: string): string =>
  mathml
    .replace(/(<\w+[^<>]*?) style="[^"]*"/g, "$1") // a strict policy would report these
    .replace(/<mi>(?=\w\w)/g, '<mi mathvariant="normal">') // sin, max
    .replace(/(?<=[(=,[<≤≥]<\/mo>)<mo>(?=[−+±])/g, '<mo form="prefix">'); // the minus of x = −2

/** An element whose content is JSON with text and maths in it, from `src` or from a child script. */
export abstract class ContentWidget<S extends Settings, Model> extends Widget<S, Model> {
  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: each subclass has its own list
    return [...super.observedAttributes, "src"];
  }

  #given: unknown;
  #read: (() => unknown) | undefined;
  #prepared = false;
  #requests = 0;
  #typesetting: Promise<void> | undefined;
  #typesetBefore = new Map<string, string>();

  /** @internal The content, or nothing if there is none. Throws if it could not be read. */
  protected get content(): unknown {
    return this.#given ?? this.#read?.();
  }

  /** @internal */
  protected set content(content: unknown) {
    this.#given = content;
    this.#replaced();
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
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
    // Maths that the fallback children hold is reused, so a built lesson opens without the typesetter.
    for (const maths of this.querySelectorAll("math")) {
      const tex = maths.querySelector("annotation")?.textContent;
      if (tex) this.#typesetBefore.set(keyOf(tex, maths.getAttribute("display") === "block"), maths.outerHTML);
    }
    this.#replaced();
  }

  #maths(tex: string, display: boolean): string {
    const plain = `<code>${escapeHtml(tex)}</code>`;
    const known = this.#typesetBefore.get(keyOf(tex, display));
    if (known) return tidied(known);
    if (!typeset) {
      // If the typesetter cannot be had, the TeX stays as it is.
      this.#typesetting ??= loadTypesetter().then(
        (loaded) => {
          typeset = loaded;
          this.requestUpdate();
        },
        () => {},
      );
      return plain;
    }
    try {
      return tidied(typeset(tex, display));
    } catch {
      return plain;
    }
  }

  /** @internal */
  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.#typesetting;
    return super.getUpdateComplete();
  }

  /** @internal Text with maths. Whatever else it holds stays text. */
  protected rich(text: string | number = ""): TemplateResult {
    return html`${unsafeHTML(spansToHtml(String(text), (tex, display) => this.#maths(tex, display)))}`;
  }
}

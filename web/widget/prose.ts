import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { loadTypesetter } from "#host";
import type { Typeset } from "../host/module.ts";
import { escapeHtml } from "../text/html.ts";
import { spansToHtml } from "../text/spans.ts";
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

/** An element that shows an author's text, with maths in it. */
export abstract class ProseWidget<S extends Settings, Model> extends Widget<S, Model> {
  #typesetting: Promise<void> | undefined;
  #typesetBefore = new Map<string, string>();

  /** @internal */
  protected override async prepare(): Promise<void> {
    // Maths that the fallback children hold is reused, so a built lesson opens without the typesetter.
    for (const maths of this.querySelectorAll("math")) {
      const tex = maths.querySelector("annotation")?.textContent;
      if (tex) this.#typesetBefore.set(keyOf(tex, maths.getAttribute("display") === "block"), maths.outerHTML);
    }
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
    return html`${guard([text, typeset], () => unsafeHTML(spansToHtml(String(text), (tex, display) => this.#maths(tex, display))))}`;
  }
}

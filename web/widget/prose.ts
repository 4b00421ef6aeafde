import { type CSSResultGroup, type CSSResultOrNative, html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { loadTypesetter } from "#host";
import type { Settings } from "../descriptors/settings.ts";
import type { Typeset } from "../host/module.ts";
import { type Image, type Span, spansOf } from "../text/spans.ts";
import { proseStyles } from "./prose-styles.ts";
import { Widget } from "./widget.ts";

let typeset: Typeset | undefined;

const keyOf = (tex: string, display: boolean): string => `${display}:${tex.trim()}`;

function elementOf(tag: string, children: (Node | string)[], className?: string): Element {
  const element = document.createElement(tag);
  element.append(...children);
  if (className) element.className = className;
  if (tag === "pre") element.tabIndex = 0; // a listing may need scrolling
  return element;
}

/** The style sheet slants each `mi` by itself, which suits a plain letter but neither a name nor ℝ or 𝐱. */
export function styleOfName(text: string): [attribute: string, value: string] | [] {
  if (/^[a-z]{2}/i.test(text)) return ["mathvariant", "normal"];
  return /^[a-z\p{Script=Greek}]$/iu.test(text) ? [] : ["data-styled", ""];
}

function withUprightNames(maths: Element): Element {
  for (const name of maths.querySelectorAll("mi")) {
    const [attribute, value = ""] = styleOfName(name.textContent ?? "");
    if (attribute) name.setAttribute(attribute, value);
  }
  return maths;
}

/** An element that shows an author's text, with maths in it. */
export abstract class ProseWidget<S extends Settings, Model> extends Widget<S, Model> {
  /** @internal */
  protected static override finalizeStyles(styles: CSSResultGroup = []): CSSResultOrNative[] {
    return Widget.finalizeStyles([styles, proseStyles]);
  }

  #typesetting: Promise<void> | undefined;
  #typesetBefore = new Map<string, Element>();

  /** @internal */
  protected override async prepare(): Promise<void> {
    // Maths that the fallback children hold is reused, so a built lesson opens without the typesetter.
    for (const maths of this.querySelectorAll("math")) {
      const tex = maths.querySelector("annotation")?.textContent;
      if (tex) this.#typesetBefore.set(keyOf(tex, maths.getAttribute("display") === "block"), maths);
    }
  }

  #maths(tex: string, display: boolean): Element {
    const plain = elementOf("code", [tex]);
    const known = this.#typesetBefore.get(keyOf(tex, display));
    if (known) return withUprightNames(known.cloneNode(true) as Element);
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
      return withUprightNames(typeset(tex, display));
    } catch {
      return plain;
    }
  }

  /** Only an image that is among the element's children is shown, so no text can make the page send a request. */
  #image({ address, alt, text }: Image): Element | string {
    const supplied = [...this.querySelectorAll("img")].find(
      (image) => (image.dataset.address ?? image.getAttribute("src")) === address,
    );
    return supplied ? Object.assign(document.createElement("img"), { src: supplied.src, alt }) : text;
  }

  #nodeOf = (span: Span): Node | string => {
    if (typeof span === "string") return span;
    if ("address" in span) return this.#image(span);
    return "tex" in span
      ? this.#maths(span.tex, span.display)
      : elementOf(span.tag, span.children.map(this.#nodeOf), span.className);
  };

  /** @internal */
  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.#typesetting;
    return super.getUpdateComplete();
  }

  /** @internal Text with maths. Whatever else it holds stays text. */
  protected rich(text: string | number = ""): TemplateResult {
    if (this.previewed) return html`${unsafeHTML(this.previewed.richText?.(String(text)))}`;
    return html`${guard([text, typeset], () => spansOf(String(text)).map(this.#nodeOf))}`;
  }
}

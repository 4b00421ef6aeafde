import { type CSSResultGroup, html, nothing, type TemplateResult } from "lit";
import { plotStyles } from "../plot/styles.ts";
import { button } from "./controls.ts";
import { isLinkedTo, linkedState, linkTo } from "./link.ts";
import type { Settings } from "./settings.ts";
import { widgetStyles } from "./styles.ts";
import { Widget } from "./widget.ts";
import { Width } from "./width.ts";

/** A screen reader hears the new readout once a control has rested this long. */
const QUIET_MS = 700;

/** An element with plots: it knows its width, describes itself, and has "copy link" and "reset". */
export abstract class Figure<S extends Settings, Model> extends Widget<S, Model> {
  static override styles: CSSResultGroup = [widgetStyles, plotStyles];

  #width = new Width(this);
  #status = "";
  #announcement = "";
  #toCopy = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** @internal One or two sentences that say what the figure shows now. */
  protected abstract describe(model: Model): string;

  /** @internal */
  protected get width(): number {
    return this.#width.pixels;
  }

  /** @internal */
  protected get current(): Model | undefined {
    this.settle();
    return this.model;
  }

  #followLink = () => {
    if (!isLinkedTo(this)) return;
    this.state = linkedState(this);
    void this.ready.then(() => this.scrollIntoView({ block: "center" }));
  };

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("hashchange", this.#followLink);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("hashchange", this.#followLink);
  }

  /** @internal */
  protected override async prepare(): Promise<void> {
    this.#followLink();
  }

  /** @internal */
  protected override changed(): void {
    // Left in the address, the link would undo this change at the next reload.
    if (isLinkedTo(this)) history.replaceState(history.state, "", location.href.replace(/#.*/s, ""));
    if (this.#status) this.say("");
    super.changed();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#announcement = this.model === undefined ? "" : this.describe(this.model);
      this.requestUpdate();
    }, QUIET_MS);
  }

  /** @internal */
  protected say(status: string, toCopy = ""): void {
    this.#status = status;
    this.#toCopy = toCopy;
    this.requestUpdate();
  }

  /** @internal Frames and plain http pages may have no clipboard; then the text is shown, to be copied by hand. */
  protected async copy(what: string, text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.say(`${what} copied.`);
    } catch {
      this.say("Copy it from here:", text);
    }
  }

  /** @internal */
  protected reset(): void {
    this.change(this.authored);
  }

  /** @internal */
  protected tools(more: unknown = nothing): TemplateResult {
    return html`<div class="row tools" part="tools">
        <span class="status muted" role="status">${this.#status || nothing}</span>
        ${more}
        ${button("Copy link", () => this.copy("Link", linkTo(this, this.state)), "quiet")}
        ${button("Reset", () => this.reset(), "quiet")}
      </div>
      ${this.#toCopy ? html`<textarea readonly rows="3" aria-label="Text to copy" .value=${this.#toCopy}></textarea>` : nothing}
      <p class="unseen" aria-live="polite">${this.#announcement}</p>`;
  }
}

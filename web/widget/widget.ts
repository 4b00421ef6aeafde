import { type CSSResultGroup, html, LitElement, nothing, type TemplateResult } from "lit";
import { messageOf } from "../engine/error.ts";
import { type FullEngine, loadFullEngine } from "../engine/figures.ts";
import { attributeName, faultIn, fromAttribute, fromState, type Settings, STATE_VERSION } from "./settings.ts";
import { widgetStyles } from "./styles.ts";

const parsed = (): Promise<unknown> | undefined =>
  document.readyState === "loading"
    ? new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve))
    : undefined;

/**
 * What every Crease element shares. Data flows one way: settings → `compute` → a model → `draw`.
 * If `compute` throws, the element keeps its last good model and shows the message.
 */
export abstract class Widget<S extends Settings = Settings, Model = unknown> extends LitElement {
  static override styles: CSSResultGroup = widgetStyles;
  /** @internal Every setting, with its default. */
  static defaults: Settings = {};
  /** @internal The settings that an attribute can set. */
  static attributeSettings: string[] = [];
  /** @internal Settings that are no part of `state`, so that an old state cannot undo an author's edit. */
  static authorOnly: string[] = ["label", "for"];
  /** @internal */
  static needsEngine = true;

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: each subclass has its own list, and Lit prepares it in the getter
    return [...(super.observedAttributes ?? []), ...this.attributeSettings.map(attributeName)];
  }

  /** Resolves once the element shows its content, or says why it cannot. */
  readonly ready: Promise<void>;

  /** @internal */ protected engine!: FullEngine;
  /** @internal */ protected settings: S;
  /** @internal */ protected model: Model | undefined;
  /** @internal */ protected problem = "";
  /** @internal The settings that the defaults and the attributes give. */
  protected authored: S;

  #kind = this.constructor as typeof Widget;
  #good: S | undefined;
  #started = false;
  #loaded = false;
  #stale = true;
  #cause: "author" | "learner" | "state" = "author";
  #refusal = "";
  #markReady = () => {};

  constructor() {
    super();
    this.settings = this.authored = this.#kind.defaults as S;
    this.ready = new Promise((resolve) => {
      this.#markReady = resolve;
    });
  }

  /** @internal */ protected abstract compute(settings: S): Model;
  /** @internal */ protected abstract draw(model: Model): unknown;
  /** @internal Fetches or reads whatever `compute` needs besides the settings. */
  protected async prepare(): Promise<void> {}

  /** A JSON value. Setting it, now or in any later version of Crease, brings the element back to where it was. */
  get state(): object {
    this.settle();
    return structuredClone({ version: STATE_VERSION, ...this.#learnersPart(this.#good ?? this.settings) });
  }

  set state(state: unknown) {
    try {
      this.#set({ ...this.authored, ...fromState(state, this.#learnersPart(this.#kind.defaults)) }, "state");
    } catch (error) {
      this.#refuse(error);
    }
  }

  override attributeChangedCallback(name: string, _old: string | null, text: string | null): void {
    const setting = this.#kind.attributeSettings.find((candidate) => attributeName(candidate) === name);
    if (!setting) return;
    const patch = { [setting]: fromAttribute(text, this.#kind.defaults[setting] ?? "") };
    this.authored = { ...this.authored, ...patch };
    this.#set({ ...this.settings, ...patch }, "author");
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#started) return;
    this.#started = true;
    // A page may have set these before the element was defined, and so hidden the accessors.
    for (const name of ["question", "state"].filter((key) => Object.hasOwn(this, key))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    void this.#load();
  }

  async #load(): Promise<void> {
    try {
      if (this.#kind.needsEngine) this.engine = await loadFullEngine();
      await parsed();
      await this.prepare();
      this.#loaded = true;
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.requestUpdate();
    await this.updateComplete;
    this.#markReady();
  }

  #set(settings: S, cause: "author" | "learner" | "state"): void {
    this.settings = settings;
    this.#cause = cause;
    if (this.#loaded) this.#refusal = "";
    this.refresh();
  }

  #learnersPart(settings: Settings): Settings {
    return Object.fromEntries(Object.entries(settings).filter(([name]) => !this.#kind.authorOnly.includes(name)));
  }

  #refuse(error: unknown): void {
    this.#refusal = `The saved state could not be used: ${messageOf(error)}`;
    this.requestUpdate();
  }

  /** @internal A change that the learner made. */
  protected change(patch: Partial<S>): void {
    this.#set({ ...this.settings, ...patch }, "learner");
  }

  /** @internal Computes again, because something other than the settings changed. */
  protected refresh(): void {
    this.#stale = true;
    this.requestUpdate();
  }

  /** @internal As `refresh`, but computes now and draws in a later task, so that input gets a turn in between. */
  protected async refreshInSteps(): Promise<void> {
    this.#recompute();
    await new Promise((resolve) => setTimeout(resolve));
    this.requestUpdate();
  }

  /** @internal Applies any pending change now, so that a getter is never out of date. */
  protected settle(): void {
    if (this.#loaded && this.#stale) this.#recompute();
  }

  /** @internal Runs an action, and shows its error, if any, in the element. */
  protected async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.settle();
      this.problem = messageOf(error);
      this.requestUpdate();
    }
  }

  /** @internal */
  protected emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  /** @internal Called after a change by the learner has taken effect. */
  protected changed(): void {
    this.emit("crease-change", { id: this.id, state: this.state });
  }

  #tryWith(settings: S): string {
    try {
      const fault = faultIn(settings, this.#kind.defaults);
      if (fault) return fault;
      this.model = this.compute(settings);
      this.#good = settings;
      return "";
    } catch (error) {
      return messageOf(error);
    }
  }

  #recompute(): void {
    const cause = this.#cause;
    this.#stale = false;
    this.#cause = "author";
    this.problem = this.#tryWith(this.settings);
    if (this.problem && cause === "state") {
      const reason = this.problem;
      this.settings = this.#good ?? this.authored;
      this.problem = this.#tryWith(this.settings);
      if (!this.problem) this.#refuse(reason);
    }
    if (!this.problem && cause === "learner") queueMicrotask(() => this.changed());
  }

  /** @internal */
  protected override willUpdate(): void {
    this.settle();
  }

  /** @internal Where the element's message appears. */
  protected message(): TemplateResult {
    return html`<p class="problem" id="problem" role="alert">${this.problem || this.#refusal || nothing}</p>`;
  }

  /** @internal */
  protected override render(): TemplateResult {
    if (this.model === undefined) return html`<slot></slot><div class="widget">${this.message()}</div>`;
    // Hosts such as MkDocs bind plain keys, and cannot see that focus is in a field inside a shadow root.
    const keepKey = (event: KeyboardEvent) => {
      const inButton = event.target instanceof HTMLButtonElement;
      if (!inButton && !event.ctrlKey && !event.metaKey && !["Escape", "Tab"].includes(event.key))
        event.stopPropagation();
    };
    return html`<div class="widget" @keydown=${keepKey} @keyup=${keepKey} @keypress=${keepKey}>${this.draw(this.model)}</div>`;
  }
}

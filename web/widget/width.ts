import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Follows the width that an element has for its content, and redraws it when that changes. */
export class Width implements ReactiveController {
  /** A hidden element keeps its last width, or this one, so that it is still drawn for print. */
  pixels = 600;
  #host: ReactiveControllerHost & HTMLElement;
  #observer: ResizeObserver | undefined;

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host;
    host.addController(this);
  }

  #measure(): boolean {
    const before = this.pixels;
    this.pixels = Math.floor(this.#host.shadowRoot?.querySelector(".widget")?.clientWidth ?? 0) || before;
    return this.pixels !== before;
  }

  hostConnected(): void {
    // Redrawing changes the height, which an observer must not do to its own element within one frame.
    this.#observer = new ResizeObserver(() =>
      requestAnimationFrame(() => this.#measure() && this.#host.requestUpdate()),
    );
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }
}

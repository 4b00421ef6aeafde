import { html, type TemplateResult } from "lit";
import type { Pair } from "../engine/figures.ts";
import { show } from "../text/numbers.ts";
import type { Scales } from "./marks.ts";

export interface HandleOptions {
  name: string;
  role: string;
  at: Pair;
  /** How far an arrow key moves it with Shift held. Without Shift it moves five times as far. */
  step: Pair;
  move(to: Pair, byPointer: boolean): void;
  select?(): void;
  remove?(): void;
}

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A point that can be dragged. It is HTML, because browsers ignore `touch-action` on shapes inside an SVG. */
export function handle(
  { name, role, at, step, move, select, remove }: HandleOptions,
  { x, y }: Scales,
): TemplateResult {
  const grab = (event: PointerEvent) => (event.currentTarget as Element).setPointerCapture(event.pointerId);
  const drag = (event: PointerEvent) => {
    const target = event.currentTarget as HTMLElement;
    const box = target.parentElement?.getBoundingClientRect();
    if (!box || !target.hasPointerCapture(event.pointerId)) return;
    move([x.invert(event.clientX - box.left), y.invert(event.clientY - box.top)], true);
  };
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const stride = event.shiftKey ? 1 : 5;
    if (arrow) move([at[0] + arrow[0] * step[0] * stride, at[1] + arrow[1] * step[1] * stride], false);
    else if (remove && ["Delete", "Backspace"].includes(event.key)) remove();
    else return;
    event.preventDefault();
  };
  // Setting the property, not the attribute, is what a strict Content-Security-Policy allows.
  return html`<div class="handle ${role}" role="slider" tabindex="0" aria-label=${name} aria-valuenow=${at[0]}
    aria-valuetext="x ${show(at[0], 3)}, y ${show(at[1], 3)}" .style=${`transform:translate(${x(at[0])}px,${y(at[1])}px)`}
    @pointerdown=${grab} @pointermove=${drag} @keydown=${press} @focus=${select}></div>`;
}

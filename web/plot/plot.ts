import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Pair, View } from "../engine/figures.ts";
import { axes, layoutOf } from "./axes.ts";
import type { Scales } from "./marks.ts";

export interface PlotOptions {
  width: number;
  /** Without it, the drawing area is square. */
  height?: number;
  view: View;
  title?: string;
  /** What the plot shows now, for those who cannot see it. */
  description: string;
  /** Without them, the plot is a thumbnail with no axes. */
  labels?: [x: string, y: string];
  logY?: boolean;
  marks(scales: Scales): unknown;
  /** HTML on top of the drawing. */
  handles?(scales: Scales): unknown;
  onClick?(point: Pair): void;
  onPointer?(point: Pair, event: PointerEvent): void;
}

/** One panel. It is drawn at its size in pixels, so that text and lines are as legible on a phone. */
export function plot(options: PlotOptions): TemplateResult {
  const { labels } = options;
  const layout = layoutOf(options.view, options.width, options.height, Boolean(labels), Boolean(options.logY));
  const { left, top, width, height, inner, outer } = layout;
  const pointOf = (event: MouseEvent): Pair => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return [outer.x.invert(event.clientX - box.left), outer.y.invert(event.clientY - box.top)];
  };
  const onPointer = (event: PointerEvent) => options.onPointer?.(pointOf(event), event);
  const size = `0 0 ${options.width} ${layout.fullHeight}`;
  return html`<div class="panel" .style=${`width:${options.width}px`}>
    ${options.title ? html`<p class="title">${options.title}</p>` : nothing}
    <div class="plot">
      <svg role="img" aria-label=${options.description} width=${options.width} viewBox=${size}
        @click=${(event: MouseEvent) => options.onClick?.(pointOf(event))} @pointerdown=${onPointer} @pointermove=${onPointer} @pointerleave=${onPointer}>
        <g transform="translate(${left} ${top})">
          ${labels ? guard([layout, ...labels], () => axes(layout, labels)) : nothing}
          <rect class="frame" width=${width} height=${height}></rect>
          <svg width=${width} height=${height}>${options.marks(inner)}</svg>
        </g>
      </svg>
      ${options.handles?.(outer)}
    </div>
  </div>`;
}

const GAP = 12;

/** The width of each of `columns` panels in a row. */
export const panelWidth = (total: number, columns: number): number =>
  Math.floor((total - GAP * (columns - 1)) / columns);

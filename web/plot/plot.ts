import { html, nothing, svg, type TemplateResult } from "lit";
import type { Pair, View } from "../engine/figures.ts";
import { show } from "../text/numbers.ts";
import type { Scales } from "./marks.ts";
import { linear, logarithmic } from "./scale.ts";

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

const tickLabel = (value: number): string => show(value, 10);

function axes({ x, y }: Scales, width: number, height: number, xTicks: number[], yTicks: number[], labels: string[]) {
  return svg`
    ${xTicks.map(
      (tick) => svg`<path class="rule ${tick === 0 ? "zero" : ""}" d="M${x(tick)} 0V${height}"></path>
        <text x=${x(tick)} y=${height + 15} text-anchor="middle">${tickLabel(tick)}</text>`,
    )}
    ${yTicks.map(
      (tick) => svg`<path class="rule ${tick === 0 ? "zero" : ""}" d="M0 ${y(tick)}H${width}"></path>
        <text x="-6" y=${y(tick) + 4} text-anchor="end">${tickLabel(tick)}</text>`,
    )}
    <text class="label" x=${width} y=${height + 30} text-anchor="end">${labels[0]}</text>
    <text class="label" x="0" y="-7">${labels[1]}</text>`;
}

/** One panel. It is drawn at its size in pixels, so that text and lines are as legible on a phone. */
export function plot(options: PlotOptions): TemplateResult {
  const { view, labels } = options;
  const yScale = options.logY ? logarithmic : linear;
  const yTicks = yScale(view.y, [1, 0]).ticks(Math.max(4, (options.height ?? options.width) / 55));
  const longest = Math.max(0, ...yTicks.map((tick) => tickLabel(tick).length));
  const [left, top, right, bottom] = labels ? [Math.max(24, 9 + 6.6 * longest), 20, 16, 35] : [1, 1, 1, 1];
  const width = Math.max(options.width - left - right, 20);
  const height = options.height ? options.height - top - bottom : width;
  const inner = { x: linear(view.x, [0, width]), y: yScale(view.y, [height, 0]) };
  const outer = { x: linear(view.x, [left, left + width]), y: yScale(view.y, [top + height, top]) };

  const pointOf = (event: MouseEvent): Pair => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return [outer.x.invert(event.clientX - box.left), outer.y.invert(event.clientY - box.top)];
  };
  const onPointer = (event: PointerEvent) => options.onPointer?.(pointOf(event), event);
  const size = `0 0 ${options.width} ${top + height + bottom}`;
  return html`<div class="panel" .style=${`width:${options.width}px`}>
    ${options.title ? html`<p class="title">${options.title}</p>` : nothing}
    <div class="plot">
      <svg role="img" aria-label=${options.description} width=${options.width} viewBox=${size}
        @click=${(event: MouseEvent) => options.onClick?.(pointOf(event))} @pointerdown=${onPointer} @pointermove=${onPointer} @pointerleave=${onPointer}>
        <g transform="translate(${left} ${top})">
          ${labels ? axes(inner, width, height, inner.x.ticks(Math.max(3.6, width / 70)), yTicks, labels) : nothing}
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

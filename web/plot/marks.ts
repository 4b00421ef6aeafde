import { type SVGTemplateResult, svg } from "lit";
import type { Strokes } from "../engine/figures.ts";
import type { Scale } from "./scale.ts";

export interface Scales {
  x: Scale;
  y: Scale;
}

/** Each is a class in plot/styles.ts. */
export type Shape = "dot" | "ring" | "diamond" | "cap";

const pixel = (value: number): number => Math.round(value * 10) / 10;

function trace(points: Strokes, { x, y }: Scales, step: (place: string, penUp: boolean) => string): string {
  let path = "";
  let penUp = true;
  for (let i = 0; i < points.length; i += 2) {
    const lifts = Number.isNaN(points[i]);
    if (!lifts) path += step(`${pixel(x(points[i] as number))} ${pixel(y(points[i + 1] as number))}`, penUp);
    penUp = lifts;
  }
  return path;
}

/** `role` is the CSS class that says what the line means. All strokes share one path, however many there are. */
export const line = (role: string, points: Strokes, scales: Scales): SVGTemplateResult =>
  svg`<path class="line ${role}" d=${trace(points, scales, (place, penUp) => (penUp ? "M" : "L") + place)}></path>`;

export function outlineOf(shape: Shape, r: number): string {
  if (shape === "cap") return `m${-r} 0h${2 * r}`;
  if (shape === "diamond") return `m${-r} 0l${r} ${-r} ${r} ${r} ${-r} ${r}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

export function markers(role: string, shape: Shape, points: Strokes, scales: Scales, radius = 4): SVGTemplateResult {
  const outline = outlineOf(shape, radius);
  return svg`<path class="${shape} ${role}" d=${trace(points, scales, (place) => `M${place}${outline}`)}></path>`;
}

export const errorBar = (ends: Strokes, scales: Scales): SVGTemplateResult[] => [
  line("error", ends, scales),
  markers("error", "cap", ends, scales, 5),
];

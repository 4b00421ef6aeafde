import { type SVGTemplateResult, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Strokes } from "../engine/figures.ts";
import type { Scale } from "./scale.ts";

export interface Scales {
  x: Scale;
  y: Scale;
}

/** Each is a class in plot/styles.ts. */
export type Shape = "dot" | "ring" | "diamond" | "cap";

const pixel = (value: number): number => Math.round(value * 10) / 10;

/** A line through the points or, with `outline`, that shape at each. */
function trace(points: Strokes, { x, y }: Scales, outline: string): string {
  let path = "";
  let penUp = true;
  for (let i = 0; i < points.length; i += 2) {
    const lifts = Number.isNaN(points[i]);
    if (!lifts)
      path += `${penUp || outline ? "M" : "L"}${pixel(x(points[i] as number))} ${pixel(y(points[i + 1] as number))}${outline}`;
    penUp = lifts;
  }
  return path;
}

/** Points that are the very same list, and have not been added to, are traced only once. */
const traced = (classes: string, points: Strokes, scales: Scales, outline = ""): SVGTemplateResult =>
  svg`<path class=${classes} d=${guard([points, points.length, scales, outline], () => trace(points, scales, outline))}></path>`;

/** `role` is the CSS class that says what the line means. All strokes share one path, however many there are. */
export const line = (role: string, points: Strokes, scales: Scales): SVGTemplateResult =>
  traced(`line ${role}`, points, scales);

export function outlineOf(shape: Shape, r: number): string {
  if (shape === "cap") return `m${-r} 0h${2 * r}`;
  if (shape === "diamond") return `m${-r} 0l${r} ${-r} ${r} ${r} ${-r} ${r}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

export const markers = (role: string, shape: Shape, points: Strokes, scales: Scales, radius = 4): SVGTemplateResult =>
  traced(`${shape} ${role}`, points, scales, outlineOf(shape, radius));

export const errorBar = (ends: Strokes, scales: Scales): SVGTemplateResult[] => [
  line("error", ends, scales),
  markers("error", "cap", ends, scales, 5),
];

import { type SVGTemplateResult, svg } from "lit";
import type { View } from "../engine/figures.ts";
import { show } from "../text/numbers.ts";
import type { Scales } from "./marks.ts";
import { linear, logarithmic } from "./scale.ts";

/** Where the drawing area lies in a panel, in pixels. */
interface Layout extends Record<"left" | "top" | "width" | "height" | "fullHeight", number> {
  /** From the corner of the drawing area, and from that of the panel. */
  inner: Scales;
  outer: Scales;
  yTicks: number[];
}

const tickLabel = (value: number): string => show(value, 10);

const layouts = new WeakMap<View, Map<string, Layout>>();

/** The same view and size give the very same layout, which is how marks know that they need not be traced again. */
export function layoutOf(view: View, fullWidth: number, fullHeight = 0, labelled = false, logY = false): Layout {
  const key = `${fullWidth} ${fullHeight} ${labelled} ${logY}`;
  const known = layouts.get(view) ?? new Map<string, Layout>();
  const layout = known.get(key) ?? layOut(view, fullWidth, fullHeight, labelled, logY);
  layouts.set(view, known.set(key, layout));
  return layout;
}

function layOut(view: View, fullWidth: number, fullHeight: number, labelled: boolean, logY: boolean): Layout {
  const yScale = logY ? logarithmic : linear;
  const yTicks = yScale(view.y, [1, 0]).ticks(Math.max(4, (fullHeight || fullWidth) / 55));
  const longest = Math.max(0, ...yTicks.map((tick) => tickLabel(tick).length));
  const [left, top, right, bottom] = labelled ? [Math.max(24, 9 + 6.6 * longest), 20, 16, 35] : [1, 1, 1, 1];
  const width = Math.max(fullWidth - left - right, 20);
  const height = fullHeight ? fullHeight - top - bottom : width;
  const inner = { x: linear(view.x, [0, width]), y: yScale(view.y, [height, 0]) };
  const outer = { x: linear(view.x, [left, left + width]), y: yScale(view.y, [top + height, top]) };
  return { left, top, width, height, fullHeight: top + height + bottom, inner, outer, yTicks };
}

export function axes({ inner: { x, y }, width, height, yTicks }: Layout, labels: string[]): SVGTemplateResult {
  return svg`
    ${x.ticks(Math.max(3.6, width / 70)).map(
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

import type { Pair } from "../engine/figures.ts";

/** Turns values into pixels along one axis, and back. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  ticks(count: number): number[];
}

/** Browsers drop a path whose coordinates are too large. */
const FAR = 1e6;

export function linear([from, to]: Pair, [start, end]: Pair): Scale {
  const perUnit = (end - start) / (to - from);
  return Object.assign((value: number) => Math.max(-FAR, Math.min(FAR, start + (value - from) * perUnit)), {
    invert: (pixel: number) => from + (pixel - start) / perUnit,
    ticks(count: number) {
      const rough = (to - from) / count;
      const power = 10 ** Math.floor(Math.log10(rough));
      const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
      const first = Math.ceil(from / step - 1e-9);
      const length = Math.min(Math.floor(to / step + 1e-9) - first + 1, 2 * count + 1);
      return Array.from({ length }, (_, k) => (first + k) * step);
    },
  });
}

export function logarithmic([from, to]: Pair, pixels: Pair): Scale {
  const powers = linear([Math.log10(from), Math.log10(to)], pixels);
  return Object.assign((value: number) => powers(Math.log10(value)), {
    invert: (pixel: number) => 10 ** powers.invert(pixel),
    ticks: (count: number) =>
      powers
        .ticks(count)
        .filter(Number.isInteger)
        .map((power) => 10 ** power),
  });
}

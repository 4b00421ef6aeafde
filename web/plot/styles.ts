import { css } from "lit";

/** One colour means one thing throughout, and each is backed by a dash or a shape. */
export const plotStyles = css`
  .target { color: var(--crease-target, light-dark(#00848a, #4fd6d2)); }
  .network, .hinge, .shade, .mesh { color: var(--accent); }
  .knot { color: var(--crease-knot, light-dark(#7a3fd0, #c5a3ff)); }
  .error { color: var(--crease-error, light-dark(#c4187a, #ff7ac0)); }
  .marker { color: var(--crease-marker, light-dark(#a87400, #f5c84c)); }
  .shallow { color: var(--crease-shallow, light-dark(#6b7280, #a3aab6)); }
  .series-0 { color: var(--crease-series-1, light-dark(#c2500a, #ffa05c)); }
  .series-1 { color: var(--crease-series-2, light-dark(#1d7a37, #6fdc8c)); }
  .series-2 { color: var(--crease-series-3, light-dark(#1c2230, #eef0f5)); }
  .series-3 { color: var(--crease-series-4, light-dark(#8a5a44, #d9b8a0)); }

  .line, .ring, .cap { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
  .dot, .diamond { fill: currentColor; }
  .line.target { stroke-width: 2.5; stroke-dasharray: 6 4; }
  .line.error, .line.marker { stroke-width: 3; }
  .line.shallow { stroke-width: 3; }
  .line.hinge { stroke-width: 1; stroke-opacity: 0.55; }
  .line.mesh { stroke-width: 1; stroke-opacity: 0.75; }
  .line.series-1 { stroke-dasharray: 7 2; }
  .line.series-2 { stroke-dasharray: 2 2; }
  .line.series-3 { stroke-dasharray: 7 2 2 2; }
  .line.fine { stroke-width: 1.1; }
  .line.dense { stroke-width: 0.6; stroke-dasharray: none; }
  .line.dotted { stroke-width: 1.5; stroke-dasharray: 2 3; }
  .line.shade, .line.band, .line.picked { fill: currentColor; }
  .line.shade, .line.band { stroke: none; }
  .line.band { fill-opacity: 0.07; }
  .line.picked { fill-opacity: 0.45; stroke-width: 2; }

  .panels { display: flex; flex-wrap: wrap; gap: 8px 12px; }
  .panel { width: min-content; }
  .title { margin: 0; overflow: hidden; font-size: 0.92em; font-weight: 600; text-overflow: ellipsis; white-space: nowrap; height: 1.5em; contain: strict; }
  .plot { position: relative; contain: layout; }
  .plot > svg { display: block; user-select: none; }
  .drawing .plot > svg { cursor: crosshair; touch-action: none; }
  text { fill: var(--muted); font-size: 11.5px; font-variant-numeric: tabular-nums; }
  text.label { font-size: 12px; font-style: italic; }
  .rule, .frame { fill: none; stroke: currentColor; stroke-opacity: 0.09; }
  .rule.zero { stroke-opacity: 0.32; }
  .frame { stroke-opacity: 0.2; }

  .handle { position: absolute; top: 0; left: 0; width: 32px; height: 32px; margin: -16px; border-radius: 50%; cursor: grab; touch-action: none; }
  .handle::after { position: absolute; inset: 8px; border: 3px solid; border-radius: inherit; background: var(--paper); content: ""; }
  .handle.square::after { border-radius: 2px; }
  .handle.chosen::after, .handle:hover::after { background: currentColor; }
  .handle:active { cursor: grabbing; }

  .legend { display: flex; flex-wrap: wrap; gap: 0.1em 1.1em; margin: 0; padding: 0; font-size: 0.92em; list-style: none; }
  .legend li { display: flex; gap: 0.4em; align-items: center; }
  .legend svg { flex: none; }

  @media print {
    /* The page is narrower on paper than it was on screen, and nothing is redrawn for it. */
    .panel { max-width: 100%; }
    .plot > svg { width: 100%; }
    .handle { display: none; }
  }
`;

import { css } from "lit";

/** For an author's text inside an element. The classes are Temml's, for what MathML Core leaves to CSS. */
export const proseStyles = css`
  legend, .option > span { min-width: 0; max-width: 100%; }
  .unbroken { white-space: nowrap; }
  :is(.prose, .note) :is(img, pre, table) { display: block; max-width: 100%; margin: 0.5em 0; }
  .option > span > :is(img, pre, table):first-child { display: inline-block; margin: 0; vertical-align: middle; }
  :is(.prose, .note) pre { padding: 0.6em 0.8em; border-radius: 6px; background: color-mix(in srgb, currentColor 7%, transparent); font-size: 0.8em; overflow: auto hidden; }
  :is(.prose, .note) table { overflow: auto hidden; border-collapse: collapse; font-size: 0.92em; overflow-wrap: normal; }
  :is(.prose, .note) :is(th, td) { padding: 0.25em 1.2em 0.25em 0; border-bottom: 1px solid var(--faint); text-align: start; }

  /* Only a font with a MATH table can stretch a bracket or a root. */
  math:has(annotation), semantics :is(mo[fence]:not([stretchy="false"]), mo[stretchy="true"], mo[movablelimits]) {
    font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre", "Noto Sans Math", math;
  }
  semantics :is(mi[data-styled], mi[data-styled]:not([mathvariant])) { font-family: inherit; font-style: normal; }
  semantics { direction: ltr; }
  .mathcal { font-feature-settings: "ss01"; }
  .tml-left { text-align: left; }
  .tml-right { text-align: right; }
  .tml-sml-pad { padding-left: 0.05em; }
  .tml-med-pad, .tml-lrg-pad { padding-left: 0.1em; }
  .tml-vec { font-family: inherit; scale: 0.75; }
  @supports (not (-webkit-backdrop-filter: blur(1px))) and (not (-moz-appearance: none)) {
    /* Chromium alone has no menclose. */
    .tml-overline { padding-top: 0.1em; border-top: 0.065em solid; }
    .tml-underline { padding-bottom: 0.1em; border-bottom: 0.065em solid; }
    .tml-fbox { padding: 3pt; border: 1px solid; }
    [notation*="strike"] { background: linear-gradient(var(--across), #0000 46%, currentColor 0 54%, #0000 0); --across: to top left; }
    [notation="downdiagonalstrike"] { --across: to top right; }
    [notation="horizontalstrike"] { --across: to top; }
    .tml-hat-1, .tml-tilde-2 { scale: 1.9 1; }
    .tml-hat-2, .tml-hat-3, .tml-hat-4, .tml-tilde-3, .tml-tilde-4 { scale: 3.5 1; }
    .tml-left { text-align: -webkit-left; }
    .tml-right { text-align: -webkit-right; }
  }
`;

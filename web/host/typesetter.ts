import katex from "katex";

/** MathML needs no style sheet or fonts, so it works inside any shadow root. The TeX may be a stranger's. */
export const typeset = (tex: string, display: boolean): string =>
  katex.renderToString(tex, { output: "mathml", displayMode: display, strict: false, trust: false, maxSize: 10 });

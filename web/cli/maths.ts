import katex from "katex";
import { messageOf } from "../engine/error.ts";
import { escapeHtml } from "../text/html.ts";
import type { Source } from "./source.ts";

/** Typeset for the eye, with MathML for screen readers. With `mathml`, only that, which is what elements reuse. */
export function typesetAt(
  source: Source,
  line: number,
  tex: string,
  displayMode: boolean,
  output: "htmlAndMathml" | "mathml" = "htmlAndMathml",
): string {
  try {
    return katex.renderToString(tex, { displayMode, output, strict: false });
  } catch (error) {
    const reason = error instanceof katex.ParseError ? error.rawMessage : messageOf(error);
    source.fault(
      source.find(tex, line),
      `Bad TeX in “${tex.trim().slice(0, 60)}”: ${reason}. Mend it, or write \\$ for a dollar sign.`,
    );
    return escapeHtml(tex);
  }
}

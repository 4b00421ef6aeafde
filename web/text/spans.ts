import { escapeHtml } from "./html.ts";

interface Span {
  kind: "text" | "code" | "strong" | "em" | "maths" | "display" | "break";
  text: string;
}

// A dollar opens maths only before a non-space, and closes it only after one and not before a digit: prices stay text.
const PATTERNS: [Span["kind"], RegExp][] = [
  ["text", /\\([$*`])/],
  ["code", /`([^`]+)`/],
  ["display", /\$\$([^$]+)\$\$/],
  ["display", /\\\[(.{1,2000}?)\\\]/],
  ["maths", /\\\((.{1,2000}?)\\\)/],
  ["maths", /\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)/],
  ["strong", /(?<![\w)])\*\*(?!\s)([^*$]+)(?<!\s)\*\*/],
  ["em", /(?<![\w)*])\*(?!\s)([^*$]+)(?<!\s)\*/],
  ["break", /(\n[ \t\r]*\n)\s*/],
];
const ANY = new RegExp(PATTERNS.map(([, pattern]) => pattern.source).join("|"), "gs");

/** The little markup that prompts, feedback and cards may use. There are no links or tags: all else is text. */
function spansOf(source: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const match of source.matchAll(ANY)) {
    const group = match.findLastIndex((text) => text !== undefined);
    spans.push({ kind: "text", text: source.slice(end, match.index) });
    spans.push({ kind: PATTERNS[group - 1]?.[0] ?? "text", text: match[group] ?? "" });
    end = match.index + match[0].length;
  }
  return [...spans, { kind: "text" as const, text: source.slice(end) }].filter((span) => span.text);
}

/** The same text as HTML, with `maths` deciding what becomes of the TeX. */
export function spansToHtml(source: string, maths: (tex: string, display: boolean) => string): string {
  const htmlOf = ({ kind, text }: Span): string => {
    if (kind === "maths" || kind === "display") return maths(text, kind === "display");
    if (kind === "break") return "<br><br>";
    return kind === "text" ? escapeHtml(text) : `<${kind}>${escapeHtml(text)}</${kind}>`;
  };
  return spansOf(source.trim()).map(htmlOf).join("");
}

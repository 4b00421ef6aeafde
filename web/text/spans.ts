// The little markup that prompts, feedback and cards may use. There are no links or tags: all else is text.
import { attributesOf, escapeHtml } from "./html.ts";

export interface Image {
  address: string;
  alt: string;
  /** As typed, which is what is shown unless the page supplies that image. */
  text: string;
}

export type Span =
  string | { tex: string; display: boolean } | Image | { tag: string; children: Span[]; className?: string };

// A dollar opens maths only before a non-space, and closes it only after one and not before a digit: prices stay text.
const DOLLAR_MATHS = /\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)/;
/** With a space inside a dollar it must hold a TeX command, and neither dollar may belong to a number or a word. */
export const SPACED_MATHS =
  /(?<!\d\s?|\$)\$(?![\d$])(?=\s|[^$]*\s\$)(?=[^$]*\\[a-zA-Z])((?:\\[^(]|[^$\\`])+)\$(?![\w\\$]| \d+[.,]\d\d\b)/;
export const GITHUB_MATHS = /\$`([^`]+)`\$/;

const LISTING = /^( *)(`{3,})[^`\n]*\n([\s\S]*?)\n *\2 *$/;
const DELIMITER_ROW = /(?=.*\|)[ |:]*-[ |:-]*$/;
const BLOCK = new RegExp(`${LISTING.source}|^(?=.*\\|).*\\n${DELIMITER_ROW.source}(?:\\n.*\\|.*)*`, "gm");

const node = (tag: string, ...children: Span[]): Span => ({ tag, children });
const maths = (display: boolean) => (tex: string) => [{ tex, display }];
const BREAK = node("br");

function imageOf(text: string): Image {
  const middle = text.indexOf("](");
  return { alt: text.slice(2, middle), address: text.slice(middle + 2, -1).replace(/^<|>$/g, ""), text };
}

/** Each pattern has one group. */
const PATTERNS: [RegExp, (text: string) => Span[]][] = [
  [/\\([$*`])/, (sign) => [sign]],
  [GITHUB_MATHS, maths(false)],
  [/`([^`]+)`/, (text) => [node("code", text)]],
  [/\$\$([^$]+)\$\$/, maths(true)],
  [/\\\[(.{1,2000}?)\\\]/, maths(true)],
  [/\\\((.{1,2000}?)\\\)/, maths(false)],
  [DOLLAR_MATHS, maths(false)],
  [SPACED_MATHS, maths(false)],
  [/(!\[[^\]]{0,500}\]\((?:<[^<>\n]+>|[^()\s]+)\))/, (text) => [imageOf(text)]],
  [/(?<![\w)])\*\*(?!\s)([^*$]+)(?<!\s)\*\*/, (text) => [node("strong", text)]],
  [/(?<![\w)*])\*(?!\s)([^*$]+)(?<!\s)\*/, (text) => [node("em", text)]],
  [/(\n[ \t\r]*\n)\s*/, () => [BREAK]],
];
const INLINE = new RegExp(PATTERNS.map(([pattern]) => pattern.source).join("|"), "gs");

/** The matches of `pattern` and the text between them, in order. */
function split<T>(
  text: string,
  pattern: RegExp,
  between: (text: string) => T[],
  of: (match: RegExpExecArray) => T[],
): T[] {
  const parts: T[] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(...between(text.slice(end, match.index)), ...of(match));
    end = match.index + match[0].length;
  }
  return [...parts, ...between(text.slice(end))];
}

function spansOfMatch(match: RegExpExecArray): Span[] {
  const group = match.findLastIndex((part) => part !== undefined);
  return PATTERNS[group - 1]?.[1](match[group] ?? "") ?? [];
}

const isMaths = (span: Span | undefined, display: boolean): boolean =>
  typeof span === "object" && "tex" in span && span.display === display;

/** A browser would break a line between a formula and the punctuation after it, and so leave that alone on the next. */
function withPunctuationAttached(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans) {
    const [, punctuation, rest = ""] = (typeof span === "string" && /^([.,;:?!)]+)(.*)/s.exec(span)) || [];
    if (punctuation && isMaths(result.at(-1), false))
      result.push({ tag: "span", className: "unbroken", children: [...result.splice(-1), punctuation] }, rest);
    else result.push(span);
  }
  return result;
}

function inlineSpans(text: string): Span[] {
  const spans = split(text.trim(), INLINE, (plain) => (plain ? [plain] : []), spansOfMatch);
  // A displayed formula has margins of its own, so a blank line beside it adds nothing.
  const isBesideDisplay = (index: number) => isMaths(spans[index - 1], true) || isMaths(spans[index + 1], true);
  return withPunctuationAttached(
    spans.flatMap((span, index) => (span !== BREAK ? [span] : isBesideDisplay(index) ? [] : [BREAK, BREAK])),
  );
}

/** Stands in for a bar that does not end a cell. A lesson cannot hold this character. */
export const INNER_BAR = "\0";

const CELL_END = /(?<!\\)\|/g;

export const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(CELL_END);

/** Bars in maths or code end no cell. A row that fits its table is left alone, since its dollars may be prices. */
export const hideInnerBars = (row: string, columns: number): string =>
  cellsOf(row).length > columns ? row.replace(INLINE, (span) => span.replace(CELL_END, INNER_BAR)) : row;

function tableOf(text: string): Span {
  const [head = "", delimiter = "", ...body] = text.split("\n");
  const unescaped = (span: Span) => (typeof span === "string" ? span.replaceAll("\\|", "|") : span);
  const rowOf = (tag: string) => (row: string) => {
    const cells = cellsOf(hideInnerBars(row, cellsOf(delimiter).length));
    return node(
      "tr",
      ...cells.map((cell) => node(tag, ...inlineSpans(cell.replaceAll(INNER_BAR, "|")).map(unescaped))),
    );
  };
  return node("table", rowOf("th")(head), ...body.map(rowOf("td")));
}

function blockOf([text, indent, , code]: RegExpExecArray): Span[] {
  if (code === undefined) return [tableOf(text)];
  return [node("pre", node("code", code.replace(new RegExp(`^${indent}`, "gm"), "")))];
}

export const spansOf = (text: string): Span[] => split(text.replace(/\r\n?/g, "\n"), BLOCK, inlineSpans, blockOf);

/** The same text, with `edit` applied to the TeX of each formula. */
export function editMaths(text: string, edit: (tex: string) => string): string {
  const edited = (match: RegExpExecArray): string => {
    const [span] = spansOfMatch(match);
    if (typeof span !== "object" || !("tex" in span)) return match[0];
    const tex = edit(span.tex);
    if (tex === span.tex) return match[0];
    if (!tex.trim()) return "";
    // Brackets, because the new TeX may hold a dollar.
    return span.display ? `\\[${tex}\\]` : `\\(${tex}\\)`;
  };
  const inText = (part: string) =>
    split(
      part,
      INLINE,
      (plain) => [plain],
      (match) => [edited(match)],
    );
  return split(text, new RegExp(LISTING, "gm"), inText, ([listing]) => [listing]).join("");
}

/** The same text as HTML. The two functions decide what becomes of the TeX and of the images. */
export function spansToHtml(
  text: string,
  typeset: (tex: string, display: boolean) => string,
  imageHtml: (image: Image) => string | undefined = () => undefined,
): string {
  const htmlOf = (span: Span): string => {
    if (typeof span === "string") return escapeHtml(span);
    if ("tex" in span) return typeset(span.tex, span.display);
    if ("address" in span) return imageHtml(span) ?? escapeHtml(span.text);
    return span === BREAK
      ? "<br>"
      : `<${span.tag}${attributesOf({ class: span.className })}>${span.children.map(htmlOf).join("")}</${span.tag}>`;
  };
  return spansOf(text).map(htmlOf).join("");
}

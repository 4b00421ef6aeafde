import type { Passage } from "../page/data.ts";
import type { Lesson } from "./lesson.ts";
import { decodeEntities } from "./markdown.ts";

const LEAF = "(<m[in](?: [^>]*)?>[^<]*</m[in]>)";

/** MathML as a line of text, with no TeX: x^2, 1/2. */
const mathsAsText = (mathml: string): string =>
  mathml
    .replace(/<annotation.*?<\/annotation>/gs, "")
    .replace(new RegExp(`<msup>${LEAF}`, "g"), "$1^")
    .replace(new RegExp(`<mfrac>${LEAF}`, "g"), "$1/")
    .replace(/<mo>([=+−≤≥<>→]|&[lg]t;)<\/mo>/g, " $1 ")
    .replace(/<[^>]*>|[\u2061\u2062]/g, "");

/** KaTeX writes each formula twice. This drops the copy for the eye, which is spans nested to any depth. */
function withoutVisualMaths(html: string): string {
  let depth = 0;
  return html.replace(/<span class="katex-html"[^>]*>|<span[^>]*>|<\/span>|<[^>]*>|[^<]+/g, (part) => {
    const inside = depth > 0 || part.startsWith('<span class="katex-html"');
    if (inside) depth += part.startsWith("<span") ? 1 : part === "</span>" ? -1 : 0;
    return inside ? "" : part;
  });
}

function plainText(html: string): string {
  const text = html
    .replace(/<math.*?<\/math>/gs, mathsAsText)
    .replace(/<\/(p|li|h\d|td|th|summary|div|pre)>|<br>/g, " ")
    .replace(/<[^>]*>/g, "");
  return decodeEntities(text).replace(/\s+/g, " ").trim();
}

/** A lesson cut at each heading, block and question, so that a search lands near what it found. */
export function passagesOf(lesson: Lesson): Passage[] {
  // The answers to checks are left out, so that a search does not give them away.
  const html = withoutVisualMaths(
    lesson.html.replace(
      /<(script|style).*?<\/\1>|<a class="anchor".*?<\/a>|<details><summary>Answer<.*?<\/details>/gs,
      "",
    ),
  );
  const passages: Passage[] = [
    { url: lesson.url, lesson: lesson.title, section: lesson.title, text: lesson.meta.summary ?? "" },
  ];
  let heading = { id: "", text: lesson.title };
  for (const part of html.split(
    /(?=<(?:h\d|details|section|figure|crease-c\w+) [^>]*\bid=")|(?<=<\/(?:details|section|figure|crease-c\w+)>\n)/,
  )) {
    const id = /^<(?:h\d|details|section|figure|crease-c\w+) [^>]*\bid="([^"]*)"/.exec(part)?.[1];
    const title = /^<h\d.*?<\/h\d>/s.exec(part)?.[0] ?? "";
    if (title) heading = { id: id ?? "", text: plainText(title) };
    const text = plainText(part.slice(title.length));
    const url = `${lesson.url}#${encodeURIComponent(decodeEntities(id ?? heading.id))}`;
    if (text) passages.push({ url, lesson: lesson.title, section: heading.text, text });
  }
  return passages;
}

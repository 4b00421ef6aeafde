import type { Directive } from "./directives.ts";
import type { Lesson } from "./lesson.ts";

/** The HTML before and after a block's Markdown. `title` is HTML already. */
type Wrap = (lesson: Lesson, title: string, id: string) => [open: string, close: string];

const numbered =
  (kind: string): Wrap =>
  (lesson, title, id) => [
    `<section class="block ${kind.toLowerCase()}" id="${id}"><p class="block-title"><b>${kind} ${lesson.next(kind)}</b> ${title}</p>`,
    "</section>",
  ];

const folded =
  (kind: string, fallback: string): Wrap =>
  (_, title, id) => [`<details class="${kind}" id="${id}"><summary>${title || fallback}</summary>`, "</details>"];

export const PROSE_BLOCKS: Record<string, Wrap> = {
  definition: numbered("Definition"),
  theorem: numbered("Theorem"),
  proof: (_, title, id) => [
    `<section class="block proof" id="${id}"><p class="block-title"><b>Proof</b> ${title}</p>`,
    "</section>",
  ],
  aside: folded("aside", "Aside"),
  answer: folded("answer", "Answer"),
  figure: (_, __, id) => [`<figure id="${id}">`, "</figcaption></figure>"],
};

/** In a figure, what follows the first element or image is its caption. */
export const captionStart = (lesson: Lesson, title: string): string =>
  `<figcaption><p class="caption-title"><b>Figure ${lesson.next("Figure")}${title ? ". " : ""}${title}</b></p>`;

/** MyST calls a block's id its label or its name. */
export const ID_OPTIONS = ["label", "name"];

export function idOf(lesson: Lesson, { name, title, options, line }: Directive): string {
  const given = options.label ?? options.name;
  return given ? lesson.claimId(given, line) : lesson.slug(`${name} ${title.replace(/\\\w+/g, "")}`, line);
}

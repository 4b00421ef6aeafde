import { messageOf } from "../engine/error.ts";
import type { Question } from "../engine/question.ts";
import { cardsFrom } from "../text/cards.ts";
import { attributesOf, escapeHtml, jsonForScript } from "../text/html.ts";
import { spansToHtml } from "../text/spans.ts";
import { youTubeId } from "../text/youtube.ts";
import type { Directive } from "./directives.ts";
import type { Lesson } from "./lesson.ts";
import { typesetAt } from "./maths.ts";
import { readTextFields, readYaml, type Yaml } from "./yaml.ts";

// Each of these blocks becomes an element. Its children are what a reader without script sees.

const script = (content: unknown): string => `<script type="application/json">${jsonForScript(content)}</script>`;

const richAt = (lesson: Lesson, line: number) => (text: string | undefined) =>
  spansToHtml(text ?? "", (tex, display) => typesetAt(lesson.source, line, tex, display, "mathml"));

/** Runs `check`, and reports its error on the line of the field that the message starts with. */
function passes(lesson: Lesson, yaml: Yaml, check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch (error) {
    const message = messageOf(error);
    const unknown = /unknown field “(.*?)”/.exec(message)?.[1] ?? "";
    const path = /^(?:question|cards)?([\w.[\]]*)/.exec(message)?.[1] ?? "";
    lesson.source.fault(yaml.lineOf(`${path}.${unknown}`), message);
    return false;
  }
}

function questionIn(
  lesson: Lesson,
  { start, end, line }: Directive,
  defaults = {},
): (Question & { id: string }) | undefined {
  const yaml = readYaml(lesson.source, start, end);
  if (!yaml) return undefined;
  const question = { ...defaults, ...(typeof yaml.value === "object" && yaml.value) } as Question;
  if (typeof question.id === "string") lesson.claimId(question.id, yaml.lineOf("id"));
  else
    lesson.source.fault(
      line,
      "This question has no id. Add a line such as “id: first-count”, and never change it: progress is stored under it.",
    );
  if (!question.prompt) lesson.source.fault(line, "This question has no prompt. Add a line that starts “prompt:”.");
  return passes(lesson, yaml, () => lesson.engine.call("audit", { question }))
    ? { ...question, id: question.id ?? "" }
    : undefined;
}

function keyOf(lesson: Lesson, variant: Question & { answer: unknown }): string {
  const terms = lesson.engine.call("reading", { question: variant, seed: 0, typed: String(variant.answer) });
  return `<math>${terms.join("")}</math>.`;
}

function questionFallback(
  lesson: Lesson,
  question: Question,
  line: number,
  label: string,
  withAnswer: boolean,
): string {
  const rich = richAt(lesson, line);
  const variant = lesson.engine.variant(question);
  const options = variant.kind === "choice" ? variant.options : [];
  const feedback = (variant.kind === "choice" ? options : (variant.mistakes ?? [])).map((item) => item.feedback);
  for (const text of [...feedback, ...(variant.hints ?? [])]) rich(text); // only to find bad TeX now
  const answer =
    variant.kind === "choice"
      ? options.flatMap(({ correct, text }) => (correct ? [rich(text)] : [])).join(" ")
      : keyOf(lesson, variant);
  const explanation = rich(variant.explanation);
  const list = options.map(({ text }) => `<li>${rich(text)}</li>`).join("");
  const posed = `<p><b>${escapeHtml(label)}.</b> ${rich(variant.prompt)}</p>${list && `<ul>${list}</ul>`}`;
  return `<div class="fallback">${posed}${withAnswer ? `<details><summary>Answer</summary><p>${answer} ${explanation}</p></details>` : ""}</div>`;
}

export const ELEMENT_BLOCKS: Record<string, (lesson: Lesson, directive: Directive) => string> = {
  check(lesson, directive) {
    const label = directive.title || `Check ${lesson.next("Check")}`;
    const question = questionIn(lesson, directive);
    if (!question) return "";
    lesson.checks.set(question.id, question);
    const fallback = questionFallback(lesson, question, directive.line, label, true);
    return `<crease-check${attributesOf({ id: question.id, label })}>${script(question)}${fallback}</crease-check>`;
  },

  predict(lesson, directive) {
    const label = directive.title || `Prediction ${lesson.next("Prediction")}`;
    const question = questionIn(lesson, directive, { kind: "choice", shuffle: false });
    if (!question) return "";
    if (question.kind !== "choice") lesson.source.fault(directive.line, "A prediction must be of kind choice.");
    lesson.predictions.set(question.id, question);
    const fallback = questionFallback(lesson, question, directive.line, label, false);
    return `<crease-predict${attributesOf({ id: question.id, label })}>${script(question)}${fallback}</crease-predict>`;
  },

  reveal(lesson, { title, line }) {
    const question = lesson.predictions.get(title);
    if (!lesson.ids.has(title))
      lesson.source.fault(line, `No prediction above has the id “${title}”. Write {reveal} and then its id.`);
    if (!question) return "";
    const id = lesson.claimId(`${title}-reveal`, line);
    return `<crease-reveal${attributesOf({ id, for: title })}>${questionFallback(lesson, question, line, "Your prediction", true)}</crease-reveal>`;
  },

  cards(lesson, { start, end, line }) {
    const yaml = readYaml(lesson.source, start, end);
    if (!yaml || !passes(lesson, yaml, () => cardsFrom(yaml.value))) return "";
    const cards = cardsFrom(yaml.value);
    const items = cards.map((card, index) => {
      const rich = richAt(lesson, yaml.lineOf(String(index)));
      lesson.claimId(card.id, yaml.lineOf(`${index}.id`));
      return `<details><summary>${rich(card.front)}</summary><p>${rich(card.back)}</p></details>`;
    });
    lesson.cards.push(...cards);
    const id = escapeHtml(lesson.slug("cards", line));
    return `<crease-cards id="${id}">${script(cards)}<div class="fallback">${items.join("")}</div></crease-cards>`;
  },

  video(lesson, { title, start, end, line }) {
    const {
      title: name = "Video",
      author,
      why,
    } = readTextFields(lesson.source, start, end, ["title", "author", "why"]);
    const video = youTubeId(title);
    if (!video) lesson.source.fault(line, "Write {video} and then a YouTube address, or its id of 11 characters.");
    lesson.next("video");
    const link = `<a href="https://www.youtube.com/watch?v=${video}">${escapeHtml(name)}</a>`;
    return `<crease-video${attributesOf({ video, name, author, why })}><p class="fallback">${link} ${escapeHtml(why ?? "")}</p></crease-video>`;
  },
};

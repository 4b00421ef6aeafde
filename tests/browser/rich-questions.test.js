// Images, tables, listings and macros in the checks and cards of a lesson.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, lessonText } from "../web/support.js";
import { allReady, eventually, press, textOf } from "./actions.js";
import { open } from "./browser.js";
import { hostFor, htmlPage } from "./host.js";

const BODY = String.raw`$\newcommand{\vect}[1]{{\mathbf #1}}$

´´´{check}
id: q
kind: choice
shuffle: false
parameters: { k: { values: [1, 2], first: 1 } }
prompt: |
  Did this run of $\vect{x}^{ {{k}} }$ diverge? ![Run {{k}}](run-{{k}}.svg)

  | Step | $p(y|x)$ |
  |---|---|
  | {{k}} | <b>0</b> |

  ´´´python
  for x in xs:
      print("$x$", {{k}})
  ´´´
options:
  - { text: '![Yes](<my yes.svg>)', correct: true }
  - { text: 'No', feedback: '![Look](hint.svg)' }
´´´

´´´{cards}
- { id: card, front: '![Front](hint.svg)', back: '$\vect{y}$' }
´´´`.replaceAll("´", "`");

/** Each image is told by its width. */
const WIDTHS = { "run-1.svg": 11, "run-2.svg": 12, "my yes.svg": 13, "hint.svg": 14 };
const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
const FILES = {
  "a b/lesson.md": lessonText(BODY),
  ...Object.fromEntries(Object.entries(WIDTHS).map(([name, width]) => [`a b/${name}`, svg(width)])),
};

const showsImages = (page, selector, widths) =>
  eventually(
    async () => `${await page.$$eval(selector, (all) => all.map((image) => image.naturalWidth))}` === `${widths}`,
  );
const textsOf = (page, selector) => page.$$eval(selector, (all) => all.map((node) => node.textContent));

async function missTheCheck(page) {
  await page.click("#q >>> input[value=b]");
  await press(page, "#q", "Check");
}

test("in a single file, every variant has its images, its table, its listing and its macros", async () => {
  const site = build(FILES, "--single-file");
  assert.deepEqual(site.problems, []);
  const page = await open(pathToFileURL(join(site.out, "a b/index.html")).href);
  await missTheCheck(page);
  await showsImages(page, "#q >>> .card img", [11, 13, 14]);
  await press(page, "#q", "Try another");
  await showsImages(page, "#q >>> .card img", [12, 13]);
  assert.deepEqual(await textsOf(page, "#q >>> .card td"), ["2", "<b>0</b>"]);
  assert.deepEqual(await textsOf(page, "#q >>> .card pre"), ['for x in xs:\n    print("$x$", 2)']);
  await eventually(async () => (await textsOf(page, "#q >>> .card msup")).includes("𝐱2"));
});

test("they follow a card and a check to the review page", async () => {
  const host = await hostFor(build(FILES).out);
  const page = await open(`${host.url}a%20b/index.html`);
  await missTheCheck(page);
  await page.click("#q > button[slot=actions]");
  await press(page, "crease-cards", "Add to review");
  await page.goto(`${host.url}review.html`);
  const kinds = [];
  for (let shown = 0; shown < 2; shown++) {
    await allReady(page);
    const isCard = Boolean(await page.$(".front"));
    kinds.push(isCard ? "card" : "check");
    if (isCard) await showsImages(page, ".front img", [14]);
    else await showsImages(page, "crease-check >>> .option img", [13]);
    await page.click(".ratings button");
    if (isCard) assert.ok(await page.$(".back .mathbf"));
    await page.click(".ratings button:last-child");
  }
  assert.deepEqual(kinds.sort(), ["card", "check"]);
});

test("an embedded check shows only the images that its page gives it", async () => {
  const host = await hostFor("dist");
  const question = { kind: "integer", prompt: "![A](data:,a) and ![B](unasked.png)", answer: 1 };
  host.pages["page.html"] = htmlPage(`<script src="crease.js"></script><crease-check>
    <script type="application/json">${JSON.stringify(question)}</script><img src="data:,a" alt=""></crease-check>`);
  const page = await open(`${host.url}page.html`);
  assert.deepEqual(await page.$$eval("crease-check >>> #prompt img", (all) => all.map(({ alt }) => alt)), ["A"]);
  assert.match(await textOf(page, "crease-check"), /and !\[B\]\(unasked\.png\)/);
  assert.ok(!host.requests.includes("unasked.png"));
});

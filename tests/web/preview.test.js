// The build draws every figure, and so checks it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { built, creaseFails, lessonText, scratch } from "./support.js";

const pageOf = (files) => built(files).read("a/index.html");

test("a figure that cannot be drawn is reported with its line", () => {
  const elements = [
    ['<crease-fit target="sin("></crease-fit>', /target: /],
    ['<crease-fit units="banana"></crease-fit>', /units must be a number/],
    ['<crease-depth depth="99"></crease-depth>', /depth is too large: the limit is 12/],
    ['<crease-train learning-rate="-1"></crease-train>', /learning-rate must be above 0/],
    ['<crease-regions src="line.json"></crease-regions>', /needs a network with 2 inputs/],
  ];
  const folder = scratch({
    "a/lesson.md": lessonText(elements.map(([html]) => html).join("\n\n")),
    "a/line.json": '{ "layers": [{ "weights": [[1]], "bias": [0], "activation": "none" }] }',
  });
  const report = creaseFails("build", folder, "--out", scratch()).split("\n");
  for (const [index, [, message]] of elements.entries())
    assert.match(report.find((line) => line.includes(`lesson.md:${5 + 2 * index}:`)) ?? "", message);
});

test("the page holds the preview of a figure, also of a network from a file", () => {
  const page = pageOf({
    "a/lesson.md": lessonText(
      '<crease-fit units="2"></crease-fit>\n\n<crease-regions src="cross.json"></crease-regions>',
    ),
    "a/cross.json": `{ "layers": [{ "weights": [[1, 0], [0, 1]], "bias": [0, 0], "activation": "relu" },
      { "weights": [[1], [1]], "bias": [0], "activation": "none" }] }`,
  });
  assert.match(page, /<dt>Largest error<\/dt><dd[^>]*>0\.25<\/dd>/);
  assert.match(page, /Shallow: 2→2→1.*?<dt>Regions<\/dt><dd[^>]*>4<\/dd>/s);
});

test("an author's text in a preview stays text", () => {
  const question = { kind: "integer", prompt: "</template><img src=x>", answer: 1 };
  const script = `<script type="application/json">${JSON.stringify(question).replaceAll("<", "\\u003c")}</script>`;
  const page = pageOf({ "a/lesson.md": lessonText(`<crease-check label="&lt;img src=y>">${script}</crease-check>`) });
  assert.match(page, /class="eyebrow">&lt;img src=y&gt;.*&lt;\/template&gt;&lt;img src=x&gt;/s);
});

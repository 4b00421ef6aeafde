// The figures of lessons 2 and 3, as a learner uses them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertNear } from "../web/support.js";
import { centreOf, copied, drag, eventually, fill, press, readout, textOf, upload } from "./actions.js";
import { open, openWithElements } from "./browser.js";

const PICKER = "#f >>> [type=file]";

const figure = (tag, attributes = "") =>
  openWithElements(`<crease-${tag} id="f" ${attributes}></crease-${tag}>`, { height: 1300 });

const shows = (page, pattern) => eventually(async () => pattern.test(await textOf(page, "#f")));
const tableOf = (count, row) =>
  `id,age,income,group\n${Array.from({ length: count }, (_, k) => [k, ...row(k)]).join("\n")}`;
const MARKUP = "<b onclick=1>old</b>";
/** Those of 40 or more are old. One row has no income. */
const PEOPLE = tableOf(41, (k) => [20 + k, k === 40 ? "NA" : 30_000 + 900 * ((7 * k) % 40), k < 20 ? "young" : MARKUP]);

async function withPeople() {
  const page = await figure("classify", 'steps="200"');
  await press(page, "#f", "Change the network");
  await upload(page, PICKER, "people.csv", PEOPLE);
  await shows(page, /Left out: 1 row/);
  return page;
}

test("a table trains, its labels stay text, and a link brings all of it back", async () => {
  const page = await withPeople();
  await press(page, "#f", "Play");
  await eventually(async () => (await readout(page, "#f")).step === 200);
  const trained = await readout(page, "#f");
  assert.equal(trained.accuracy, 1);
  assert.ok((await textOf(page, "#f")).includes(`P(${MARKUP})`));
  assert.equal(await page.$("#f >>> [onclick]"), null);

  const other = await open(await copied(page, () => press(page, "#f", "Copy link")), { height: 1300 });
  await eventually(async () => (await readout(other, "#f")).step === 200);
  assert.deepEqual(await readout(other, "#f"), trained);
});

test("an opened classifier is scored on the table, and the probe measures in the table's units", async () => {
  const page = await withPeople();
  // Class 1 is "young", and this network says so below the age of 36.5.
  const network = { layers: [{ weights: [[-1], [0]], bias: [36.5], activation: "none" }] };
  await upload(page, PICKER, "network.json", JSON.stringify(network));
  await shows(page, /On all points 92.5%/);
  await drag(page, "#f >>> .handle", 60, 10);
  const { probe } = await page.$eval("#f", ({ state }) => state);
  assertNear((await readout(page, "#f")).distance, probe[0] - 36.5, 1e-4);
});

test("a bad file is refused with its cause, and the figure keeps what it had", async () => {
  const page = await withPeople();
  const before = await page.$eval("#f", ({ state, readout }) => ({ state, readout }));
  const threeInputs = { layers: [{ weights: [[1], [2], [3]], bias: [0], activation: "none" }] };
  const files = [
    ["one.csv", tableOf(20, (k) => [k, 2 * k, "a"]), /“group” has one class only/],
    ["many.csv", tableOf(500, (k) => [k, 2 * k, `g${k}`]), /“group” has 500 different values/],
    ["flat.csv", tableOf(20, (k) => [k, 7, k % 2]), /“income” has the same value in every row/],
    ["three.json", JSON.stringify(threeInputs), /2 inputs.*has 3/],
    ["cut.onnx", readFileSync("tests/fixtures/exported/torch-relu.onnx").subarray(0, 1000), /cut off/],
  ];
  for (const [name, content, cause] of files) {
    await upload(page, PICKER, name, content);
    await shows(page, cause);
    assert.deepEqual(await page.$eval("#f", ({ state, readout }) => ({ state, readout })), before, name);
  }
});

test("drawn points train, and are still there after a look at other data", async () => {
  const page = await figure("classify", 'steps="100"');
  await press(page, "#f", "Change the network");
  await press(page, "#f", "Draw points");
  for (const [label, dx] of [
    ["Class 0", -100],
    ["Class 2", 100],
  ]) {
    await press(page, "#f", label);
    const { x, y } = await centreOf(page, "#f >>> .plot");
    await page.mouse.move(x + dx, y - 100);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + 100, { steps: 8 });
    await page.mouse.up();
  }
  await press(page, "#f", "Use these points");
  const drawn = await readout(page, "#f");
  await page.select("#f >>> select", "xor");
  await page.select("#f >>> select", "drawn");
  assert.deepEqual(await readout(page, "#f"), drawn);
  await press(page, "#f", "Play");
  await shows(page, /Test accuracy 100% Step 100/);
});

test("the paths follow the start, and too large a rate is called divergence", async () => {
  const page = await figure("descent", 'loss="x^2 + y^2" optimizer="sgd" learning-rate="0.25" steps="3"');
  await drag(page, "#f >>> .handle", 90, 40);
  const [x, y] = await page.$eval("#f", ({ state }) => state.start);
  assert.ok(x > -3 && y < 2);
  assertNear((await readout(page, "#f")).loss, (x * x + y * y) / 4 ** 3, 1e-6);
  await press(page, "#f", "Change the loss");
  await fill(page, "#f >>> .short", "1,05");
  await page.keyboard.press("Enter");
  await shows(page, /Plain descent diverges/);
});

test("the backward pass is stepped through, and an update lowers the loss until it is undone", async () => {
  const page = await figure("network", 'widths="1,1" weights="3,1" input="2" target="4" learning-rate="0.05" backward');
  for (let stage = 0; stage < 3; stage++) await press(page, "#f", "Next");
  await shows(page, /δ = 6.*6 × 1 × 2/);
  await press(page, "#f", "Update the weights");
  assertNear((await readout(page, "#f")).loss, (2.4 * 2 + 0.7 - 4) ** 2, 1e-12);
  await shows(page, /Loss before the update 9/);
  await press(page, "#f", "Undo");
  assert.deepEqual(await readout(page, "#f"), { output: 7, loss: 9, gradient: 12 });
});

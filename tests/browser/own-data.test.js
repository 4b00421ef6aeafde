// A learner's own points and networks, and a run that is interrupted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "crease";
import { assertNear } from "../web/support.js";
import { centreOf, copied, eventually, fill, press, readout, reload, savedNetwork, textOf, upload } from "./actions.js";
import { open, openWithElements } from "./browser.js";
import { LESSON, lessonHost } from "./host.js";

const engine = await loadEngine();
const TRAIN = "crease-train";
const PICKER = `${TRAIN} >>> [type=file]`;

async function trainer(attributes = "") {
  const page = await openWithElements(`<${TRAIN} id="t" ${attributes}></${TRAIN}>`, { height: 1100 });
  await press(page, TRAIN, "Change the network");
  return page;
}

const stepOf = async (page, id = TRAIN) => (await readout(page, id)).step;
const pasted = (page) => page.$eval(`${TRAIN} >>> textarea`, ({ value }) => value);

test("prices against years train, and the saved network takes years", async () => {
  const page = await trainer('steps="200"');
  const rows = Array.from({ length: 35 }, (_, k) => [1990 + k, 120_000 + Math.round((294_000 * k * k) / 34 ** 2)]);
  await upload(page, PICKER, "prices.csv", `year,price\n${rows.join("\n")}`);
  await eventually(() => pasted(page));
  await press(page, TRAIN, "Play");
  await eventually(async () => (await stepOf(page)) === 200);
  const years = rows.map(([year]) => [year]);
  assertNear(
    engine.forward(await savedNetwork(page, TRAIN), years),
    rows.map(([, price]) => price),
    20_000,
  );
});

test("typing a target keeps the learner's points, and Reset empties the paste box", async () => {
  const page = await trainer();
  await fill(page, `${TRAIN} >>> textarea`, "0 1\n1 3\n2 2");
  await page.keyboard.press("Tab");
  const withPoints = await readout(page, TRAIN);
  await page.type(`${TRAIN} >>> .formula`, "x+");
  assert.equal(await pasted(page), "");
  await press(page, TRAIN, "Back to your points");
  assert.deepEqual([await readout(page, TRAIN), await pasted(page)], [withPoints, "0, 1\n1, 3\n2, 2\n"]);

  await press(page, TRAIN, "Reset");
  await fill(page, `${TRAIN} >>> textarea`, "not points");
  await page.keyboard.press("Tab");
  await press(page, TRAIN, "Reset");
  assert.deepEqual([await pasted(page), await textOf(page, `${TRAIN} >>> #problem`)], ["", ""]);
});

test("a refused file does not stop a run, and Play says what is happening", async () => {
  const page = await trainer('steps="1000000"');
  await upload(page, PICKER, "notes.json", "not a network");
  await eventually(async () => /neither/.test(await textOf(page, TRAIN)));
  await press(page, TRAIN, "Play");
  await eventually(() => stepOf(page));
  await fill(page, `${TRAIN} >>> .formula`, "x+");
  assert.match(await textOf(page, TRAIN), /^Play/);
});

test("a link copied during a run, and a reload, hold how far it had got", async () => {
  const page = await trainer('steps="1000000"');
  await press(page, TRAIN, "Play");
  const seen = await eventually(() => stepOf(page));
  const link = await copied(page, () => press(page, TRAIN, "Copy link"));
  assert.ok(JSON.parse(decodeURIComponent(link.split("#crease:t:")[1])).reached >= seen);

  const lesson = await open((await lessonHost()).url + LESSON);
  await centreOf(lesson, "#train-tent");
  await press(lesson, "#train-tent", "Play");
  const reached = await eventually(() => stepOf(lesson, "#train-tent"));
  await reload(lesson);
  assert.ok((await lesson.$eval("#train-tent", ({ state }) => state.reached)) >= reached);
});

test("an opened network shows its own activation, and keeps its weights when that is changed", async () => {
  const page = await trainer();
  const layers = (activation) => [
    { weights: [[2, -1]], bias: [0.5, 0.25], activation },
    { weights: [[1], [3]], bias: [0], activation: "none" },
  ];
  await upload(page, PICKER, "network.json", JSON.stringify({ layers: layers("tanh") }));
  await eventually(() => page.$eval(`${TRAIN} >>> select`, ({ value }) => value === "tanh"));
  assert.equal(await page.$eval(`${TRAIN} >>> .short`, ({ value }) => value), "1,2,1");
  await page.select(`${TRAIN} >>> select`, "sigmoid");
  assert.deepEqual((await savedNetwork(page, TRAIN)).layers, layers("sigmoid"));
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { loadEngine } from "crease";
import { assertNear, fixture } from "../web/support.js";
import {
  centreOf,
  copied,
  eventually,
  fill,
  press,
  readout,
  reload,
  saved,
  savedNetwork,
  textOf,
  upload,
} from "./actions.js";
import { open } from "./browser.js";
import { hostFor, htmlPage, LESSON, lessonHost } from "./host.js";

const engine = await loadEngine();
const lesson = (await lessonHost()).url + LESSON;
const host = await hostFor(".");
const model = (name) => readFileSync(`tests/fixtures/models/${name}.safetensors`);

function pageWith(element, options) {
  host.pages["page.html"] = htmlPage(`<script src="dist/crease.js"></script>${element}`);
  return open(`${host.url}page.html`, { height: 1100, ...options });
}

const reaches = (page, id, step) => eventually(async () => (await readout(page, id)).step === step);
const says = async (page, id, words) =>
  assert.ok((await page.$eval(`${id} script`, ({ text }) => text)).includes(words), words);

/** Restores a run at a step, which makes it train that far. */
async function runTo(page, id, reached) {
  await centreOf(page, id);
  await page.$eval(id, (figure, reached) => Object.assign(figure, { state: { ...figure.state, reached } }), reached);
  await reaches(page, id, reached);
}

test("the lesson's three experiments turn out as its text says", async () => {
  const page = await open(lesson);
  await runTo(page, "#train-tent", 2000);
  assert.match(await textOf(page, "#train-tent"), /Found the tent 0 of 20/);
  const inputs = Array.from({ length: 129 }, (_, k) => [k / 128]);
  const runs = Array.from({ length: 20 }, (_, k) => {
    const trainer = engine.createTrainer({
      network: engine.randomNetwork([1, 2, 2, 2, 2, 1], { seed: k + 1 }),
      inputs,
      targets: engine.forward(engine.tent(4), inputs),
    });
    return { loss: trainer.step(2000), ...engine.pieces(trainer.network(), [0, 1]) };
  });
  assert.equal((await readout(page, "#train-tent")).loss, Math.min(...runs.map(({ loss }) => loss)));
  assert.equal(runs.filter(({ slopes }) => slopes.every((slope) => Math.abs(slope) < 1e-3)).length, 10);
  await says(
    page,
    "#predict-tent",
    `None of these 20 does. Half end as a flat line at the average height, and no run has more than ${Math.max(...runs.map(({ count }) => count))} of`,
  );

  const missing = async (step) => {
    await runTo(page, "#train-waves", step);
    const description = await page.$$eval("#train-waves >>> [role=img]", (plots) => plots[1].ariaLabel);
    return [...description.replaceAll("−", "-").matchAll(/(\S+) of/g)].map(([, share]) => Number(share));
  };
  const [[slow, fast], [, fastAtEnd]] = [await missing(100), await missing(3000)];
  assert.ok(slow < 0.1 && fast > 0.8 && fastAtEnd < 0.1, `${slow} ${fast} ${fastAtEnd}`);
  await says(
    page,
    "#predict-waves",
    "After 100 steps, over 90% of the slow wave is learnt, and under 20% of the fast one. By step 3000, over 90%",
  );

  await runTo(page, "#train-outside", 2000);
  await press(page, "#train-outside", "Change the network");
  const network = await savedNetwork(page, "#train-outside");
  assert.ok(engine.maxError(network, "x^2", [0, 2]).upper < 0.05);
  await says(
    page,
    "#predict-outside",
    `It gives about ${engine.forward(network, [[5]])[0][0].toFixed(1)}, half of the truth. Inside the interval its error is below 0.05.`,
  );
});

test("the same seed gives the same run, slowed, stepped, with reduced motion or after a reload", async () => {
  const losses = [];
  for (const prepare of [
    (page) => page.emulateCPUThrottling(3),
    (page) => page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]),
  ]) {
    const page = await pageWith('<crease-train steps="250"></crease-train>', { before: prepare });
    if (losses.length) await press(page, "crease-train", "Step"); // only the second run starts with a single step
    await press(page, "crease-train", "Play");
    await reaches(page, "crease-train", 250);
    losses.push((await readout(page, "crease-train")).loss);
  }
  assert.equal(losses[0], losses[1]);

  const page = await open(lesson);
  for (const _ of [1, 2, 3]) await press(page, "#train-outside", "Step");
  const before = await readout(page, "#train-outside");
  await reload(page);
  await centreOf(page, "#train-outside");
  await reaches(page, "#train-outside", 3);
  assert.deepEqual(await readout(page, "#train-outside"), before);
});

test("it trains only while on screen, and rests when paused", async () => {
  const page = await pageWith('<crease-train steps="200000"></crease-train><p style="margin-top:4000px">End</p>');
  const isStill = async () => {
    const before = await readout(page, "crease-train");
    await sleep(300);
    return (await readout(page, "crease-train")).step === before.step;
  };
  await press(page, "crease-train", "Play");
  await eventually(async () => !(await isStill()));
  await centreOf(page, "body > p");
  await eventually(isStill);
  await centreOf(page, "crease-train");
  await eventually(async () => !(await isStill()));
  await press(page, "crease-train", "Pause");
  await eventually(isStill);
});

test("a diverging run says so, and NaN reaches no picture", async () => {
  const page = await pageWith('<crease-train optimizer="sgd" learning-rate="50"></crease-train>');
  await press(page, "crease-train", "Play");
  await eventually(async () => /Lower the learning rate/.test(await textOf(page, "crease-train")));
  assert.doesNotMatch(await page.$eval("crease-train", ({ shadowRoot }) => shadowRoot.innerHTML), /NaN|Infinity/);
});

test("points come from a file, from pasting and from drawing", async () => {
  const page = await pageWith("<crease-train></crease-train>");
  const points = () => page.$eval("crease-train", ({ state }) => state.points);
  await press(page, "crease-train", "Change the network");
  await upload(
    page,
    "crease-train >>> [type=file]",
    "data.csv",
    Buffer.from("\uFEFFTitle\r\nx\ty\r\n0\t0,5\r\n1\t2\r\n", "utf16le"),
  );
  assert.deepEqual(await eventually(async () => (await points()).length && points()), [0, 0.5, 1, 2]);

  await fill(page, "crease-train >>> textarea", "0,1\n1,<img src=x>");
  await page.keyboard.press("Tab");
  await eventually(async () => /Row 2, column 2: “<img src=x>”/.test(await textOf(page, "crease-train")));

  await press(page, "crease-train", "Draw points");
  const { x, y } = await centreOf(page, "crease-train >>> .plot");
  for (const dx of [-80, 0, 80]) await page.mouse.click(x + dx, y - dx / 4);
  await press(page, "crease-train", "Use these points");
  const [x0, y0, , , x2, y2] = await points();
  assert.ok(x0 < x2 && y0 < y2);
});

test("a network comes in by src, picker and drop, and goes out as JSON, code and a picture", async () => {
  const id = "crease-regions";
  const page = await pageWith(`<${id} src="tests/fixtures/models/float32.safetensors"></${id}>`);
  const countOf = (bytes) =>
    engine.regions(engine.readNetwork(bytes), [
      [-1.5, 1.5],
      [-1.5, 1.5],
    ]).count;
  assert.equal((await readout(page, id)).count, countOf(model("float32")));
  await press(page, id, "Change the network");
  const { inputs, outputs } = fixture("models/expected.json")[0];
  assertNear(engine.forward(await savedNetwork(page, id), inputs), outputs, 1e-9);
  assert.match(await copied(page, () => press(page, id, "Copy as PyTorch")), /torch\.relu\(self\.layers\[1\]\(x\)\)/);
  assert.match((await saved(page, () => press(page, id, "Save picture"))).text, /^<svg xmlns=.*stroke="rgb/s);

  await upload(page, `${id} >>> [type=file]`, "model.safetensors", model("float16"));
  await eventually(async () => (await readout(page, id)).count === countOf(model("float16")));
  const drop = (bytes) =>
    page.$eval(
      id,
      (figure, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], "model"));
        figure.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [...bytes],
    );
  await drop(model("no-bias"));
  await eventually(async () => (await readout(page, id)).count === 12); // six lines through the origin
  await drop(
    Buffer.from(
      model("convolution").toString("latin1").replace("0.weight", "<i>.weight").replace('"0.bias"', '"bias"'),
      "latin1",
    ),
  );
  await eventually(async () => /“<i>\.weight” belongs to a convolution/.test(await textOf(page, id)));
  assert.equal((await readout(page, id)).count, 12);
  const { x, y } = await centreOf(page, `${id} >>> .plot`);
  await page.mouse.move(x - 40, y + 40);
  assert.match(await textOf(page, id), /belongs to a convolution/, "the message outlasts a move of the mouse");
});

test("training in one dimension starts from src, and says why a network does not fit", async () => {
  host.pages["dots.json"] = JSON.stringify(engine.interpolate([0, 1, 2, 3], [0, 2, 1, 1]));
  const page = await pageWith(
    '<crease-train src="dots.json" domain="0,3" target="2relu(x)-3relu(x-1)+relu(x-2)"></crease-train>',
  );
  assert.equal((await readout(page, "crease-train")).loss, 0);
  await upload(page, "crease-train >>> [type=file]", "model.safetensors", model("float32"));
  await eventually(async () => /needs 1 input and 1 output/.test(await textOf(page, "crease-train")));
});

test("the regions' cursor reads the true map, and the creases move in training", async () => {
  const id = "crease-regions";
  const page = await pageWith(`<${id} steps="30"></${id}>`);
  await page.focus(`${id} >>> .handle`);
  await page.keyboard.press("ArrowLeft");
  const text = (await textOf(page, id)).replaceAll("−", "-");
  const [a, b, c] = /cursor (\S+)x (. \S+)y (. \S+)/
    .exec(text)
    .slice(1)
    .map((part) => Number(part.replace(" ", "")));
  assertNear(
    0.45 * a + 0.5 * b + c,
    engine.forward(engine.randomNetwork([2, 6, 6, 6, 1], { seed: 1 }), [[0.45, 0.5]]),
    0.02,
  );
  assert.deepEqual(text.match(/(?<=Parameters )\d+/g), ["109", "109"]);
  const before = await readout(page, id);
  await press(page, id, "Play");
  await eventually(async () => /Again/.test(await textOf(page, id)));
  assert.notDeepEqual(await readout(page, id), before);
});

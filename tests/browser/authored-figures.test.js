// crease-plot, crease-network, and the best fit, as a learner uses them on the lesson's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../web/support.js";
import { centreOf, eventually, nudge, press, readout, reload, saved, textOf, upload } from "./actions.js";
import { open } from "./browser.js";
import { LESSON, lessonHost } from "./host.js";

const url = (await lessonHost()).url + LESSON;

test("a plot's sliders move its readouts, and come back after a reload", async () => {
  const page = await open(url);
  const [, bias] = await page.$$("#one-hinge >>> input[type=range]");
  await nudge(page, bias, "ArrowLeft", 10);
  await reload(page);
  assert.deepEqual(await readout(page, "#one-hinge"), { w: 2, b: -2, "Joint, at −b/w": 1 });
});

test("a weight is edited by mouse and by keyboard, undone, saved and replaced by a file", async () => {
  const id = "#first-network";
  const page = await open(url);
  const output = async () => (await readout(page, id)).output;
  assert.equal(await output(), 2 - 2 * 0.5);
  // The middle unit is level with the output, so its edge passes through this point.
  await centreOf(page, `${id} >>> .plot`);
  const { x, y, width } = await page.$$eval(`${id} >>> .mark.hollow`, (units) => {
    const [middle, last] = units.slice(-2).map((unit) => unit.getBoundingClientRect());
    return { x: middle.x, y: middle.y, width: last.x - middle.x };
  });
  await page.mouse.click(x + width / 2, y + 3);
  assert.equal(await page.$eval(`${id} >>> select`, (menu) => menu.selectedOptions[0].text), "Weight from h₂ to y");
  await nudge(page, (await page.$$(`${id} >>> input[type=range]`))[1], "ArrowRight", 20);
  assert.equal(await output(), 2 - 0.5);
  await press(page, id, "Change, open or save");
  const { text } = await saved(page, () => press(page, id, "Save network"));
  assert.deepEqual(JSON.parse(text).layers[1].weights, [[1], [-1], [0.5]]);
  await press(page, id, "Undo");
  assert.equal(await output(), 1);

  const doubler = { layers: [{ weights: [[2], [3]], bias: [5], activation: "none" }] };
  await upload(page, `${id} >>> [type=file]`, "network.json", JSON.stringify(doubler));
  await eventually(async () => (await output()) === 7);
  assert.match(await textOf(page, id), /Input x₁.*Input x₂/);
});

test("the best fit waits while the slider is dragged, and then catches up", async () => {
  const page = await open(url);
  await page.select("#best >>> select", "x^2");
  const { x, y } = await centreOf(page, "#best >>> input[type=range]");
  const whileDragged = await page.$eval("#best", async (figure) => {
    const slider = Object.assign(figure.shadowRoot.querySelector("input[type=range]"), { value: 9 });
    slider.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, composed: true }));
    slider.dispatchEvent(new Event("input"));
    await figure.updateComplete;
    return figure.shadowRoot.querySelector(".live").textContent;
  });
  assert.match(whileDragged, /Best with 9 pieces\s*…/);
  await page.mouse.move(x - 70, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y, { steps: 3 });
  await page.mouse.up();
  // The best error for x² is half of the interpolant's, and the bound on it may be 2% higher.
  const { maxError, bestError } = await readout(page, "#best");
  assertNear(bestError / maxError, 0.505, 0.006);
});

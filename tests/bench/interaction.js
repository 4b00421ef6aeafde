// The built lesson in Chromium, with its processor slowed four times.
import { setTimeout as sleep } from "node:timers/promises";
import { allReady, centreOf, press } from "../browser/actions.js";
import { LESSON, lessonHost } from "../browser/host.js";
import { median, rounded } from "./timing.js";

const MOVES = 25;
const BURSTS = 5;
const DRAGS = {
  "fit slider": ["#fit >>> input[type=range]", 140],
  "depth slider": ["#depth >>> input[type=range]", 380],
  "grid end": ["#grid >>> .handle", 15],
  "build hinge": ["#four-dots >>> .handle", 35],
  "regions cursor": ["#regions >>> .handle", 60],
};

const busy = async (page) => 1000 * (await page.metrics()).TaskDuration;

/** All of the main thread's work for one move: script, style, layout and paint. */
async function dragging(page, selector, reach) {
  const { x, y } = await centreOf(page, selector);
  await page.mouse.move(x, y);
  await page.mouse.down();
  const bursts = [];
  for (let burst = 0; burst <= BURSTS; burst++) {
    const before = await busy(page);
    for (let move = 0; move < MOVES; move++)
      await page.mouse.move(x + reach * Math.sin(move / 2), y + 10 * Math.cos(move));
    if (burst > 0) bursts.push(((await busy(page)) - before) / MOVES); // the first warms up
  }
  await page.mouse.up();
  return median(bursts);
}

/** The longest that a timer, and so a key press, had to wait. */
async function training(page, id) {
  await centreOf(page, id);
  await press(page, id, "Play");
  const longest = await page.evaluate(async () => {
    let longest = 0;
    for (let last = performance.now(), end = last + 3000; last < end; last = performance.now()) {
      await new Promise((resolve) => setTimeout(resolve));
      longest = Math.max(longest, performance.now() - last);
    }
    return longest;
  });
  await press(page, id, "Reset");
  return longest;
}

export async function interaction(browser) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  await page.emulateCPUThrottling(4);
  const rows = [];
  const add = (work, ms, budget) => rows.push({ work, ms: rounded(ms), budget, met: ms < budget });
  // What the browser itself costs on this machine.
  await page.setContent(
    '<input type="range" style="width:600px" oninput="this.nextSibling.textContent = this.value"><b>1</b>',
  );
  add("drag a bare slider on an empty page, a frame", await dragging(page, "input", 250), 16);

  await page.goto((await lessonHost()).url + LESSON);
  await allReady(page);
  await page.emulateCPUThrottling(4);
  for (const [name, [selector, reach]] of Object.entries(DRAGS))
    add(`drag the ${name}, a frame`, await dragging(page, selector, reach), 16);
  for (const id of ["#train-tent", "#train-waves", "#train-outside", "#regions"])
    add(`longest wait while ${id} trains`, await training(page, id), 50);

  await page.emulateCPUThrottling(null);
  await sleep(1500);
  const before = await page.metrics();
  await sleep(3000);
  const after = await page.metrics();
  add(
    "script, style and layout in 3 s at rest",
    1000 *
      ["ScriptDuration", "RecalcStyleDuration", "LayoutDuration"].reduce(
        (sum, key) => sum + after[key] - before[key],
        0,
      ),
    1,
  );
  await page.close();
  return rows;
}

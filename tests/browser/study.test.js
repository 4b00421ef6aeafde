// Finding one's way, cards, review and video.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crease, lessonText, scratch } from "../web/support.js";
import { allReady, answer, centreOf, copied, eventually, press, reload, saved, textOf } from "./actions.js";
import { open } from "./browser.js";
import { hostFor, LESSON, lessonHost } from "./host.js";

const host = await lessonHost();
const url = host.url + LESSON;

test("the header counts what the lesson holds, and the contents follow the reader", async () => {
  const page = await open(url);
  assert.match(await textOf(page, ".facts"), /7 figures · 13 checks · 10 cards · 4 videos/);
  await page.click("#worked-example .anchor");
  await eventually(() =>
    page.evaluate(() => document.querySelector(".contents [aria-current]")?.textContent === "A worked example"),
  );
  assert.match(await copied(page, () => page.click(".listing button")), /^import numpy as np\n/);
});

test("search forgives a slip, shows no TeX, and unfolds an aside", async () => {
  host.requests.length = 0;
  const page = await open(url);
  assert.ok(!host.requests.includes("crease/passages.js"));
  await page.keyboard.press("/");
  await page.keyboard.type("o");
  await eventually(async () => /at least 2 letters/.test(await textOf(page, "dialog")));
  await page.keyboard.type("scilations");
  await eventually(() =>
    page.evaluate(() => [...document.querySelectorAll("mark")].some((mark) => mark.textContent === "oscillations")),
  );
  const options = await page.$$eval("[role=option]", (items) => items.map(({ textContent }) => textContent));
  assert.doesNotMatch(options.join(), /[\\${}]/);
  for (let down = options.findIndex((text) => text.includes("What depth buys")) + options.length; down > 0; down--)
    await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForSelector("details.aside[open]:target");
  assert.match(await textOf(page, ":target"), /Telgarsky/);
});

test("Ctrl-K opens search from a field, where a slash is only a slash, and Esc returns there", async () => {
  const page = await open(url);
  await page.type("#count-deep >>> input", "92/2");
  assert.equal(await page.$("dialog[open]"), null);
  await page.keyboard.down("Control");
  await page.keyboard.press("k");
  await page.keyboard.up("Control");
  await page.waitForSelector("dialog[open]");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  assert.match(await textOf(page, "#count-deep"), /Correct/);
});

test("search reaches other lessons, from a site under a sub-path", async () => {
  const out = scratch();
  crease(
    "build",
    scratch({ "a/lesson.md": lessonText("Apples."), "été b/lesson.md": lessonText("## Bees\nHoney $x^2$.") }),
    "--out",
    `${out}/deep/er`,
  );
  const page = await open(`${(await hostFor(out)).url}deep/er/a/index.html`);
  await page.click(".search-button");
  await page.keyboard.type("honey");
  assert.match(
    await (await page.waitForSelector("[role=option]")).evaluate((item) => item.textContent),
    /Honey x\^2\./,
  );
  await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
  assert.match(decodeURI(page.url()), /deep\/er\/été b\/index\.html#bees$/);
});

test("a week of reviews", async () => {
  const DAY = 864e5;
  const clock = () => {
    const start = new Date(2030, 0, 7, 9).getTime();
    Date.now = () => start + Number(localStorage.elapsed ?? 0);
  };
  const page = await open(url, { before: (page) => page.evaluateOnNewDocument(clock) });
  const later = async (elapsed) => {
    await page.evaluate((elapsed) => localStorage.setItem("elapsed", elapsed), elapsed);
    await reload(page);
  };
  const review = async (key) => {
    await page.keyboard.press("Space");
    await page.keyboard.press(key);
  };
  const shown = () => textOf(page, ".review");

  await press(page, "crease-cards", "Reveal");
  assert.match(
    await textOf(page, "crease-cards"),
    /^State the universal.*not a polynomial.*What is a stack(?!.*One affine map)/,
  );
  for (const _ of [1, 2]) await press(page, "crease-cards", "Add to review");
  await Promise.all([page.waitForNavigation(), page.click(".to-review a")]);
  assert.match(await shown(), /2 due today.*State the universal/);
  await page.keyboard.press("Space");
  assert.match(await shown(), /Again 1 min Hard 6 min Good 10 min Easy 8 days/);
  await page.keyboard.press("1");
  await page.keyboard.press("u");
  assert.match(await shown(), /State the universal/);
  await review("3");
  await review("4");
  assert.match(await shown(), /1 due today.*next card is due in 10 min/);

  await later(600_000);
  await review("3");
  assert.match(await shown(), /0 due today.*due on Wednesday,? 9 January 2030/);
  const due = [];
  for (let day = 1; day <= 8; day++) {
    await later(day * DAY);
    due.push(Number.parseInt(await shown(), 10));
    if (day === 2) await review("3");
  }
  assert.deepEqual(due, [0, 1, 0, 0, 0, 0, 0, 1]);
  await press(page, ".review", "Remove");
  assert.match(await shown(), /1 card in your deck/);
  await press(page, ".review", "Undo");
  assert.match(await shown(), /2 cards in your deck/);
});

test("a missed check comes back as a new variant, and the deck exports for Anki", async () => {
  const page = await open(url);
  await answer(page, "#count-parameters", "1");
  await press(page, "#count-parameters", "Add to review");
  await page.goto(`${host.url}review.html`);
  await allReady(page);
  const [inputs, hidden, outputs] = (await textOf(page, "crease-check")).match(/\d+/g).map(Number);
  assert.notDeepEqual([inputs, hidden, outputs], [784, 256, 10]);
  assert.equal(await answer(page, "crease-check", String((inputs + 1) * hidden + (hidden + 1) * outputs)), "correct");
  await press(page, ".review", "Good");

  await page.goto(url);
  await press(page, "crease-cards", "Add all");
  await page.goto(`${host.url}review.html`);
  const { text } = await saved(page, () => press(page, ".review", "Export for Anki"));
  assert.deepEqual(
    text
      .trim()
      .split("\n")
      .map((line) => line.split("\t").length),
    [1, 1, 1, 1, ...Array(11).fill(3)],
  );
  assert.ok(text.includes("At \\(x = -b/w\\)."));
});

test("nothing is requested from another site until a video is played", async () => {
  const outside = [];
  const intercept = async (page) => {
    await page.setRequestInterception(true);
    page.on("request", (request) => {
      if (request.url().startsWith(host.url) || request.url().startsWith("data:")) return request.continue();
      outside.push(request.url());
      request.respond({ contentType: "text/html", body: "" });
    });
  };
  const page = await open(url, { before: intercept });
  await centreOf(page, "crease-video");
  assert.match(await textOf(page, "crease-video"), /3Blue1Brown.*Open on YouTube.*youtube-nocookie\.com/);
  assert.deepEqual(outside, []);
  await press(page, "crease-video", "▶ Play");
  await eventually(() => outside.length);
  assert.deepEqual(outside, ["https://www.youtube-nocookie.com/embed/aircAruvnKk?autoplay=1"]);
});

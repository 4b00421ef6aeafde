// The built site for everyone: axe, themes, small screens, a slow connection, print, and no script.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { allReady, answer, eventually, press } from "./actions.js";
import { open } from "./browser.js";
import { LESSON, LESSONS, lessonHost } from "./host.js";

const host = await lessonHost();
const url = host.url + LESSON;

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }),
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
  );
}

for (const [theme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  const openAt = (address) =>
    open(address, {
      width,
      before: (page) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]),
    });
  const unfoldAll = (page) =>
    page.$$eval("article details", (folds) => folds.map((fold) => fold.setAttribute("open", "")));
  async function check(page) {
    await allReady(page);
    await page.evaluate(() => scrollTo(0, 0)); // so that the sticky bar covers no button
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }

  for (const lesson of LESSONS.filter((other) => other !== LESSON)) {
    test(`axe finds nothing in ${lesson}, and nothing scrolls sideways: ${theme}, ${width} px`, async () => {
      const page = await openAt(host.url + lesson);
      await unfoldAll(page);
      await check(page);
    });
  }

  test(`axe finds nothing, and nothing scrolls sideways: ${theme}, ${width} px`, async () => {
    const page = await openAt(url);
    await answer(page, "#count-deep", "36");
    await answer(page, "#count-parameters", "203530");
    await press(page, "#train-outside", "Change the network");
    await press(page, "crease-cards", "Add all");
    await unfoldAll(page);
    await check(page);

    await page.goto(`${host.url}index.html`);
    await check(page);
    await page.keyboard.press("/");
    await page.keyboard.type("hinge");
    await page.waitForSelector("[role=option]");
    await check(page);
    await page.goto(`${host.url}review.html`);
    await press(page, ".review", "Show the answer");
    await check(page);
  });
}

test("a chosen theme is in place before the page has a body", async () => {
  const page = await open(`${host.url}index.html`);
  await page.select(".theme", "dark");
  await page.evaluateOnNewDocument(() => {
    new MutationObserver(() => {
      if (document.body) window.firstTheme ??= document.documentElement.dataset.theme;
    }).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  assert.deepEqual(await page.evaluate(() => [window.firstTheme, getComputedStyle(document.body).colorScheme]), [
    "dark",
    "dark",
  ]);
});

test("a figure's description follows it, and is announced once after a run of changes", async () => {
  const page = await open(url);
  await page.$eval("#fit >>> [aria-live]", (region) => {
    window.heard = [];
    new MutationObserver(() => window.heard.push(region.textContent)).observe(region, {
      childList: true,
      characterData: true,
      subtree: true,
    });
  });
  await page.$eval("#fit >>> input[type=range]", async (slider) => {
    for (const value of [3, 4, 8])
      await Promise.resolve(Object.assign(slider, { value }).dispatchEvent(new Event("input")));
  });
  const heard = await eventually(() => page.evaluate(() => window.heard.length && window.heard));
  assert.deepEqual(heard, [await page.$eval("#fit >>> [role=img]", (plot) => plot.ariaLabel)]);
  assert.match(heard[0], /8 units.*0\.015625/);
});

async function openWithEngineHeld(address, width) {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  host.intercept = (path) => path.endsWith(".wasm") && held;
  const page = await open(address, { width, wait: false });
  return { page, release: () => release(false) };
}

test("before the engine arrives, the text and the figures show, each at the size that it keeps", async () => {
  for (const width of [1280, 700, 375]) {
    const { page, release } = await openWithEngineHeld(url, width);
    const boxes = () =>
      page.$$eval("article > .part > *", async (blocks) => {
        await document.fonts.ready;
        return blocks.map((block) => {
          const name = block.id || block.localName;
          return `${name}: ${Math.round(block.getBoundingClientRect().height)} px, ${getComputedStyle(block).visibility}`;
        });
      });
    const before = await boxes();
    assert.ok(before.every((box) => box.endsWith("visible")));
    assert.ok(await page.$("#fit >>> .preview .mark.network"));
    release();
    await page.waitForSelector(".drawn");
    assert.equal(await page.$(">>> .preview"), null);
    assert.deepEqual(await boxes(), before, `${width} px`);
  }
});

test("on paper, the figures are drawn and the asides open", async () => {
  const page = await open(url);
  await page.emulateMediaType("print");
  const widths = await page.$$eval(">>> .plot > svg", (plots) =>
    plots.map((plot) => plot.getBoundingClientRect().width),
  );
  assert.ok(widths.length > 30 && Math.min(...widths) > 100, String(widths));
  await page.evaluate(() =>
    addEventListener("beforeprint", () => {
      window.folded = document.querySelectorAll("article details:not([open])").length;
    }),
  );
  await page.pdf({ pageRanges: "1" });
  assert.equal(await page.evaluate(() => window.folded), 0);
  assert.equal(await page.$("details.aside[open]"), null);
});

test("without script, the text, the maths, the figures and the questions are there", async () => {
  const page = await open(url, { wait: false, before: (page) => page.setJavaScriptEnabled(false) });
  assert.match(
    await page.$eval("#count-parameters", (check) => check.querySelector(".fallback").textContent),
    /How many parameters.*Answer/,
  );
  assert.ok((await page.$$(".theorem math")).length > 20);
  const shown = (selector) => page.$eval(selector, (element) => element.checkVisibility());
  for (const selector of ["#count-parameters .fallback", "#depth >>> .title", "#depth >>> .legend", "#depth >>> .mark"])
    assert.ok(await shown(selector), selector);
  for (const dead of ["#depth >>> input", "#count-parameters >>> input"]) assert.equal(await shown(dead), false, dead);
  assert.equal(await page.$eval(".search-button", (button) => button.checkVisibility()), false);
});

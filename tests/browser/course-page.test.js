// A site's index: progress for each lesson, the way on, and the cards that are due.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, checkForFour, lessonText } from "../web/support.js";
import { allReady, answer, eventually, press, textOf } from "./actions.js";
import { open } from "./browser.js";
import { hostFor } from "./host.js";

const cards = ":::{cards}\n- { id: card, front: Front, back: Back }\n:::\n";
const lesson = (number, body) => lessonText(body, `title: Part ${number}\nnumber: ${number}`);
const host = await hostFor(
  build({
    "site.yml": "title: Sums\nsummary: Adding <b>up</b>.",
    "z/lesson.md": lesson(1, checkForFour("a") + checkForFour("b") + cards),
    "y/lesson.md": lesson(2, checkForFour("a") + cards),
    "x/lesson.md": lesson(3, checkForFour("a")),
  }).out,
);
const url = `${host.url}index.html`;

const linksIn = (page, selector) =>
  page.$$eval(`${selector} a`, (links) => links.map((link) => `${link.textContent} → ${link.getAttribute("href")}`));

async function visit(page, name, act) {
  await page.goto(`${host.url}${name}/index.html`);
  await allReady(page);
  await act();
  await page.goto(url);
}

test("the course page leads on from wherever the learner stopped", async () => {
  const page = await open(url);
  const nextStep = () => linksIn(page, ".next-step");
  assert.equal(await textOf(page, ".lede"), "Adding <b>up</b>.");
  assert.deepEqual(await nextStep(), ["Start lesson 1 → z/index.html"]);
  assert.deepEqual(await linksIn(page, ".progress"), []);

  await visit(page, "z", () => answer(page, "#a", "4"));
  assert.deepEqual(await nextStep(), ["Continue lesson 1 → z/index.html#a"]);
  assert.deepEqual(await linksIn(page, ".progress"), ["Next check in lesson 1 → z/index.html#b"]);

  await visit(page, "y", () => answer(page, "#a", "5"));
  assert.deepEqual(await nextStep(), ["Continue lesson 2 → y/index.html#a"]);

  await visit(page, "y", () => answer(page, "#a", "4"));
  assert.deepEqual(await nextStep(), ["Start lesson 3 → x/index.html"]);
  assert.match(await textOf(page, ".lessons"), /1 of 2 checks solved.*1 of 1 check solved ✓ Complete.*0 of 1 check/);

  await visit(page, "x", () => answer(page, "#a", "4"));
  assert.deepEqual(await nextStep(), ["Continue lesson 1 → z/index.html#a"]);

  await visit(page, "z", () => answer(page, "#b", "4"));
  assert.equal(await textOf(page, ".next-step"), "✓ You have solved every check.");

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "footer", "Reset progress");
  await eventually(async () => (await textOf(page, ".next-step")) === "Start lesson 1");
  assert.equal(await page.$(".complete"), null);
});

test("the course page counts the due cards of all lessons, as the review page does", async () => {
  const page = await open(url);
  for (const name of ["z", "y"]) await visit(page, name, () => press(page, "crease-cards", "Add all"));
  await page.evaluate(() =>
    localStorage.setItem("crease:/:deck/z/removed", localStorage.getItem("crease:/:deck/z/card")),
  );
  await page.reload();
  assert.equal((await linksIn(page, ".next-step"))[1], "Review 2 cards due today → review.html");

  await page.goto(`${host.url}review.html`);
  assert.match(await textOf(page, ".review"), /^2 due today.*From Part 1/);
  await page.keyboard.press("Space");
  await page.keyboard.press("4");
  assert.match(await textOf(page, ".review"), /^1 due today.*From Part 2/);
  await page.goto(url);
  assert.equal((await linksIn(page, ".next-step"))[1], "Review 1 card due today → review.html");
});

test("without script, the course page still leads to the first lesson", async () => {
  const page = await open(url, { wait: false, before: (page) => page.setJavaScriptEnabled(false) });
  assert.deepEqual(await linksIn(page, ".next-step"), ["Start lesson 1 → z/index.html"]);
});

test("search puts the open lesson first, and lists the others too", async () => {
  const page = await open(`${host.url}y/index.html`);
  await page.keyboard.press("/");
  await page.keyboard.type("type 4");
  await page.waitForSelector("[role=option]");
  const lessons = await page.$$eval("[role=option] .small", (names) => names.map((name) => name.textContent));
  assert.equal(lessons[0], "Part 2");
  assert.deepEqual(lessons.sort(), ["Part 1", "Part 1", "Part 2", "Part 3"]);
});

// A lesson that is one file on disk.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { crease, lessonText, scratch } from "../web/support.js";
import { answer, eventually, press, textOf } from "./actions.js";
import { open } from "./browser.js";
import { LESSON } from "./host.js";

// The PDF is larger than the 2 MB that Chromium allows the address of a page.
const FILES = { "my notes.pdf": Buffer.alloc(2_500_000).map((_, k) => k % 251), "dot.svg": Buffer.from("<svg/>") };
const out = scratch();
const course = scratch({
  "a/lesson.md": lessonText(`[Notes](<my notes.pdf#page=2>), <a href="dot.svg">a dot</a>, [the next](../b/lesson.md),
[the index](../index.html), [its folder](../) and <a href="../review.html">the review</a>.`),
  "b/lesson.md": lessonText(""),
  ...Object.fromEntries(Object.entries(FILES).map(([name, bytes]) => [`a/${name}`, bytes])),
});
crease("build", course, "--out", out, "--single-file");
const url = pathToFileURL(join(out, "a/index.html")).href;

test("a link to a file saves it under its name", async () => {
  const page = await open(url);
  const downloadPath = scratch();
  await page.browserContext().setDownloadBehavior({ policy: "allow", downloadPath });
  for (const [index, [name, bytes]] of Object.entries(FILES).entries()) {
    await page.click(`article a:nth-of-type(${index + 1})`);
    await eventually(
      () => existsSync(join(downloadPath, name)) && bytes.equals(readFileSync(join(downloadPath, name))),
    );
  }
});

test("no link leads to a page that was not built", async () => {
  const page = await open(url);
  const links = await page.$$eval('a[href]:not([href^="#"], [download])', (all) => all.map(({ href }) => href));
  assert.deepEqual(links, [new URL("../b/index.html", url).href]);
  assert.match(await page.$eval("article", (article) => article.textContent), /the index, its folder and the review/);
});

test("a single file works from disk, alone and offline", async () => {
  const site = scratch();
  crease("build", "web/lessons", "--out", site, "--single-file");
  const folder = scratch({ "moved.html": readFileSync(`${site}/${LESSON}`) });
  const requests = [];
  const before = (page) =>
    page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  const page = await open(pathToFileURL(`${folder}/moved.html`).href, { before });
  await press(page, "#count-deep", "Try another");
  await page.waitForSelector("#count-deep >>> #prompt math");
  assert.equal(await answer(page, "#count-parameters", "203530"), "correct");
  assert.match(await textOf(page, "crease-video"), /^(?!.*▶ Play).*Open on YouTube/);
  await page.click(".search-button");
  await page.keyboard.type("Barron");
  await page.waitForSelector("[role=option]");
  assert.equal(requests.length, 1);
});

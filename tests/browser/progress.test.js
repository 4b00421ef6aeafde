import assert from "node:assert/strict";
import { test } from "node:test";
import { checkForFour, crease, lessonText, scratch } from "../web/support.js";
import { answer, copied, eventually, press, readout, reload, saved, textOf, upload } from "./actions.js";
import { open } from "./browser.js";
import { hostFor, LESSON, lessonHost } from "./host.js";

const body = `${checkForFour("a")}${checkForFour("b")}\n<crease-depth id="tent"></crease-depth>`;
const out = scratch();
for (const site of ["one", "two"])
  crease(
    "build",
    scratch({ "x/lesson.md": lessonText(body), "y/lesson.md": lessonText(body) }),
    "--out",
    `${out}/${site}`,
  );
const host = await hostFor(out);
const url = `${host.url}one/x/index.html`;
const KEY = "crease:/one/:work/x/a";

const solved = (page) =>
  page.$$eval("crease-check", (checks) =>
    checks
      .filter(({ readout }) => readout.solved)
      .map(({ id }) => id)
      .join(),
  );
const exported = async (page) => (await saved(page, () => press(page, ".progress-controls", "Export"))).text;

async function importText(page, text) {
  const before = await textOf(page, ".progress-controls");
  await upload(page, ".progress-controls input", `progress-${text.length}.json`, text);
  return eventually(async () => (await textOf(page, ".progress-controls")).replace(before, ""));
}

test("two tabs lose nothing, and other lessons and sites are untouched", async () => {
  const first = await open(url);
  const second = await open(url, { sameProfileAs: first });
  await answer(second, "#b", "4");
  await first.bringToFront();
  await answer(first, "#a", "4");
  await eventually(async () => (await solved(second)) === "a,b");
  await reload(first);
  assert.equal(await solved(first), "a,b");
  for (const other of ["one/y", "two/x"])
    assert.equal(await solved(await open(`${host.url}${other}/index.html`, { sameProfileAs: first })), "");
  assert.match(
    await textOf(await open(`${host.url}one/index.html`, { sameProfileAs: first }), ".lessons"),
    /2 of 2 checks.*0 of 2 checks/,
  );
});

test("rewording and reordering keep a learner's work", async () => {
  const folder = scratch();
  const publish = (text) => crease("build", scratch({ "x/lesson.md": lessonText(text) }), "--out", folder);
  publish(checkForFour("a") + checkForFour("b"));
  const page = await open(`${(await hostFor(folder)).url}x/index.html`);
  await answer(page, "#a", "4");
  publish((checkForFour("b") + checkForFour("a")).replaceAll("Type 4", "Two and two"));
  await reload(page);
  assert.match(await textOf(page, "#a"), /^check 2 Two and two.*Correct/i);
});

const BREAKAGES = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
};
for (const [name, breakage] of Object.entries(BREAKAGES)) {
  test(`with storage ${name}, all works for the visit and the page says so`, async () => {
    const page = await open(url, { before: (page) => page.evaluateOnNewDocument(breakage) });
    assert.match(await textOf(page, ".notice"), /Nothing is being saved/);
    assert.equal(await answer(page, "#a", "4"), "correct");
    assert.equal(JSON.parse(await exported(page)).records["work/x/a"].value.typed, "4");
  });
}

test("damaged or newer data is kept aside", async () => {
  const page = await open(url);
  const texts = [
    '{"version":1,"upd',
    '{"version":2,"updated":1,"value":{}}',
    '{"version":1,"updated":1,"value":{"version":2}}',
    '{"version":1,"updated":1,"value":{"version":1,"typed":7}}',
  ];
  for (const text of texts) {
    await page.evaluate((key, text) => localStorage.setItem(key, text), KEY, text);
    await reload(page);
    assert.match(await textOf(page, ".notice"), /kept aside/);
    assert.equal(await answer(page, "#a", "4"), "correct");
  }
  assert.deepEqual(Object.values(JSON.parse(await exported(page)).keptAside), texts);
});

test("a newer state is kept aside even where a copied link takes its place", async () => {
  const page = await open(`${host.url}one/index.html`);
  const text = '{"version":1,"updated":1,"value":{"version":2}}';
  await page.evaluate((text) => localStorage.setItem("crease:/one/:work/x/tent", text), text);
  const linked = await open(`${url}#crease:tent:${encodeURIComponent('{"version":1,"depth":5}')}`, {
    sameProfileAs: page,
  });
  await press(linked, "#tent", "Reset");
  assert.deepEqual(Object.values(JSON.parse(await exported(linked)).keptAside), [text]);
});

test("import merges, a wrong file changes nothing, and reset asks first", async () => {
  const home = await open(url);
  await answer(home, "#a", "4");
  const file = await exported(home);

  const page = await open(url);
  await answer(page, "#b", "4");
  const damaged = JSON.parse(file);
  damaged.records["deck/<img src=x>"] = 5;
  assert.match(await importText(page, file.slice(0, 50)), /nothing has changed: it is not JSON/);
  assert.match(await importText(page, '{"layers":[]}'), /not a progress file/);
  assert.match(await importText(page, JSON.stringify({ ...damaged, version: 22 })), /newer version/);
  assert.match(await importText(page, JSON.stringify(damaged)), /“deck\/<img src=x>” is damaged/);
  assert.equal(await solved(page), "b");
  assert.match(
    await importText(page, Buffer.from(`\uFEFF${file.replaceAll("\n", "\r\n")}`, "utf16le")),
    /Merged 1 record/,
  );
  assert.equal(await solved(page), "a,b");

  for (const [reply, left] of [
    ["dismiss", "a,b"],
    ["accept", ""],
  ]) {
    page.once("dialog", (dialog) => dialog[reply]());
    await press(page, ".progress-controls", "Reset progress");
    assert.equal(await solved(page), left);
  }
  await reload(page);
  assert.equal(await solved(page), "");
});

test("a copied link restores a figure, a bad one says so, and reset undoes it", async () => {
  const page = await open((await lessonHost()).url + LESSON);
  await page.focus("#depth >>> input");
  await page.keyboard.press("End");
  const link = await copied(page, () => press(page, "#depth", "Copy link"));
  const friend = await open(link);
  assert.equal((await readout(friend, "#depth")).pieces, 4096);
  await press(friend, "#depth", "Reset");
  await reload(friend);
  assert.equal((await readout(friend, "#depth")).pieces, 8);

  for (const bad of [link.slice(0, -5), link.replace("%3A12", "%3A99")]) {
    const other = await open(bad);
    assert.equal((await readout(other, "#depth")).pieces, 8);
    assert.match(await textOf(other, "#depth"), /could not be used/);
  }
});

test("persistent storage is asked for with the first work, and Safari's refusal is explained", async () => {
  for (const [vendor, granted, notice] of [
    ["Apple Computer, Inc.", false, /seven days.*export/],
    ["Apple Computer, Inc.", true, /^$/],
    ["Google Inc.", false, /^$/],
  ]) {
    const pretend = (vendor, granted) => {
      Object.defineProperty(navigator, "vendor", { value: vendor });
      window.requests = 0;
      navigator.storage.persist = async () => ++window.requests && granted;
    };
    const page = await open(url, { before: (page) => page.evaluateOnNewDocument(pretend, vendor, granted) });
    assert.equal(await page.evaluate("requests"), 0);
    await answer(page, "#a", "4");
    assert.equal(await page.evaluate("requests"), 1);
    assert.match(await textOf(page, ".notice"), notice);
  }
});

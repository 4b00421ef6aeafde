// Stored work meets other stored work, and lessons that change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { built, crease, lessonText, scratch } from "../web/support.js";
import { allReady, answer, eventually, press, readout, reload, saved, textOf, upload } from "./actions.js";
import { open } from "./browser.js";
import { hostFor, htmlPage } from "./host.js";
import { launchInLms } from "./lms.js";

const CHECK = "```{check}\nid: a\nkind: integer\nprompt: Type 4.\nanswer: 4\nhints: [Even., Square.]\n```\n";
const PREDICTION = `\`\`\`{predict}
id: p
prompt: Which?
options: [{ text: Wrong }, { text: Right, correct: true }]
\`\`\`

\`\`\`{reveal} p
\`\`\`
`;
const fit = (target) => `<crease-fit id="fit" target="${target}" domain="0,2" units="4"></crease-fit>`;

const siteOf = (body, ...flags) => built({ "x/lesson.md": lessonText(body) }, ...flags).out;

const host = await hostFor(siteOf(`${CHECK}\n${PREDICTION}`));
const url = `${host.url}x/index.html`;

/** Eight equal pieces on [0, 2] miss c x² by c h² / 4, with h = 1/4. */
async function assertDoubledAndCorrected(page) {
  const { maxError } = await readout(page, "#fit");
  assert.ok(Math.abs(maxError - 3 / 64) < 1e-9, `the error is ${maxError}`);
}

test("in a site, what the learner did not change follows the lesson", async () => {
  const site = await hostFor(scratch());
  const publish = (target) =>
    crease("build", scratch({ "x/lesson.md": lessonText(fit(target)) }), "--out", site.folder);
  publish("x^2");
  const page = await open(`${site.url}x/index.html`);
  await press(page, "#fit", "Double");
  publish("3x^2");
  await reload(page);
  await assertDoubledAndCorrected(page);
  assert.equal(await textOf(page, ".notice"), "");
});

test("in a package, what the learner did not change follows the lesson", async () => {
  const zip = (target) => `${siteOf(fit(target), "--scorm", "1.2")}/x.zip`;
  const first = await launchInLms(zip("x^2"));
  await press(first.frame, "#fit", "Double");
  const { suspend_data } = await first.leave();
  await assertDoubledAndCorrected((await launchInLms(zip("3x^2"), { suspend_data })).frame);
});

test("in an iframe, what the learner did not change follows the lesson", async () => {
  const dist = await hostFor("dist");
  dist.pages["course.html"] = htmlPage(`<script>
    addEventListener("message", ({ data, source }) => {
      if (data.state) window.stored = data.state;
      if (data.subject === "SPLICE.getState") source.postMessage({ ...data, subject: "SPLICE.getState.response", state: window.stored }, "*");
    });</script><iframe width="900" height="700" src="frame.html?element=fit&id=fit&target=x^2"></iframe>`);
  const page = await open(`${dist.url}course.html`);
  const frame = await (await page.$("iframe")).contentFrame();
  await press(frame, "#fit", "Double");
  await page.waitForFunction("window.stored");
  await frame.goto(frame.url().replace("target=", "target=3"));
  await allReady(frame);
  await assertDoubledAndCorrected(frame);
});

test("an import keeps a solved check that the other browser only took a hint on", async () => {
  const [home, library] = [await open(url), await open(url)];
  await answer(home, "#a", "4");
  await press(library, "#a", "Hint");
  const exported = async (page) => (await saved(page, () => press(page, "footer", "Export"))).text;
  const files = [await exported(library), await exported(home)];
  for (const [index, page] of [home, library].entries()) {
    await upload(page, "footer input", "progress.json", files[index]);
    await eventually(async () => /Merged/.test(await textOf(page, "footer")));
    assert.deepEqual(await readout(page, "#a"), { verdict: "correct", attempts: 1, solved: true, missed: false });
  }
});

test("a page that returns from the back/forward cache catches up before it writes", async () => {
  const page = await open(url);
  await page.evaluate(() => {
    const value = { version: 1, typed: "4", checked: true, solved: true };
    localStorage["crease:/:work/x/a"] = JSON.stringify({ version: 1, updated: 1, value });
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  });
  await press(page, "#a", "Hint");
  await reload(page);
  assert.equal((await readout(page, "#a")).verdict, "correct");
});

test("the last hint keeps the focus", async () => {
  const page = await open(url);
  await press(page, "#a", "Hint");
  for (const _ of [1, 2]) await page.keyboard.press("Enter");
  await allReady(page);
  assert.match(await textOf(page, "#a"), /Hint 2\. Square/);
  assert.equal(await page.$eval("#a", ({ shadowRoot }) => shadowRoot.activeElement?.textContent), "Next hint");
});

for (const committed of [true, false]) {
  test(`a prediction that was ${committed ? "" : "not "}committed is closed once its answer has been seen`, async () => {
    const page = await open(url);
    await press(page, "#p", "Wrong");
    if (committed) await press(page, "#p", "Commit");
    await press(page, "#p-reveal", "Show");
    await press(page, "#p-reveal", "Hide");
    await reload(page);
    for (const label of committed ? ["Change it", "Right"] : ["Right", "Commit"]) await press(page, "#p", label);
    assert.equal((await readout(page, "#p")).prediction, committed ? "a" : null);
    assert.match(await textOf(page, "#p"), /closed/);

    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "footer", "Reset progress");
    for (const label of ["Right", "Commit"]) await press(page, "#p", label);
    assert.equal((await readout(page, "#p")).prediction, "b");
  });
}

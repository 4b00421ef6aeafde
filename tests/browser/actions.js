// Ways to act on a page as a learner does.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { exposeEngineMemory, scratch } from "../web/support.js";

export const allReady = (page) =>
  page.evaluate(async () => {
    const elements = [...document.querySelectorAll("*")].filter(({ localName }) => localName.startsWith("crease-"));
    await Promise.all(elements.map(({ localName }) => customElements.whenDefined(localName)));
    await Promise.all(elements.map(({ ready }) => ready));
    await Promise.all(document.getAnimations().map(({ finished }) => finished.catch(() => {})));
    await new Promise((resolve) =>
      document.hidden ? resolve() : requestAnimationFrame(() => requestAnimationFrame(resolve)),
    );
  });

export async function reload(page) {
  await page.reload();
  await allReady(page);
}

export const readout = (page, selector) => page.$eval(selector, (element) => element.readout);

/** The text that is to be seen in an element, its shadow root included. */
export const textOf = (page, selector) =>
  page.$eval(selector, async (element) => {
    await element.updateComplete;
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
    return (element.shadowRoot?.querySelector(".widget") ?? element).innerText.replace(/\s+/g, " ").trim();
  });

/** Clicks the button, label or summary whose text starts with `label`. */
export async function press(page, selector, label) {
  const control = await page.waitForFunction(
    (selector, label) => {
      const host = document.querySelector(selector);
      const controls = [host, host?.shadowRoot].flatMap((root) => [
        ...(root?.querySelectorAll("button, label, summary") ?? []),
      ]);
      return controls.find((control) => control.textContent.trim().startsWith(label) && control.checkVisibility());
    },
    { polling: 20 },
    selector,
    label,
  );
  await control.click();
}

/** Replaces the text of a field, as by pasting. */
export async function fill(page, selector, text) {
  const field = await page.waitForSelector(selector);
  await field.evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.press("Backspace");
  if (text) await page.evaluate((text) => document.execCommand("insertText", false, text), text);
}

export async function answer(page, selector, typed) {
  await fill(page, `${selector} >>> input[type=text]`, typed);
  await press(page, selector, "Check");
  return (await readout(page, selector)).verdict;
}

export async function centreOf(page, selector) {
  const element = await page.waitForSelector(selector);
  return element.evaluate((node) => {
    node.scrollIntoView({ block: "center" });
    const { x, y, width, height } = node.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

export async function drag(page, selector, dx, dy) {
  const { x, y } = await centreOf(page, selector);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

export async function nudge(page, control, key, times = 1) {
  await control.focus();
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

/** Asks until the answer is truthy, and returns it. */
export async function eventually(ask) {
  for (let tries = 0; tries < 1000; tries++) {
    const value = await ask();
    if (value) return value;
    await sleep(25);
  }
  assert.fail(`never became true: ${ask}`);
}

/** The file that `act` makes the page save. */
export async function saved(page, act) {
  await page.evaluate(() => {
    window.savedFile = undefined;
    HTMLAnchorElement.prototype.click = function () {
      window.savedFile = fetch(this.href).then(async (response) => ({
        name: this.download,
        text: await response.text(),
      }));
    };
  });
  await act();
  return eventually(() => page.evaluate(() => window.savedFile));
}

export const savedNetwork = async (page, id) =>
  JSON.parse((await saved(page, () => press(page, id, "Save network"))).text);

/** The text that `act` makes the page copy. */
export async function copied(page, act) {
  await page.evaluate(() => {
    window.copiedText = undefined;
    navigator.clipboard.writeText = async (text) => {
      window.copiedText = text;
    };
  });
  await act();
  return eventually(() => page.evaluate(() => window.copiedText));
}

/** Gives the page `engineMemory()`: the bytes that WebAssembly holds. Call it before the page loads. */
export const watchEngineMemory = (page) => page.evaluateOnNewDocument(exposeEngineMemory);

export async function upload(page, selector, name, content) {
  await (await page.waitForSelector(selector)).uploadFile(`${scratch({ [name]: content })}/${name}`);
}

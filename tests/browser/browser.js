// What the browser tests share: one browser a file, a static host, and ways to act as a learner does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { lookup } from "mrmime";
import { crease, scratch } from "../web/support.js";
import { launch } from "./launch.js";

export { inFirefox } from "./launch.js";
export const LESSON = "mlp-universal-approximation/index.html";

const browser = await launch();
const servers = [];
let contexts = [];
let complaints = [];

afterEach(async () => {
  const heard = complaints;
  complaints = [];
  await Promise.all(contexts.map((context) => context.close()));
  contexts = [];
  assert.deepEqual(heard, [], "the console must stay clean");
});

after(async () => {
  await browser.close();
  for (const server of servers) server.close().closeAllConnections();
});

/** Serves `folder`, and `host.pages`, which a test fills in. `host.intercept` may answer a request itself. */
export async function hostFor(folder) {
  const host = { pages: {}, headers: {}, requests: [], intercept: () => false };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).slice(1);
    host.requests.push(path);
    if (await host.intercept(path, response)) return;
    const file = join(folder, path);
    const body = host.pages[path] ?? (existsSync(file) && statSync(file).isFile() ? readFileSync(file) : undefined);
    const type = path.endsWith(".html") ? "text/html; charset=utf-8" : (lookup(path) ?? "application/octet-stream");
    response.writeHead(body === undefined ? 404 : 200, { "Content-Type": type, ...host.headers }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  servers.push(server);
  return Object.assign(host, { folder, url: `http://localhost:${server.address().port}/` });
}

/** The bundled lesson, built and served. */
export function lessonHost() {
  const out = scratch();
  crease("build", "web/lessons", "--out", out);
  return hostFor(out);
}

export const htmlPage = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title><link rel="icon" href="data:,">${head}<body>${body}`;

export const allReady = (page) =>
  page.evaluate(async () => {
    const elements = [...document.querySelectorAll("*")].filter(({ localName }) => localName.startsWith("crease-"));
    await Promise.all(elements.map(({ localName }) => customElements.whenDefined(localName)));
    await Promise.all(elements.map(({ ready }) => ready));
    await new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(() => requestAnimationFrame(resolve))));
  });

/** Opens a page with empty storage, or `beside` another in the same profile. Console errors not in `expects` fail the test. */
export async function open(url, { width = 1280, height = 800, touch = false, beside, before, expects, wait = true } = {}) {
  const context = beside?.browserContext() ?? (await browser.createBrowserContext());
  if (!beside) contexts.push(context);
  const page = await context.newPage();
  const hear = (text) => expects?.test(text) || complaints.push(text);
  page.on("console", (message) => message.type() === "error" && hear(message.text()));
  page.on("pageerror", (error) => hear(String(error)));
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width, height, ...(touch && { hasTouch: true, isMobile: true }) });
  await before?.(page);
  await page.goto(url);
  if (wait) await allReady(page);
  return page;
}

export async function reload(page) {
  await page.reload();
  await allReady(page);
}

export const readout = (page, selector) => page.$eval(selector, (element) => element.readout);

/** The text that is to be seen in an element, its shadow root included. */
export const textOf = (page, selector) =>
  page.$eval(selector, async (element) => {
    await element.updateComplete;
    return (element.shadowRoot?.querySelector(".widget") ?? element).innerText.replace(/\s+/g, " ").trim();
  });

/** Clicks the button, label or summary whose text starts with `label`. */
export async function press(page, selector, label) {
  const control = await page.waitForFunction(
    (selector, label) => {
      const host = document.querySelector(selector);
      const controls = [host, host?.shadowRoot].flatMap((root) => [...(root?.querySelectorAll("button, label, summary") ?? [])]);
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
  if (text) await page.keyboard.sendCharacter(text);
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

/** Asks until the answer is truthy, and returns it. */
export async function eventually(ask) {
  for (let tries = 0; tries < 2400; tries++) {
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
      window.savedFile = fetch(this.href).then(async (response) => ({ name: this.download, text: await response.text() }));
    };
  });
  await act();
  return eventually(() => page.evaluate(() => window.savedFile));
}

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

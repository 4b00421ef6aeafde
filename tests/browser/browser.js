// One browser for each test file, and a clean profile and a clean console for each test.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { allReady } from "./actions.js";
import { hostFor, htmlPage } from "./host.js";
import { launch } from "./launch.js";

const browser = await launch();
let contexts = [];
let consoleErrors = [];

afterEach(async () => {
  await Promise.all(contexts.map((context) => context.close()));
  contexts = [];
  const errors = consoleErrors;
  consoleErrors = [];
  assert.deepEqual(errors, [], "the console must stay clean");
});

after(() => browser.close());

/** Opens a page with empty storage, or another's storage. A console error that does not match `allowedErrors` fails the test. */
export async function open(
  url,
  { width = 1280, height = 800, touch = false, sameProfileAs, before, allowedErrors, wait = true } = {},
) {
  const context = sameProfileAs?.browserContext() ?? (await browser.createBrowserContext());
  if (!sameProfileAs) contexts.push(context);
  const page = await context.newPage();
  const recordError = (text) => allowedErrors?.test(text) || consoleErrors.push(text);
  page.on("console", (message) => message.type() === "error" && recordError(message.text()));
  page.on("pageerror", (error) => recordError(String(error)));
  page.setDefaultTimeout(20_000);
  await page.setViewport({ width, height, ...(touch && { hasTouch: true, isMobile: true }) });
  await before?.(page);
  await page.goto(url);
  if (wait) await allReady(page);
  return page;
}

/** Opens a page that loads crease.js and holds `html`. Its server is `page.host`. */
export async function openWithElements(html, options) {
  const host = await hostFor("dist");
  host.pages["page.html"] = htmlPage(`<script src="crease.js"></script>${html}`);
  return Object.assign(await open(`${host.url}page.html`, options), { host });
}

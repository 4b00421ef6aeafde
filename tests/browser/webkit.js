// Puppeteer cannot drive WebKitGTK. This is the part of its interface that the main tests use, on top of WebDriver.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { Builder, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

/** Software rendering on a busy machine is slow, and a test that passes never waits this long. */
const TIMEOUT_MS = 300_000;

/** Runs in the page. As in Puppeteer, `a >>> b` finds b in a's shadow root, or in any that is nested in it. */
function queryAll(selector) {
  const rootsIn = (root) =>
    [root, ...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? [shadowRoot, ...rootsIn(shadowRoot)] : [],
    );
  const [first, ...rest] = selector.split(">>>");
  return rest.reduce(
    (hosts, part) =>
      hosts.flatMap((host) => [host, ...rootsIn(host)]).flatMap((root) => [...root.querySelectorAll(part)]),
    [...document.querySelectorAll(first)],
  );
}

/** ArrowLeft is Selenium's ARROW_LEFT. */
const keyNamed = (name) => Key[name.replace(/(?<=[a-z])(?=[A-Z])|(?<=Back)/g, "_").toUpperCase()] ?? name;

function pageOf(driver, events) {
  const evaluate = (script, ...args) => driver.executeScript(script, ...args);
  const act = (add) => add(driver.actions({ async: true })).perform();
  const mouse = {
    move: (x, y) => act((actions) => actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 })),
    down: () => act((actions) => actions.press()),
    up: () => act((actions) => actions.release()),
  };
  const handleOf = (element) => ({
    evaluate: (script, ...args) => evaluate(script, element, ...args),
    boundingBox: () => evaluate((node) => node.getBoundingClientRect().toJSON(), element),
    focus: () => evaluate((node) => node.focus(), element),
    async click() {
      await evaluate((node) => node.scrollIntoView({ block: "center", behavior: "instant" }), element);
      const { x, y, width, height } = await this.boundingBox();
      await mouse.move(x + width / 2, y + height / 2);
      await act((actions) => actions.click());
    },
  });
  const waitFor = async (find, what) => handleOf(await driver.wait(find, TIMEOUT_MS, `Waiting for ${what}`, 50));
  const waitForSelector = (selector) => waitFor(async () => (await evaluate(queryAll, selector))[0], selector);
  const $$ = async (selector) => (await evaluate(queryAll, selector)).map(handleOf);
  const $eval = async (selector, script, ...args) => (await waitForSelector(selector)).evaluate(script, ...args);

  return {
    evaluate,
    $eval,
    waitForSelector,
    mouse,
    keyboard: { press: (key) => act((actions) => actions.sendKeys(keyNamed(key))) },
    on: (name, listener) => events.on(name, listener),
    setDefaultTimeout() {},
    setViewport: ({ width, height }) => driver.manage().window().setRect({ x: 0, y: 0, width, height }),
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    $: async (selector) => (await $$(selector))[0] ?? null,
    $$,
    waitForFunction: (script, _options, ...args) => waitFor(() => evaluate(script, ...args), args.join(", ")),
    click: async (selector) => (await waitForSelector(selector)).click(),
    select: (selector, value) =>
      $eval(
        selector,
        (menu, value) => {
          menu.value = value;
          for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
        },
        value,
      ),
  };
}

/** Starts a virtual display and the driver. Each context is a browser of its own, and one can be open at a time. */
export async function launchWebKit() {
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(createInterface(xvfb.stdout), "line", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const port = await findFreePort("127.0.0.1");
  const server = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${display}`, GDK_BACKEND: "x11", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
  });
  const close = () => {
    server.kill();
    xvfb.kill();
  };
  process.on("exit", close);
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, TIMEOUT_MS);

  async function createBrowserContext() {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities({ browserName: "MiniBrowser", timeouts: { script: TIMEOUT_MS, pageLoad: TIMEOUT_MS } })
      .build();
    const events = new EventEmitter();
    return {
      newPage: () => pageOf(driver, events),
      async close() {
        const recorded = await driver.executeScript(() => sessionStorage.errors).catch(() => undefined);
        for (const error of JSON.parse(recorded ?? '["the page has no record of its errors"]'))
          events.emit("pageerror", error);
        await driver.quit();
      },
    };
  }
  return { createBrowserContext, close };
}

import puppeteer from "puppeteer-core";

export const inFirefox = process.env.CREASE_BROWSER === "firefox";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** scripts/browsers.ts sets the two variables. Chromium will not start as root with its sandbox on. */
export const launch = () =>
  puppeteer.launch(
    inFirefox
      ? { browser: "firefox", executablePath: process.env.CREASE_FIREFOX }
      : {
          executablePath: process.env.CREASE_CHROMIUM,
          protocolTimeout: 600_000,
          args: [...QUIET, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
        },
  );

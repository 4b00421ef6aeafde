import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { allReady } from "./actions.js";
import { open } from "./browser.js";
import { hostFor, htmlPage } from "./host.js";

export const unzipped = (path) =>
  Object.fromEntries(Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)]));

/** Launches a package under scorm-again, with `cmi` as what the LMS remembers. */
export async function launchInLms(zip, cmi = {}) {
  const host = await hostFor("node_modules/scorm-again/dist/esm");
  host.pages = {
    ...unzipped(zip),
    "lms.html": htmlPage(`<script type="module">
      import { Scorm12API } from "./scorm12.js";
      window.API = new Scorm12API({ logLevel: 4 });
      API.loadFromJSON({ cmi: ${JSON.stringify(cmi)} });
      document.body.insertAdjacentHTML("beforeend", '<iframe src="index.html" width="1000" height="760"></iframe>');
    </script>`),
  };
  const page = await open(`${host.url}lms.html`);
  const frame = await page.waitForFrame((frame) => frame.url().endsWith("index.html"));
  await frame.waitForFunction(() => document.readyState === "complete");
  await allReady(frame);
  const leave = () =>
    page.evaluate(() => {
      document.querySelector("iframe").remove();
      return { ...API.renderCMIToJSONObject().cmi, finished: API.isTerminated() };
    });
  return { frame, leave };
}

import { join } from "node:path";
import { Browser, detectBrowserPlatform, install, resolveBuildId } from "@puppeteer/browsers";
import { announce, cache, fromDebian, stop, which } from "./shell.ts";

const BROWSERS = {
  CREASE_CHROMIUM: {
    commands: ["chromium", "chromium-browser", "google-chrome"],
    debian: "chromium",
    download: Browser.CHROME,
  },
  CREASE_FIREFOX: { commands: ["firefox-esr", "firefox"], debian: "firefox-esr", download: Browser.FIREFOX },
};

/** Sets the variable to a browser: the one that it names, one on PATH, Debian's, or else its makers' download. */
export async function provideBrowser(variable: keyof typeof BROWSERS): Promise<void> {
  const { commands, debian, download } = BROWSERS[variable];
  process.env[variable] ||= which(...commands) ?? (fromDebian(debian, "fonts-dejavu-core") ? which(...commands) : "");
  if (process.env[variable]) return;

  announce(`Fetching ${download} into ${cache}`);
  const platform = detectBrowserPlatform() ?? stop(`Install ${download}, and set ${variable} to its path.`);
  const buildId = await resolveBuildId(download, platform, "stable");
  const installed = await install({
    browser: download,
    buildId,
    cacheDir: join(cache, "browsers"),
    downloadProgressCallback: "default",
  });
  process.env[variable] = installed.executablePath;
}

// `npm test` runs engine, web, browser and firefox. `npm test -- web` runs one part; sanitize and fuzzers only when named.
import { provideBrowser } from "./browsers.ts";
import { buildNatively } from "./native.ts";
import { python } from "./python.ts";
import { announce, filesIn, fromDebian, need, run, stop, which } from "./shell.ts";

/** The lesson's main tests, which also run in Firefox. */
const MAIN_TESTS = ["tests/browser/lesson.test.js"];

const testsIn = (folder: string): string[] => filesIn(folder).filter((path) => path.endsWith(".test.js"));

async function nodeTests(files: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  await import("./build.ts");
  const options = ["--import=tsx", "--test", "--test-concurrency=1", "--test-timeout=900000", "--test-reporter=spec"];
  run(process.execPath, [...options, ...files], {
    env: { ...process.env, CREASE_PYTHON: process.env.CREASE_PYTHON ?? python(), ...env },
  });
}

function googleTests(folder: string, ...options: string[]): void {
  buildNatively(folder, ...options);
  run(`${folder}/tests/engine/crease_tests`, ["--gtest_brief=1"]);
}

const PARTS: Record<string, () => unknown> = {
  engine: () => googleTests("build/native"),
  web: () => nodeTests(testsIn("tests/web")),
  browser: () => provideBrowser("CREASE_CHROMIUM").then(() => nodeTests(testsIn("tests/browser"))),
  firefox: () => provideBrowser("CREASE_FIREFOX").then(() => nodeTests(MAIN_TESTS, { CREASE_BROWSER: "firefox" })),
  sanitize: () => googleTests("build/sanitize", "-DCREASE_SANITIZE=ON"),
  fuzzers() {
    if (!which("clang++-16")) fromDebian("clang-16", "libclang-rt-16-dev");
    const clang = which("clang++-16") ?? need("clang++", "install Clang 16 or later, with libFuzzer.");
    buildNatively("build/fuzz", "-DCREASE_FUZZ=ON", `-DCMAKE_CXX_COMPILER=${clang}`);
  },
};

const wanted = process.argv.slice(3);
for (const name of wanted.length ? wanted : ["engine", "web", "browser", "firefox"]) {
  announce(`Testing: ${name}`);
  await (PARTS[name] ?? stop(`There is no part “${name}”. Choose from ${Object.keys(PARTS).join(", ")}.`))();
}

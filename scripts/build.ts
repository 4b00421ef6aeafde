import "./wasm.ts";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.ts";
import { announce, isStale, stop } from "./shell.ts";

/** Gzipped. tests/browser/page-weight.test.js holds the lesson's first view to its own budget, as a browser loads it. */
const FIGURE_BUDGET = 330_000;

const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

if (isStale("dist/custom-elements.json", ["web", "scripts", "build/wasm/built", "package.json", "package-lock.json"])) {
  announce("Bundling");
  await bundle();
}

const size = (path: string): number => gzipSync(readFileSync(`dist/${path}`)).length;
const figure = size("crease.js") + size("crease.wasm");
announce("Sizes, gzipped");
for (const path of ["crease.js", "crease.wasm", "crease-tex.js", "site/page.js", "site/page.css"])
  console.error(`${kilobytes(size(path))}  ${path}`);
console.error(`${kilobytes(figure)}  a page with one figure (at most ${FIGURE_BUDGET / 1000} KB)`);
if (figure > FIGURE_BUDGET) stop("A page with one figure is over its budget.");

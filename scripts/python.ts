import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { cached, fromCondaForge, need, run, which } from "./shell.ts";

/** For the notebook and the lesson's listing, and to validate a SCORM manifest. */
const PACKAGES = ["numpy", "nbformat", "lxml"];

/** A Python that has what the tests import. */
export function python(): string {
  const installed = which("python3");
  if (installed && spawnSync(installed, ["-c", `import ${PACKAGES.join(", ")}`]).status === 0) return installed;
  if (which("micromamba"))
    return join(fromCondaForge("python-for-tests", ["python=3.12", ...PACKAGES]), "bin", "python");
  const environment = cached("venv-for-tests", (folder) => {
    run(need("python3", "install it with your package manager."), ["-m", "venv", folder]);
    run(join(folder, "bin", "pip"), ["install", "--quiet", ...PACKAGES]);
  });
  return join(environment, "bin", "python");
}

import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { cached, fromCondaForge, need, run, which } from "./shell.ts";

const VERSION = "4.0.9";
/** conda-forge pairs this Emscripten with Binaryen 117, which fails every optimised link. */
const BINARYEN = "121";

const withPath = (folder: string) => `${folder}${delimiter}${process.env.PATH}`;

function isSuitable(emcc: string): boolean {
  const [major, minor, patch] = execFileSync(emcc, ["-dumpversion"], { encoding: "utf8" }).split(/[.-]/).map(Number);
  return major === 4 && (Number(minor) > 0 || Number(patch) >= 9);
}

/** An environment in which `emcmake` and `cmake` work. Installs Emscripten if it has to. */
export function emscriptenEnvironment(): NodeJS.ProcessEnv {
  const emcc = which("emcc");
  if (!(emcc && isSuitable(emcc)) && which("micromamba")) {
    const emscripten = fromCondaForge(`emscripten-${VERSION}`, [`emscripten=${VERSION}`, "cmake", "ninja"]);
    const binaryen = fromCondaForge(`binaryen-${BINARYEN}`, [`binaryen=${BINARYEN}`]);
    return {
      ...process.env,
      PATH: withPath(join(emscripten, "bin")),
      EM_BINARYEN_ROOT: binaryen,
      CMAKE_GENERATOR: "Ninja",
    };
  }

  need("cmake", "install version 3.24 or later with your package manager, or from https://cmake.org/download.");
  if (emcc && isSuitable(emcc)) return process.env;

  const emsdk = cached(`emsdk-${VERSION}`, (folder) => {
    need("python3", "install it with your package manager. Emscripten runs on it.");
    const git = need("git", "install it with your package manager. It fetches Emscripten.");
    run(git, ["clone", "--depth=1", `--branch=${VERSION}`, "https://github.com/emscripten-core/emsdk.git", folder]);
    for (const step of ["install", "activate"]) run(join(folder, "emsdk"), [step, VERSION]);
  });
  return { ...process.env, PATH: withPath(join(emsdk, "upstream", "emscripten")) };
}

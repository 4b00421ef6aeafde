import { availableParallelism } from "node:os";
import { need, run } from "./shell.ts";

export function configure(folder: string, ...options: string[]): void {
  need("cmake", "install version 3.24 or later with your package manager, or from https://cmake.org/download.");
  need("c++", "install GCC 12 or Clang 16, or later, with your package manager.");
  run("cmake", ["-B", folder, "--log-level=WARNING", ...options]);
}

export function buildNatively(folder: string, ...options: string[]): void {
  configure(folder, ...options);
  run("cmake", ["--build", folder, "--parallel", String(availableParallelism())]);
}

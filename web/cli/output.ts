import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "./assets.ts";

/** Lists what the last build wrote, with hashes, so that the next one can tell its own files from anyone else's. */
const LEDGER = ".crease-files.json";

const hashOf = (bytes: string | Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

function readLedger(folder: string): Map<string, string> {
  const file = join(folder, LEDGER);
  try {
    const { files } = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { files: {} };
    return new Map(Object.entries<string>(files).filter(([path]) => !path.split(/[\\/]/).includes("..")));
  } catch {
    throw new Error(`${file} is damaged, so Crease cannot tell which files are its own. Build into an empty folder.`);
  }
}

/** Writes the files and removes those of the last build that are no longer wanted. It touches no other file. */
export function writeFiles(folder: string, files: Files): void {
  const ledger = readLedger(folder);
  const hashes = new Map([...files].map(([path, bytes]) => [path, hashOf(bytes)]));
  const onDisk = (path: string) => {
    const status = lstatSync(join(folder, path), { throwIfNoEntry: false });
    return status && (status.isFile() ? hashOf(readFileSync(join(folder, path))) : "not a file");
  };
  const present = new Map([...ledger.keys(), ...files.keys()].map((path) => [path, onDisk(path)]));
  const isOurs = (path: string) => present.get(path) !== undefined && present.get(path) === ledger.get(path);

  const foreign = [...files.keys()].filter(
    (path) => present.get(path) && !isOurs(path) && present.get(path) !== hashes.get(path),
  );
  if (foreign.length) {
    const list = foreign.map((path) => `  ${join(folder, path)}`).join("\n");
    throw new Error(
      `Nothing was written: Crease did not write these files, or they have been edited since.\n${list}\nMove them, or choose another --out.`,
    );
  }

  for (const path of [...ledger.keys()].filter((old) => !files.has(old) && isOurs(old))) {
    rmSync(join(folder, path));
    if (path.includes("/") && !readdirSync(dirname(join(folder, path))).length) rmdirSync(dirname(join(folder, path)));
  }
  // Someone else's file that happens to be identical stays theirs.
  const ours = [...hashes].filter(([path]) => !present.get(path) || ledger.has(path));
  for (const [path, hash] of ours) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (present.get(path) !== hash) writeFileSync(join(folder, path), files.get(path) ?? "");
  }
  writeFileSync(join(folder, LEDGER), JSON.stringify({ version: 1, files: Object.fromEntries(ours) }, null, 1));
}

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { addressOf, lessonText, scratch } from "./support.js";

/** Only so that a server that hangs fails its test. */
const TIMEOUT = { timeout: 90_000 };

function start(t, folder, port = 0) {
  const server = spawn(process.execPath, ["dist/cli.js", "serve", folder, "--port", port]);
  t.after(() => server.kill());
  return server;
}

/** Returns a function that waits until the page at a path holds some text. */
async function served(t, folder) {
  const { origin } = await addressOf(start(t, folder));
  return async (path, text) => {
    while (!(await (await fetch(`${origin}/${path}`)).text()).includes(text)) await setTimeout(30, 0, t);
  };
}

/** As `sed -i` and many editors save. */
function replace(file, text) {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}

test("serve follows files that are replaced, and folders that come and go", TIMEOUT, async (t) => {
  const folder = scratch({ "a/lesson.md": lessonText("First") });
  const shows = await served(t, folder);
  for (const [round, save] of [replace, replace, writeFileSync, replace, writeFileSync].entries()) {
    save(join(folder, "a/lesson.md"), lessonText(`Round ${round}`));
    await shows("a/", `Round ${round}`);
  }
  for (const word of ["Added", "Restored"]) {
    rmSync(join(folder, "b"), { recursive: true, force: true });
    mkdirSync(join(folder, "b"));
    for (const text of [word, `${word} and edited`]) {
      writeFileSync(join(folder, "b/lesson.md"), lessonText(text));
      await shows("b/", text);
    }
  }
});

test("a lesson that is served by itself follows the files that it uses from its course", TIMEOUT, async (t) => {
  const folder = scratch({ "a/lesson.md": lessonText("[Data](../data.txt)"), "data.txt": "", "site.yml": "title: A" });
  const shows = await served(t, join(folder, "a"));
  await shows("a/", "Data");
  replace(join(folder, "data.txt"), "New data");
  await shows("data.txt", "New data");
  replace(join(folder, "site.yml"), "title: New name");
  await shows("a/", "New name");
});

test("serve exits when its port is taken", TIMEOUT, async (t) => {
  const owner = createServer().listen(0, "127.0.0.1");
  t.after(() => owner.close());
  await once(owner, "listening");
  const server = start(t, scratch({ "a/lesson.md": lessonText("") }), owner.address().port);
  const [[message], [status]] = await Promise.all([once(server.stderr, "data"), once(server, "exit")]);
  assert.match(String(message), /cannot be used \(EADDRINUSE\)/);
  assert.equal(status, 1);
});

test("serve leads to the first lesson of a course, whatever its folder is called", TIMEOUT, async (t) => {
  const lesson = (number) => lessonText("", `title: A lesson\nnumber: ${number}`);
  const server = start(t, scratch({ "a/lesson.md": lesson(2), "b/lesson.md": lesson(1) }));
  const [output] = await once(server.stdout, "data");
  assert.match(String(output), /^(http:\/\/localhost:\d+\/)b\/\n.*first of 2 lessons.* \1\n/);
});

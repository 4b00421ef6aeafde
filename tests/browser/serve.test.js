// `crease serve`, with a page open on it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { addressOf, lessonText, scratch } from "../web/support.js";
import { eventually, textOf } from "./actions.js";
import { open } from "./browser.js";

test("crease serve reloads on save, shows errors, and serves only the site", async (t) => {
  const folder = scratch({ "course/a/lesson.md": lessonText("First"), "course/a/private.txt": "", "secret.txt": "" });
  const server = spawn(process.execPath, ["dist/cli.js", "serve", `${folder}/course`], {
    env: { ...process.env, PORT: "0" },
  });
  t.after(() => server.kill());
  const url = await addressOf(server);
  const page = await open(url.href, { allowedErrors: /500/ });
  for (const [body, shown] of [
    ["Second", /Second/],
    ["$\\oops$", /lesson\.md:5: Bad TeX/],
    ["Third", /Third/],
  ]) {
    writeFileSync(`${folder}/course/a/lesson.md`, lessonText(body));
    await eventually(() =>
      textOf(page, "body").then(
        (text) => shown.test(text),
        () => false,
      ),
    );
  }
  const status = async (path, headers) =>
    (await once(get({ host: "127.0.0.1", port: url.port, path, headers, agent: false }), "response"))[0].resume()
      .statusCode;
  for (const path of ["/../secret.txt", "/%2e%2e/secret.txt", "/a/private.txt", "/a/lesson.md", "/%"])
    assert.equal(await status(path), 404, path);
  assert.equal(await status("/", { Host: "course.invalid" }), 403);
});

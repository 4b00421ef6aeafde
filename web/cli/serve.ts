import { once } from "node:events";
import { watch } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape as unescapeUrl } from "node:querystring";
import { lookup } from "mrmime";
import { messageOf } from "../engine/error.ts";
import { escapeHtml } from "../text/html.ts";
import { ASSETS, type Files } from "./assets.ts";
import { readCourse } from "./course.ts";
import { siteFiles } from "./site.ts";

const EVENTS = "/.reload";
const LOCAL_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/;
/** An editor's save is often several changes in a row. */
const SETTLE_MS = 60;

/** A hidden tab lets go of its connection, because a browser allows only six to one host. */
const reloader = (build: number) => `<script>{
let events;
const follow = () => {
  events?.close();
  if (!document.hidden) (events = new EventSource("${EVENTS}")).onmessage = ({ data }) => data === "${build}" || location.reload();
};
addEventListener("load", follow);
document.addEventListener("visibilitychange", follow);
}</script>`;

/** Serves the site from memory, so that no path can reach a file outside it. */
export async function serve(folder: string, port: number): Promise<void> {
  let files: Files = new Map();
  let faults = "";
  let build = 0;
  const listeners = new Set<ServerResponse>();

  async function rebuild(): Promise<string[]> {
    let urls: string[] = [];
    try {
      const course = await readCourse(folder, false);
      files = siteFiles(course);
      faults = "";
      urls = course.lessons.map((lesson) => lesson.url.replace(/index\.html$/, ""));
    } catch (error) {
      faults = messageOf(error);
      console.error(faults);
    }
    build = Date.now();
    for (const listener of listeners) listener.write(`data: ${build}\n\n`);
    return urls;
  }

  function respond(request: IncomingMessage, response: ServerResponse): unknown {
    const send = (status: number, type: string, body: string | Uint8Array) =>
      response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
    // A page on another site can point a name of its own at this machine.
    if (!LOCAL_HOST.test(request.headers.host ?? "")) return send(403, "text/plain", "Open this site as localhost.");
    const address = (request.url ?? "/").replace(/\?.*/s, "");
    if (address === EVENTS) {
      listeners.add(
        response.writeHead(200, { "Content-Type": "text/event-stream" }).on("close", () => listeners.delete(response)),
      );
      return response.write(`data: ${build}\n\n`);
    }
    const path = unescapeUrl(address)
      .slice(1)
      .replace(/(^|\/)$/, "$1index.html");
    const isPage = path.endsWith(".html") && !path.startsWith(`${ASSETS}/`);
    const file =
      isPage && faults
        ? `<!doctype html><title>Faults</title><link rel="icon" href="data:,"><pre>${escapeHtml(faults)}</pre>`
        : files.get(path);
    if (files.has(`${path}/index.html`)) return response.writeHead(302, { Location: `${address}/` }).end();
    if (file === undefined) return send(404, "text/plain", "This site has no such page.");
    if (isPage) return send(faults ? 500 : 200, "text/html; charset=utf-8", Buffer.from(file) + reloader(build));
    return send(200, lookup(path) ?? "application/octet-stream", file);
  }

  let timer: ReturnType<typeof setTimeout>;
  const watcher = watch(folder, { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(() => rebuild().then(() => faults || console.log("Rebuilt.")), SETTLE_MS);
  });
  watcher.on("error", (error) => console.error(`A change may have been missed: ${error.message}`)).unref();
  const urls = await rebuild();

  const server = createServer(respond).listen(port, "127.0.0.1");
  await once(server, "listening").catch((error) => {
    throw new Error(`Port ${port} cannot be used (${error.code}). Choose another with --port or PORT.`);
  });
  const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
  console.log(
    `${(urls.length === 1 ? urls : [""]).map((url) => `${origin}/${url}`)}\nWatching ${folder}. Ctrl-C stops.`,
  );
}

import { html, nothing, render } from "lit";
import MiniSearch, { type SearchResult } from "minisearch";
import { messageOf } from "../engine/error.ts";
import { loadPart } from "../host/parts.ts";
import { counted } from "../text/numbers.ts";
import type { Passage } from "./data.ts";
import { site } from "./site.ts";

const FEWEST_LETTERS = 2;
const MOST_RESULTS = 12;
const WORDS = /([\p{L}\p{N}]+)/u;

type Hit = SearchResult & Passage;

const folded = (word: string): string => word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

async function loadIndex(): Promise<MiniSearch> {
  const passages = await loadPart<Passage[]>("passages", new URL("crease/", site.root).href);
  // Or a word in a heading would find every passage below it.
  const opensSection = (id: number) => passages[id]?.section !== passages[id - 1]?.section;
  const index = new MiniSearch({
    fields: ["heading", "text"],
    storeFields: ["url", "lesson", "section", "text"],
    tokenize: (text) => text.split(WORDS).filter((_, i) => i % 2),
    processTerm: folded,
    // Two swapped letters are two edits.
    searchOptions: {
      prefix: true,
      fuzzy: (term) => (term.length > 5 ? 2 : term.length > 3 ? 1 : 0),
      combineWith: "AND",
      boost: { heading: 2 },
    },
  });
  await index.addAllAsync(
    passages.map((passage, id) => ({ ...passage, id, heading: opensSection(id) ? passage.section : "" })),
    { chunkSize: 200 },
  );
  return index;
}

/** The words around the first match, with every match marked. */
function excerpt({ text, terms }: Hit): unknown {
  const parts = text.split(WORDS);
  const matches = (part: string) => terms.includes(folded(part));
  const start = Math.max(0, parts.findIndex(matches) - 14);
  const shown = parts.slice(start, start + 52).map((part) => (matches(part) ? html`<mark>${part}</mark>` : part));
  return [start > 0 ? "…" : "", shown, start + 52 < parts.length ? "…" : ""];
}

const isTyping = (event: Event): boolean =>
  (event.composedPath()[0] as Element).matches?.(
    "input:not([type=range], [type=radio], [type=checkbox]), textarea, select",
  );

export function setUpSearch(): void {
  const dialog = document.body.appendChild(
    Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: "Search" }),
  );
  let index: Promise<MiniSearch> | undefined;
  let query = "";
  let hits: Hit[] = [];
  let chosen = 0;
  let status = "";

  async function search(text: string): Promise<void> {
    query = text;
    const enough = text.trim().length >= FEWEST_LETTERS;
    try {
      index ??= loadIndex();
      const found = enough ? (await index).search(text.slice(0, 200)) : [];
      if (text !== query) return;
      hits = found.slice(0, MOST_RESULTS) as Hit[];
      status = enough
        ? hits.length
          ? counted(hits.length, "result")
          : "Nothing was found."
        : `Type at least ${FEWEST_LETTERS} letters.`;
    } catch (error) {
      index = undefined;
      status = `Search is not available: ${messageOf(error)}.`;
    }
    choose(0);
  }

  function choose(place: number): void {
    chosen = (place + hits.length) % Math.max(hits.length, 1);
    draw();
    dialog.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }

  function go(hit: Hit | undefined): void {
    if (!hit) return;
    dialog.close();
    const url = new URL(hit.url, site.root);
    const here =
      site.alone || url.pathname.replace(/index\.html$/, "") === location.pathname.replace(/index\.html$/, "");
    location.assign(here ? url.hash || "#" : url);
    if (here) dispatchEvent(new HashChangeEvent("hashchange")); // the same place again fires none
  }

  function press(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter") void index?.then(() => go(hits[chosen]));
    else return;
    event.preventDefault();
  }

  const option = (
    hit: Hit,
    place: number,
  ) => html`<li role="option" id="crease-hit-${place}" aria-selected=${place === chosen} @click=${() => go(hit)}>
    <b>${hit.section}</b> <span class="small">${hit.lesson}</span><p>${excerpt(hit)}</p></li>`;

  const draw = () =>
    render(
      html`<div class="search-head">
          <input type="text" role="combobox" aria-label="Search the lessons" placeholder="Search the lessons" autocomplete="off" autocapitalize="off" autofocus
            aria-controls="crease-hits" aria-expanded=${hits.length > 0} aria-activedescendant=${hits.length ? `crease-hit-${chosen}` : nothing}
            @input=${(event: Event) => search((event.target as HTMLInputElement).value)} @keydown=${press}>
          <button type="button" @click=${() => dialog.close()}>Close</button>
        </div>
        <p class="small" role="status">${status}</p>
        <ul id="crease-hits" role="listbox" aria-label="Results" ?hidden=${!hits.length}>${hits.map(option)}</ul>`,
      dialog,
    );

  function open(): void {
    if (dialog.open) return;
    draw();
    dialog.showModal();
    dialog.querySelector("input")?.select();
    void search(query);
    index?.catch(() => {}); // reported by the first search that needs it
  }

  document.querySelector(".search-button")?.addEventListener("click", open);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener(
    "keydown",
    (event) => {
      const held = event.ctrlKey || event.metaKey;
      if (!(held ? event.key.toLowerCase() === "k" : event.key === "/" && !isTyping(event))) return;
      event.preventDefault();
      open();
    },
    { capture: true },
  );
}

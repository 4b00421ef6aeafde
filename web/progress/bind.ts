import { CATALOG } from "../catalog.ts";
import { watchDrags } from "../widget/drags.ts";
import { isLinkedTo, nameOf } from "../widget/link.ts";
import type { Store } from "./store.ts";

/** As much of an element as any page can rely on. */
export interface Stateful extends HTMLElement {
  state: object;
  readonly ready: Promise<void>;
}

export const elementsOnPage = (): Stateful[] => [...document.querySelectorAll<Stateful>(Object.keys(CATALOG).join())];

export const workKey = (lesson: string, name: string): string => `work/${lesson}/${name}`;

/** Calls `keep` after each change. A drag makes one on every frame, so it counts only where it comes to rest. */
export function afterEachChange(element: Stateful, keep: () => void): void {
  let owed = false;
  const settle = () => {
    if (!owed || isDragging()) return;
    owed = false;
    keep();
  };
  const isDragging = watchDrags(element, settle);
  element.addEventListener("crease-change", () => {
    owed = true;
    settle();
  });
}

/** Restores every element on the page from the store, and from then on keeps the two in step. */
export function bindElements(store: Store, lesson: string): void {
  const restorers = new Map<string, () => void>();
  for (const element of elementsOnPage()) {
    const key = workKey(lesson, nameOf(element));
    const fresh = element.state;
    const restore = async () => {
      const saved = store.get(key) as Record<string, unknown> | undefined;
      element.state = saved ?? fresh;
      await element.ready;
      const taken = element.state as Record<string, unknown>;
      const refused =
        saved && Object.keys(saved).some((name) => JSON.stringify(saved[name]) !== JSON.stringify(taken[name]));
      if (refused && JSON.stringify(store.get(key)) === JSON.stringify(saved)) store.setAside(key);
    };
    restorers.set(key, restore);
    if (store.get(key) !== undefined && !isLinkedTo(element)) void restore();
    afterEachChange(element, () => store.set(key, element.state));
  }
  store.watch((key) => restorers.get(key)?.());
}

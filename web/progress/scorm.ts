import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Store } from "./store.ts";

export interface Lms {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

export interface Standing {
  checks: number;
  answered: number;
  solved: number;
}

const PREFIX = "crease1:";
const MOST_CHARACTERS = 4096;
/** An LMS that has a pass mark sets these itself, and they must stand. */
const MARKS = ["passed", "failed"];
/** Typing changes the state at every key, and each commit may be a request to the LMS. */
const COMMIT_DELAY_MS = 400;

function apiAbove(start: Window | null | undefined): Lms | undefined {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      const { API } = frame as { API?: Lms };
      if (API) return API;
    } catch {
      // A frame of another origin cannot be read, but one above it may be.
    }
  }
  return undefined;
}

export const findLms = (): Lms | undefined => apiAbove(window) ?? apiAbove(window.top?.opener);

type States = Map<string, unknown>;

const pack = (states: States): string =>
  PREFIX + btoa(strFromU8(deflateSync(strToU8(JSON.stringify([...states])), { level: 9 }), true));

export const unpack = (text: string): States =>
  new Map(JSON.parse(strFromU8(inflateSync(strToU8(atob(text.slice(PREFIX.length)), true)))));

/** If all will not fit, the longest states give up everything but what the score needs. */
export function suspendData(states: States): { text: string; whole: boolean } {
  const kept = new Map(states);
  const longestFirst = [...states].sort(([, a], [, b]) => JSON.stringify(b).length - JSON.stringify(a).length);
  let text = pack(kept);
  const whole = text.length <= MOST_CHARACTERS;
  for (const trim of [true, false]) {
    for (const [key, state] of longestFirst) {
      if (text.length <= MOST_CHARACTERS) return { text, whole };
      const { version, solved, missed } = state as Record<string, unknown>;
      if (trim && (solved || missed)) kept.set(key, { version, solved, missed });
      else kept.delete(key);
      text = pack(kept);
    }
  }
  return { text, whole };
}

/** Work kept by a SCORM 1.2 LMS, which also gets the score. */
export class ScormStore implements Store {
  #states: States = new Map();
  /** False if the LMS holds a state that this version cannot read, which must then be left alone. */
  #mayWrite = true;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #open = true;

  constructor(
    private readonly lms: Lms,
    private readonly standing: () => Standing,
    private readonly warn: (notice: string) => void,
  ) {
    const saved = String(lms.LMSGetValue("cmi.suspend_data") ?? "");
    try {
      if (saved && !saved.startsWith(PREFIX)) throw new Error("another version");
      if (saved) this.#states = unpack(saved);
    } catch {
      this.#mayWrite = false;
      warn(
        "The work that the course saved is damaged, or comes from a newer version. It is left as it is, and only your score is saved.",
      );
    }
    if (!this.#hasStatus("completed", ...MARKS)) lms.LMSSetValue("cmi.core.lesson_status", "incomplete");
    lms.LMSSetValue("cmi.core.exit", "suspend");
  }

  #hasStatus(...statuses: string[]): boolean {
    return statuses.includes(this.lms.LMSGetValue("cmi.core.lesson_status"));
  }

  /** The package holds one lesson, so a key needs only the element's name. */
  #short = (key: string): string => key.slice(key.lastIndexOf("/") + 1);

  get(key: string): unknown {
    return this.#states.get(this.#short(key));
  }

  set(key: string, value: unknown): void {
    this.#states.set(this.#short(key), value);
    this.#timer ??= setTimeout(() => this.commit(), COMMIT_DELAY_MS);
  }

  setAside(key: string): void {
    this.#states.set(`aside/${this.#short(key)}`, this.get(key));
  }

  watch(): void {}

  commit(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#open) return;
    const { checks, answered, solved } = this.standing();
    const { text, whole } = suspendData(this.#states);
    // A score never falls, even if the state behind it could not be restored.
    const score = Math.max(
      Math.round((100 * solved) / Math.max(checks, 1)),
      Number(this.lms.LMSGetValue("cmi.core.score.raw")) || 0,
    );
    const values = {
      ...(this.#mayWrite && { "cmi.suspend_data": text }),
      ...((answered > 0 || score > 0) && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(score),
      }),
      ...(answered === checks && !this.#hasStatus(...MARKS) && { "cmi.core.lesson_status": "completed" }),
    };
    const replies = [
      ...Object.entries(values).map(([name, value]) => this.lms.LMSSetValue(name, value)),
      this.lms.LMSCommit(""),
    ];
    if (replies.some((reply) => String(reply) !== "true"))
      this.warn("The course did not accept your latest work, so it may not be saved.");
    else if (!whole)
      this.warn("The course has room for your score, but not for your longest answers and figure settings.");
  }

  finish(): void {
    this.commit();
    if (this.#open) this.lms.LMSFinish("");
    this.#open = false;
  }
}

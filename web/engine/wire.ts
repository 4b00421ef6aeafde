import { CreaseError, type ErrorCode, messageOf } from "./error.ts";

/** JSON with its long lists of numbers set aside. `Message` in src/io/record.h describes it. */
export interface Message {
  json: string;
  numbers: Float64Array;
}

export type Outcome<T> = { value: T } | { code: ErrorCode; message: string };

const SHORTEST_SET_ASIDE = 4;
/** As `limits::kValues`. It is checked here too, because a list may be too long even to copy. */
const MOST_VALUES = 8_000_000;

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("code" in outcome) throw new CreaseError(outcome.code, outcome.message);
  return outcome.value;
}

export function encode(request: unknown): Message {
  const lists: [list: ArrayLike<number>, offset: number][] = [];
  let listed = 0;
  let values = 0;
  const setAside = (list: ArrayLike<number>) => {
    lists.push([list, listed]);
    listed += list.length;
    return { $: [listed - list.length, list.length] };
  };
  const replace = (key: string, value: unknown): unknown => {
    if (typeof value === "string") return value.toWellFormed();
    // JSON would turn these into null, which means "left out".
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
    if (key === "$" || !(Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value))) return value;
    const list = value as number[];
    values += list.length;
    if (values > MOST_VALUES) throw new CreaseError("limit-exceeded", "Too many values: the limit is 8,000,000.");
    const numeric = list.findIndex((item) => typeof item !== "number") < 0;
    return numeric && list.length >= SHORTEST_SET_ASIDE ? setAside(list) : Array.from(list);
  };

  let json: string;
  try {
    json = JSON.stringify(request, replace);
  } catch (cause) {
    if (cause instanceof CreaseError) throw cause;
    throw new CreaseError("invalid-argument", `An argument is circular, too deep or too long: ${messageOf(cause)}`);
  }
  const numbers = new Float64Array(listed);
  for (const [list, offset] of lists) numbers.set(list, offset);
  return { json, numbers };
}

export function decode<T>({ json, numbers }: Message): T {
  const slice = (offset: number, count: number): number[] => {
    const list = new Array<number>(count);
    for (let i = 0; i < count; i++) list[i] = numbers[offset + i] as number;
    return list;
  };
  return JSON.parse(json, (_, value) => {
    if (!value?.$) return value;
    const [offset, count, columns] = value.$;
    if (!columns) return slice(offset, count);
    return Array.from({ length: count / columns }, (_, row) => slice(offset + row * columns, columns));
  });
}

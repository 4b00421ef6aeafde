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

const isNumber = (item: unknown): item is number => typeof item === "number";

/** Unlike `every`, this also looks at the holes of a sparse array. */
const allAre = <T>(list: unknown[], is: (item: unknown) => item is T): list is T[] =>
  list.findIndex((item) => !is(item)) < 0;

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("code" in outcome) throw new CreaseError(outcome.code, outcome.message);
  return outcome.value;
}

export function encode(request: unknown): Message {
  const lists: number[][] = [];
  let listed = 0;
  let values = 0;
  const count = (more: number) => {
    values += more;
    if (values > MOST_VALUES) throw new CreaseError("limit-exceeded", "Too many values: the limit is 8,000,000.");
  };
  const setAside = (rows: number[][], ...columns: number[]) => {
    const offset = listed;
    for (const row of rows) {
      lists.push(row);
      listed += row.length;
    }
    return { $: [offset, listed - offset, ...columns] };
  };
  const replace = (key: string, value: unknown): unknown => {
    if (typeof value === "string") return value.toWellFormed();
    // JSON would turn these into null, which means "left out".
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
    if (key === "$" || !(Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value))) return value;
    const list = value as unknown[];
    count(list.length);
    if (list.length < SHORTEST_SET_ASIDE) return Array.from(list);
    if (allAre(list, isNumber)) return setAside([list]);
    const columns = Array.isArray(list[0]) ? list[0].length : 0;
    const isRow = (row: unknown): row is number[] =>
      Array.isArray(row) && row.length === columns && allAre(row, isNumber);
    if (!columns || !allAre(list, isRow)) return Array.from(list);
    count(list.length * columns);
    return setAside(list, columns);
  };

  let json: string;
  try {
    json = JSON.stringify(request, replace);
  } catch (cause) {
    if (cause instanceof CreaseError) throw cause;
    throw new CreaseError("invalid-argument", `An argument is circular, too deep or too long: ${messageOf(cause)}`);
  }
  const numbers = new Float64Array(listed);
  let end = 0;
  for (const list of lists) for (const number of list) numbers[end++] = number;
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

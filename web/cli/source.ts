export interface Fault {
  file: string;
  line: number;
  message: string;
}

export const describeFault = ({ file, line, message }: Fault): string => `${file}:${line}: ${message}`;

/** An author's file, and the faults found in it. Lines count from 0 here, and from 1 in a fault. */
export class Source {
  readonly lines: string[];
  readonly file: string;
  #faults: Fault[];

  constructor(file: string, bytes: Uint8Array, faults: Fault[]) {
    this.file = file;
    this.#faults = faults;
    this.lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
    const damaged = this.lines.findIndex((line) => line.includes("\uFFFD") || line.includes("\0"));
    if (damaged >= 0) this.fault(damaged, "This file is not UTF-8. Save it with that encoding.");
  }

  fault(line: number, message: string): void {
    this.#faults.push({ file: this.file, line: line + 1, message });
  }

  /** The first line from `start` that holds the beginning of `text`, or else `start`. */
  find(text: string, start: number): number {
    const beginning = text.trim().split("\n")[0] ?? "";
    for (let line = start; line < Math.min(this.lines.length, start + 200); line++) {
      if (this.lines[line]?.includes(beginning)) return line;
    }
    return start;
  }

  /** Reports each key that is not among `known`. */
  allowOnly(what: string, keys: string[], known: string[], start: number): void {
    for (const key of keys.filter((name) => !known.includes(name))) {
      this.fault(
        this.find(key, start),
        `Unknown ${what} “${key}”. ${known.length ? `Use ${known.join(", ")}.` : "Remove it."}`,
      );
    }
  }
}

import Papa from "papaparse";

const DELIMITERS = ["\t", ";", ",", " "];
const MOST_POINTS = 10_000;
/** As NumPy writes it. A spreadsheet's #N/A is no comment, but a bad cell. */
const COMMENT = /^#(?![A-Z])/;
const NUMERIC = /^[+-]?[.,]?\d[\d.,]*(e[+-]?\d+)?$/i;
const GROUPED = { ",": /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ".": /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

interface Row {
  number: number;
  cells: string[];
}

const clean = (cell: string): string =>
  cell
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replaceAll("−", "-")
    .replace(/(?<=^[-+\s\d]*\d) (?=\d{3}\b)/g, "")
    .trim();
const numbersIn = (row: Row): number => row.cells.filter((cell) => NUMERIC.test(cell)).length;

function rowsOf(text: string, delimiter: string): Row[] {
  const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  return data
    .map((cells, index) => ({ number: index + 1, cells: cells.map(clean).filter((cell) => cell || delimiter !== " ") }))
    .filter(({ cells }) => cells.some(Boolean) && !COMMENT.test(cells[0] ?? ""));
}

/** Papa Parse's own guess is misled by decimal commas and by a title, so take the split that yields most numbers. */
function bestDelimiter(text: string): string {
  const sample = text.slice(0, 20_000);
  const scores = DELIMITERS.map((delimiter) => rowsOf(sample, delimiter).filter((row) => numbersIn(row) >= 2).length);
  return DELIMITERS[scores.indexOf(Math.max(...scores))] as string;
}

/** The decimal mark that the cells show, or nothing if they do not settle it. */
function decimalMark(cells: string[], delimiter: string): "." | "," | undefined {
  const shows = (mark: "." | ",") =>
    cells.some((cell) => NUMERIC.test(cell) && cell.includes(mark) && !GROUPED[mark].test(cell));
  if (shows(".")) return ".";
  if (shows(",")) return ",";
  if (!cells.some((cell) => cell.includes(","))) return ".";
  return delimiter === ";" ? "," : undefined;
}

function numberIn(row: Row, column: number, mark: "." | "," | undefined): number {
  const cell = row.cells[column] ?? "";
  const place = `Row ${row.number}, column ${column + 1}`;
  if (!mark && cell.includes(","))
    throw new Error(`${place}: the comma in “${cell}” could mark decimals or thousands. Use a point.`);
  const grouping = mark === "," ? "." : ",";
  const plain = (GROUPED[grouping].test(cell) ? cell.replaceAll(grouping, "") : cell).replace(mark ?? ".", ".");
  if (NUMERIC.test(plain) && Number.isFinite(Number(plain))) return Number(plain);
  throw new Error(`${place}: ${cell ? `“${cell.slice(0, 40)}” is not a number` : "the cell is empty"}.`);
}

/** The columns headed x and y, or else the only two that there are. */
function columnsOf(data: Row[], header: Row | undefined): number[] {
  const named = ["x", "y"].map((name) => header?.cells.findIndex((cell) => cell.toLowerCase() === name) ?? -1);
  if (!named.includes(-1) && data.every(({ cells }) => !cells.slice(header?.cells.length).some(Boolean))) return named;

  const used = new Set(data.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? [column] : []))));
  if (used.size === 3 && header?.cells[0] === "") used.delete(0); // the row numbers that pandas and R write
  if (used.size === 2) return [...used].sort((a, b) => a - b);
  const wide = data.find((row) => row.cells.filter(Boolean).length > 2) ?? data[0];
  throw new Error(`Row ${wide?.number} has more than two columns. Keep only two, or head the two to use x and y.`);
}

/** x₀, y₀, x₁, y₁, … from two columns of numbers, below any title and header. */
export function readPoints(typed: string): number[] {
  const text = typed.replace(/\r\n?/g, "\n");
  const delimiter = bestDelimiter(text);
  const rows = rowsOf(text, delimiter);
  const first = rows.findIndex((row) => numbersIn(row) >= 2);
  if (first < 0) throw new Error("No points were found. Give two columns of numbers, x and y.");

  // A row just above that holds one number is no header: it is data with a fault.
  const above = rows[first - 1];
  const faulty =
    above && numbersIn(above) === 1 && above.cells.length === rows[first]?.cells.length && delimiter !== " ";
  const data = rows.slice(faulty ? first - 1 : first);
  if (data.length > MOST_POINTS) throw new Error("Too many points: the limit is 10,000.");

  const columns = columnsOf(data, above);
  const mark = decimalMark(
    data.flatMap((row) => columns.map((column) => row.cells[column] ?? "")),
    delimiter,
  );
  return data.flatMap((row) => columns.map((column) => numberIn(row, column, mark)));
}

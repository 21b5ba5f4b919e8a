/** The comma-separated rows of the consumer tool, and of the producer tool of Kafka 0.8. */
import { clientOf, type Clock, GROUPED, groupedError, printed } from "../log-line";
import { DECIMAL, type Field, PlainLine, SIGNED } from "../plain-line";

export interface DatedRow {
  client: string;
  /** A summary's start, or an interval's end. */
  clock: Clock;
  /** A summary's second cell is a time; an interval's is a thread. */
  summary: boolean;
  /** The cells after those two. */
  numbers: number[];
  /** Their text, unless the row is exactly as printed. */
  cells?: string[];
  /** The width of what stands before the row on its line. */
  indent: number;
}

const TIME = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d:\d{3}`;
export const ROW_TIME = new RegExp(TIME);

const PARTING = String.raw`"?[,;\t][\s"]{0,8}`;
export const DATED_ROW = new RegExp(String.raw`(${TIME})${PARTING}(?:(${TIME})|\d{1,4})(${PARTING})(?=\d)`);

const digits = (count: string): Field => ({ digits: String.raw`\d{${count}}` });
const TWO = digits("2");
// prettier-ignore
const TIME_AND_THREAD = [digits("4"), "-", TWO, "-", TWO, " ", TWO, ":", TWO, ":", TWO, ":", digits("3"), ", ", digits("1,4"), ", "];
const FIRST_CELL = 8;

function clockAt(parts: ArrayLike<number>): Clock {
  const { 0: year = NaN, 1: month = NaN, 2: day, 3: hour, 4: minute, 5: second, 6: ms } = parts;
  return { epochMs: Date.UTC(year, month - 1, day, hour, minute, second, ms), zoned: false };
}

/** Rows for one interval each, exactly as printed: what a large log is made of. */
export class PlainIntervals {
  private readonly shapes = new Map<number, PlainLine>();
  private line?: PlainLine;

  /** The next rows are expected to be as wide as this one, and to start where it does. */
  expect({ numbers: { length }, indent }: DatedRow): void {
    if (length !== 4 && length !== 8) return;
    const cells = Array.from({ length: length - 1 }, () => [", ", SIGNED]).flat();
    this.line = this.shapes.get(length) ?? new PlainLine(...TIME_AND_THREAD, DECIMAL, ...cells, "\n");
    this.line.indent = indent;
    this.shapes.set(length, this.line);
  }

  read(text: string, start: number, end: number): DatedRow | undefined {
    if (!this.line?.read(text, start, end)) return undefined;
    const { numbers: all, indent } = this.line;
    const numbers = new Array<number>(all.length - FIRST_CELL);
    for (let index = 0; index < numbers.length; index += 1)
      numbers[index] = all[FIRST_CELL + index] as number;
    return {
      client: clientOf(text.slice(start, start + indent)),
      clock: clockAt(all),
      summary: false,
      numbers,
      indent,
    };
  }
}

function cellsOf(rest: string, parting: string): string[] {
  // The tool parts cells with a comma and a space, so a bare comma within one is a decimal mark.
  const separator = parting.replaceAll('"', "").replace(/ +$/, " ");
  const cells = parting.includes('"') ? rest.replaceAll('"', "") : rest;
  return cells.replace(/,$/, "").split(separator).filter(Boolean);
}

export function datedRow(line: string): DatedRow | undefined {
  const match = DATED_ROW.exec(line);
  if (!match) return undefined;
  const { 0: found, 1: time = "", 2: end, 3: parting = "", index } = match;
  const cells = cellsOf(line.slice(index + found.length), parting);
  return {
    client: clientOf(line.slice(0, index)),
    clock: clockAt(time.split(/\D/).map(Number)),
    indent: index,
    summary: end !== undefined,
    numbers: cells.map(printed),
    cells,
  };
}

/**
 * "25,000" may be a decimal. It is none in a column of `counts`, or where the rest of the row shows it to be a
 * thousand times `tooLow` and has no decimal with that mark.
 */
export function refuseThousands(
  { cells = [], numbers }: DatedRow,
  line: number,
  counts: number[],
  tooLow: number[] = [],
): void {
  const marksDecimals = (mark: string): boolean =>
    cells.some((cell) => cell.includes(mark) && !GROUPED.test(cell));
  const isSuspect = (cell: string, index: number): boolean =>
    counts.includes(index) ||
    Number.isNaN(numbers[index]) ||
    (tooLow.includes(index) && !marksDecimals(cell.replace(/[\d\s]/g, "")));
  const grouped = cells.find((cell, index) => isSuspect(cell, index) && GROUPED.test(cell));
  if (grouped !== undefined) throw groupedError(`"${grouped.trim()}"`, line);
}

/** Both totals over their rates must give one duration. They do not in a row that was cut within a number. */
export function totalsAgree(miB: number, miBps: number, records: number, recordsPerSecond: number): boolean {
  if (records === 0 || !Number.isFinite(miBps)) return true;
  const expected = (miB * recordsPerSecond) / records;
  // The tool prints four decimals, and 0.8's producer two.
  return Math.abs(expected - miBps) <= Math.abs(miBps) * (0.01 + 0.005 / Math.max(miB, 1e-4)) + 1e-4;
}

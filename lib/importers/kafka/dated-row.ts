/** The comma-separated rows of the consumer tool, and of the producer tool of Kafka 0.8. */
import { Cursor } from "../cursor";
import { clientOf, type Clock, printed } from "../log-line";

export interface DatedRow {
  client: string;
  /** A summary's start, or an interval's end. */
  clock: Clock;
  /** A summary's second cell is a time; an interval's is a thread. */
  summary: boolean;
  /** The cells after those two. */
  numbers: number[];
}

const TIME = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d:\d{3}`;
const TIME_CHARACTERS = 23;
const PARTING = String.raw`"?[,;\t][\s"]{0,8}`;
export const DATED_ROW = new RegExp(String.raw`(${TIME})${PARTING}(?:(${TIME})|\d{1,4})(${PARTING})(?=\d)`);

const cursor = new Cursor();

/** Of the time that `text` begins with. Leaves the cursor after it. */
function epochMsOf(text: string): number {
  cursor.open(text);
  const day = Date.UTC(cursor.numberThen("-"), cursor.numberThen("-") - 1, cursor.numberThen(" "));
  const minutes = cursor.numberThen(":") * 60 + cursor.numberThen(":");
  return day + (minutes * 60 + cursor.numberThen(":")) * 1000 + cursor.number();
}

/** A row for one interval, exactly as printed: what a large log is made of. */
function plainInterval(line: string): DatedRow | undefined {
  const epochMs = epochMsOf(line);
  const thread = cursor.skip(", ") ? cursor.numberThen(", ") : NaN;
  if (Number.isNaN(epochMs) || !Number.isInteger(thread) || thread >= 10_000) return undefined;
  const numbers: number[] = [];
  do numbers.push(cursor.number());
  while (cursor.skip(", "));
  return cursor.finished && line[TIME_CHARACTERS] === "," && !numbers.includes(NaN)
    ? { client: "", clock: { epochMs, zoned: false }, summary: false, numbers }
    : undefined;
}

function cellsOf(rest: string, parting: string): number[] {
  // The tool parts cells with a comma and a space, so a bare comma within one is a decimal mark.
  const separator = parting.replaceAll('"', "").replace(/ +$/, " ");
  const cells = parting.includes('"') ? rest.replaceAll('"', "") : rest;
  return cells.replace(/,$/, "").split(separator).filter(Boolean).map(printed);
}

export function datedRow(line: string): DatedRow | undefined {
  const plain = plainInterval(line);
  const match = plain ? null : DATED_ROW.exec(line);
  if (!match) return plain;
  const { 0: found, 1: time = "", 2: end, 3: parting = "", index } = match;

  return {
    client: clientOf(line.slice(0, index)),
    clock: { epochMs: epochMsOf(time), zoned: false },
    summary: end !== undefined,
    numbers: cellsOf(line.slice(index + found.length), parting),
  };
}

/** Both totals over their rates must give one duration. They do not in a row that was cut within a number. */
export function totalsAgree(miB: number, miBps: number, records: number, recordsPerSecond: number): boolean {
  if (records === 0 || !Number.isFinite(miBps)) return true;
  const expected = (miB * recordsPerSecond) / records;
  // The tool prints four decimals, and 0.8's producer two.
  return Math.abs(expected - miBps) <= Math.abs(miBps) * (0.01 + 0.005 / Math.max(miB, 1e-4)) + 1e-4;
}

/**
 * Reads the numbers of a line that stands exactly as its tool printed it, in place and without making strings.
 * A large log is made of such lines. Any other is left to the reader's pattern, which must give the same result.
 */
import escapeStringRegexp from "escape-string-regexp";

export interface Field {
  /** The pattern of its digits. */
  digits: string;
  /** What may follow the digits, and what that multiplies them by. */
  units?: ReadonlyMap<string, number>;
}

export const WHOLE: Field = { digits: String.raw`\d{1,15}` };
export const DECIMAL: Field = { digits: String.raw`\d{1,15}(?:\.\d{1,15})?` };
export const SIGNED: Field = { digits: `-?${DECIMAL.digits}` };

const [ZERO, POINT, MINUS] = [48, 46, 45];
/** Up to 15 digits, a whole number over a power of ten is exact. */
const MOST_EXACT = 1e15;
const TENS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

interface Unit {
  words: string;
  size: number;
}

interface Step {
  /** Characters of fixed words before the number. */
  gap: number;
  /** Longest first. */
  units: Unit[];
}

export class PlainLine {
  /** Of the line that was read last, in order. */
  readonly numbers: Float64Array;
  /** The width of what a log collector put before the line. A reader sets it from a line that its pattern found. */
  indent = 0;
  private readonly steps: Step[] = [];
  private readonly shape: RegExp;

  /** Fields are parted by words, none of which begins with a digit or a point. A newline ends the line. */
  constructor(...parts: (string | Field)[]) {
    let [shape, gap] = [String.raw`(?<!\d)`, 0];
    for (const part of parts) {
      if (typeof part === "string") {
        shape += escapeStringRegexp(part).replace("\n", String.raw`(?:\n|$)`);
        gap += part.length;
        continue;
      }
      const units = [...(part.units ?? [])].map(([words, size]) => ({ words, size }));
      units.sort((a, b) => b.words.length - a.words.length);
      shape += `${part.digits}(?:${units.map(({ words }) => escapeStringRegexp(words)).join("|")})`;
      this.steps.push({ gap, units });
      gap = 0;
    }
    this.shape = new RegExp(shape, "y");
    this.numbers = new Float64Array(this.steps.length);
  }

  /** Whether the line of `text` from `start` to `end` has this shape. If so, `numbers` holds its fields. */
  read(text: string, start: number, end: number): boolean {
    let at = (this.shape.lastIndex = start + this.indent);
    if (at >= end || !this.shape.test(text)) return false;
    for (let index = 0; index < this.steps.length; index += 1) {
      const { gap, units } = this.steps[index] as Step;
      at += gap;
      const first = at;
      let sign = 1;
      let whole = 0;
      let point = -1;
      for (; at < end; at += 1) {
        const digit = text.charCodeAt(at) - ZERO;
        if (digit >= 0 && digit <= 9) whole = whole * 10 + digit;
        else if (digit === POINT - ZERO) point = at;
        else if (digit === MINUS - ZERO && at === first) sign = -1;
        else break;
      }
      if (whole >= MOST_EXACT) return false;
      let amount = sign * (point < 0 ? whole : whole / (TENS[at - point - 1] as number));
      for (let unit = 0; unit < units.length; unit += 1) {
        const { words, size } = units[unit] as Unit;
        if (!standsAt(text, at, words)) continue;
        amount *= size;
        at += words.length;
        break;
      }
      this.numbers[index] = amount;
    }
    return true;
  }
}

/** Several times as fast as `startsWith` for a few characters. */
function standsAt(text: string, at: number, words: string): boolean {
  for (let index = 0; index < words.length; index += 1) {
    if (text.charCodeAt(at + index) !== words.charCodeAt(index)) return false;
  }
  return true;
}

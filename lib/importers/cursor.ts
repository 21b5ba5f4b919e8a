/**
 * Steps through a line that stands exactly as its tool printed it, several times faster than a pattern does.
 * A large log is made of such lines. Whatever it cannot read is left to the reader's pattern.
 */

const [ZERO, POINT] = [48, 46];
/** Up to 15 digits, a whole number over a power of ten is exact. */
const MOST_EXACT = 1e15;
const TENS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const LONGEST_LINE = 500;
const ENCODER = new TextEncoder();

export type Units = readonly (readonly [words: string, size: number])[];

/** It reads bytes, which are much quicker to reach than the characters of a piece of a large text. */
export class Cursor {
  private readonly bytes = new Uint8Array(LONGEST_LINE);
  private at = 0;
  private end = 0;

  get finished(): boolean {
    return this.at === this.end && this.end < LONGEST_LINE / 2;
  }

  open(text: string): this {
    this.at = 0;
    this.end = ENCODER.encodeInto(text, this.bytes).written;
    return this;
  }

  /** After the first `mark` of the text. With no mark there is nothing to read. */
  openAfter(text: string, mark: string): this {
    const at = text.indexOf(mark);
    return this.open(at < 0 ? "" : text.slice(at + mark.length));
  }

  /** Digits, perhaps with a point, and then these words. NaN for anything else, and then it has not moved. */
  numberThen(words: string): number {
    const from = this.at;
    const amount = this.number();
    if (this.skip(words)) return amount;
    this.at = from;
    return NaN;
  }

  /** A number times the size of the unit that follows it. */
  amountIn(units: Units): number {
    const amount = this.number();
    for (const unit of units) if (this.skip(unit[0])) return amount * unit[1];
    return NaN;
  }

  number(): number {
    const { bytes, end } = this;
    let { at } = this;
    let whole = 0;
    let point = -1;
    for (; at < end; at += 1) {
      const digit = (bytes[at] as number) - ZERO;
      if (digit >= 0 && digit <= 9) whole = whole * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    if (at === this.at || point === at - 1 || whole >= MOST_EXACT) return NaN;
    this.at = at;
    return point < 0 ? whole : whole / (TENS[at - point - 1] ?? NaN);
  }

  skip(words: string): boolean {
    const { bytes, at } = this;
    if (at + words.length > this.end) return false;
    for (let index = 0; index < words.length; index += 1) {
      if (bytes[at + index] !== words.charCodeAt(index)) return false;
    }
    this.at = at + words.length;
    return true;
  }
}

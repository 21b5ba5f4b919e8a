import { sum } from "d3-array";

/** NaN if a part is not known, where `sum` alone would count that part as zero. */
export const totalIfKnown = (parts: readonly (number | null | undefined)[]): number =>
  parts.every(Number.isFinite) ? sum(parts) : NaN;

/** The same for money, which is null where it is unknown. */
export function usdIfKnown(parts: readonly (number | null)[]): number | null {
  const usd = totalIfKnown(parts);
  return Number.isNaN(usd) ? null : usd;
}

/** Of the rows of a bill that have this `item`. */
export const usdOfItem = (
  rows: readonly { item: string; monthlyUsd: number | null }[],
  item: string,
): number | null => usdIfKnown(rows.filter((row) => row.item === item).map((row) => row.monthlyUsd));

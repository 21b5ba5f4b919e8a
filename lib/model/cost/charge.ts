/** One row of a bill. Its words are written only for the few candidates that are shown. */
import type { Sourced } from "../catalog";
import type { CostRow } from "../schema/parts";
import type { Settings } from "../settings";
import type { CostGroup } from "../vocabulary";

export interface Price extends Sourced {
  usd: number | null;
  /** Where the vendor gives one, `usd` is its likely value. */
  range?: { low: number; high: number };
  key: string | null;
}

export interface Charge {
  item: string;
  group: CostGroup;
  quantity: number;
  unit: string;
  price: Price;
  words(): { label: string; arithmetic: string };
}

export const YOUR_FIGURE: Sourced = { source: "Your scenario", date: null };
const NO_PRICE: Sourced = { source: "No price is known", date: null };

export const overrideOf = ({ pricing: { overrides } }: Settings, key: string): number | undefined =>
  overrides && Object.hasOwn(overrides, key) ? overrides[key] : undefined;

/** The user's price, else the listed one, else unknown. */
export function priceOf(
  settings: Settings,
  key: string,
  usd: number | null | undefined,
  listed: Sourced | undefined,
): Price {
  const own = overrideOf(settings, key);
  const { source, date } =
    own !== undefined ? YOUR_FIGURE : (usd ?? null) === null || !listed ? NO_PRICE : listed;
  return { usd: own ?? usd ?? null, key, source, date };
}

export const ownPrice = (usd: number | undefined, sourced: Sourced = YOUR_FIGURE): Price => ({
  usd: usd ?? null,
  key: null,
  ...(usd === undefined ? NO_PRICE : sourced),
});

/** None of something costs nothing, whatever its price. */
const usdOf = ({ quantity, price }: Charge): number | null =>
  quantity === 0 ? 0 : price.usd === null ? null : quantity * price.usd;

export function totalOf(charges: readonly Charge[]): number | null {
  let total = 0;
  for (const charge of charges) {
    const usd = usdOf(charge);
    if (usd === null) return null;
    total += usd;
  }
  return total;
}

export const knownTotalOf = (charges: readonly Charge[]): number =>
  charges.reduce((sum, charge) => sum + (usdOf(charge) ?? 0), 0);

export function costRow(charge: Charge): CostRow {
  const { item, group, quantity, unit, price } = charge;
  const { label, arithmetic } = charge.words();
  return {
    item,
    group,
    label,
    quantity,
    unit,
    unitUsd: price.usd,
    monthlyUsd: usdOf(charge),
    ...(price.range && { rangeUsd: { low: quantity * price.range.low, high: quantity * price.range.high } }),
    priceKey: price.key,
    source: price.source,
    date: price.date,
    arithmetic,
  };
}

/** The part of a quantity that falls between two thresholds of a tiered price. */
export const within = (quantity: number, from: number, to: number): number =>
  Math.max(0, Math.min(quantity, to) - from);

/** Prices one to a row: the form in which they are read, compared and laid over one another. */
import type { Instance, Sourced } from "@/lib/model/catalog";
import type { VolumeType } from "@/lib/model/vocabulary";
import { TERMS, usdPerHour, type PriceSheet, type Term, type VolumeRates } from "./price-data";

export type Priced =
  | { kind: "instance"; item: string; rate: Term }
  | { kind: "volume"; item: VolumeType; rate: keyof VolumeRates }
  | { kind: "service"; item: string; rate: "usd" };

/** `item` is an instance's id, a volume type or "service/item". */
export type PriceRow = Priced & Sourced & { region: string; usd: number };

export const RATE_LABELS: Record<Priced["rate"], string> = {
  onDemand: "on demand",
  oneYear: "one year",
  threeYear: "three years",
  sustainedUse: "sustained use",
  usdPerGiBMonth: "capacity",
  usdPerIopsMonth: "IOPS",
  usdPerIopsMonthOver32000: "IOPS over 32,000",
  usdPerIopsMonthOver64000: "IOPS over 64,000",
  usdPerMiBpsMonth: "throughput",
  usd: "",
};

export const priceKey = ({ region, item, rate }: PriceRow): string => `${region} ${item} ${rate}`;

/** Instances by family. */
export type Families = ReadonlyMap<string, readonly Instance[]>;

export function* sheetRows(region: string, sheet: PriceSheet, families: Families): Generator<PriceRow> {
  const { source, date } = sheet;
  for (const rate of TERMS) {
    for (const [family, rule] of Object.entries(sheet[rate] ?? {})) {
      for (const instance of families.get(family) ?? []) {
        const usd = usdPerHour(rule, instance);
        if (usd !== null) yield { region, kind: "instance", item: instance.id, rate, usd, source, date };
      }
    }
  }
  for (const [item, rates] of Object.entries(sheet.volumes ?? {}) as [VolumeType, VolumeRates][]) {
    for (const [rate, usd] of Object.entries(rates) as [keyof VolumeRates, number][]) {
      yield { region, kind: "volume", item, rate, usd, source, date };
    }
  }
  for (const [item, usd] of Object.entries(sheet.services ?? {})) {
    yield { region, kind: "service", item, rate: "usd", usd, source, date };
  }
}

/** One row for each thing priced: the newest, and on the same day the last given. */
export function newestRows(rows: Iterable<PriceRow>): Map<string, PriceRow> {
  const newest = new Map<string, PriceRow>();
  for (const row of rows) {
    const key = priceKey(row);
    if ((row.date ?? "") >= (newest.get(key)?.date ?? "")) newest.set(key, row);
  }
  return newest;
}

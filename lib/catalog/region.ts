import { group } from "d3-array";
import type { InstancePrice, Region, ServicePrice, Sourced, VolumePrice } from "@/lib/model/catalog";
import type { VolumeType } from "@/lib/model/vocabulary";
import { type PriceRow } from "./price-rows";

/** An item is dated by its main rate. Rates that came from elsewhere are named, so that none looks fresher than it is. */
function provenance(main: PriceRow, rows: readonly PriceRow[], otherRates: string): Sourced {
  const others = rows.filter(({ source, date }) => source !== main.source || date !== main.date);
  if (others.length === 0) return { source: main.source, date: main.date };
  const named = new Set(others.map(({ source, date }) => `${source}, ${date ?? "undated"}`));
  return { source: `${main.source} (${otherRates}: ${[...named].join("; ")})`, date: main.date };
}

export function regionFrom(
  identity: Pick<Region, "id" | "provider" | "label">,
  rows: Iterable<PriceRow>,
  serviceUnits: Readonly<Record<string, string>>,
): Region {
  const instancePrices = new Map<string, InstancePrice>();
  const volumePrices = new Map<VolumeType, VolumePrice>();
  const servicePrices = new Map<string, ServicePrice>();

  for (const rates of group(rows, ({ item }) => item).values()) {
    const usd = (wanted: PriceRow["rate"]): number | null =>
      rates.find(({ rate }) => rate === wanted)?.usd ?? null;
    const main = rates.find(({ rate }) => rate === "onDemand" || rate === "usdPerGiBMonth" || rate === "usd");
    if (main?.kind === "instance") {
      instancePrices.set(main.item, {
        onDemandUsdPerHour: main.usd,
        oneYearUsdPerHour: usd("oneYear"),
        threeYearUsdPerHour: usd("threeYear"),
        sustainedUseUsdPerHour: usd("sustainedUse"),
        ...provenance(main, rates, "commitments"),
      });
    } else if (main?.kind === "volume") {
      volumePrices.set(main.item, {
        usdPerGiBMonth: main.usd,
        usdPerIopsMonth: usd("usdPerIopsMonth"),
        usdPerIopsMonthOver32000: usd("usdPerIopsMonthOver32000"),
        usdPerIopsMonthOver64000: usd("usdPerIopsMonthOver64000"),
        usdPerMiBpsMonth: usd("usdPerMiBpsMonth"),
        ...provenance(main, rates, "provisioned rates"),
      });
    } else if (main) {
      const unit = serviceUnits[main.item];
      if (unit) servicePrices.set(main.item, { usd: main.usd, unit, source: main.source, date: main.date });
    }
  }
  return { ...identity, instancePrices, volumePrices, servicePrices };
}

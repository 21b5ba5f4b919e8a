import type { Catalog } from "@/lib/model/catalog";
import { isBilledToOwnServers, ownKey } from "@/lib/model/cost/services";

export interface ListPrice {
  /** Its key in `pricing.overrides`. */
  key: string;
  usd: number | null;
  per: string;
}

/** Every price of a region that a scenario can replace. */
export function listPrices(catalog: Catalog, regionId: string): ListPrice[] {
  const region = catalog.region(regionId);
  if (!region) return [];
  const instances = [...catalog.instances.values()].filter(({ provider }) => provider === region.provider);
  const services = [...region.servicePrices].map(([key, { usd, unit }]) => ({
    key,
    usd,
    per: unit.replace("usd_per_", "").replaceAll("_", " ").replace("gib", "GiB").replace("mibps", "MiB/s"),
  }));
  return [
    ...instances.map(({ id }) => ({
      key: id,
      usd: region.instancePrices.get(id)?.onDemandUsdPerHour ?? null,
      per: "hour",
    })),
    ...[...region.volumePrices].flatMap(([type, price]) =>
      [
        { key: `${type}/capacity`, usd: price.usdPerGiBMonth, per: "GiB month" },
        { key: `${type}/iops`, usd: price.usdPerIopsMonth, per: "IOPS month" },
        { key: `${type}/iops-over-32000`, usd: price.usdPerIopsMonthOver32000, per: "IOPS month" },
        { key: `${type}/iops-over-64000`, usd: price.usdPerIopsMonthOver64000, per: "IOPS month" },
        { key: `${type}/throughput`, usd: price.usdPerMiBpsMonth, per: "MiB/s month" },
      ].filter(({ usd }) => usd !== null),
    ),
    { key: "controllers/month", usd: null, per: "month, beside own servers" },
    ...services,
    ...services
      .filter(({ key }) => isBilledToOwnServers(key))
      .map(({ key, per }) => ({ key: ownKey(key), usd: null, per: `${per}, on own servers` })),
  ];
}

/** The names in a scenario that must exist in the catalogue. */
import type { Catalog, Region } from "../catalog";
import { CROSS_REGION, isBilledToOwnServers, MIRROR_WORKERS, ownKey } from "../cost/services";
import { InputError, type InputIssue, suggestion } from "@/lib/errors/input-error";
import { matchesAny } from "../name-pattern";
import type { Settings } from "../settings";
import { OWN_REGION } from "../vocabulary";

const VOLUME_ITEMS = ["capacity", "throughput", "iops", "iops-over-32000", "iops-over-64000"];

const familyNames = new WeakMap<Catalog, string[]>();

function familiesOf(catalog: Catalog): string[] {
  const names = familyNames.get(catalog) ?? [
    ...new Set([...catalog.instances.values()].map(({ family }) => family)),
  ];
  familyNames.set(catalog, names);
  return names;
}

function priceKeysOf(catalog: Catalog): string[] {
  const services = [
    ...new Set(catalog.regions.flatMap(({ id }) => [...(catalog.region(id)?.servicePrices.keys() ?? [])])),
  ];
  return [
    ...catalog.instances.keys(),
    // Fixed sizes are priced among the services.
    ...[...catalog.volumes.values()].flatMap(({ type, tiers }) =>
      tiers ? [] : VOLUME_ITEMS.map((item) => `${type}/${item}`),
    ),
    ...services,
    ...catalog.vendorPrices.keys(),
    ...services.filter(isBilledToOwnServers).map(ownKey),
    "controllers/month",
    CROSS_REGION,
    MIRROR_WORKERS,
  ];
}

function standbyIssues({ scenario: { standby }, workloads, placement }: Settings): InputIssue[] {
  if (!standby) return [];
  const names = workloads.map(({ name = "" }) => name);
  const issues = (standby.topics ?? []).flatMap((pattern, index) =>
    names.some((name) => matchesAny([pattern], name))
      ? []
      : {
          path: `standby.topics.${index}`,
          message: `"${pattern}" matches no workload's name.${suggestion(pattern, names.filter(Boolean))}`,
        },
  );
  if (issues.length === 0 && !workloads.some((each) => each.mirrored && each.messagesPerSecond > 0))
    issues.push({ path: "standby.topics", message: "matches idle workloads only" });
  // One's own servers can stand in two data centres.
  if (standby.region !== OWN_REGION && placement.regions.includes(standby.region))
    issues.push({
      path: "standby.region",
      message: `expected another region than the cluster's own, got "${standby.region}"`,
    });
  return issues.slice(0, 20);
}

/** Throws for a name that is unknown, so that a typing mistake never silently narrows a search or drops a price. */
export function requireKnownNames(settings: Settings, catalog: Catalog): void {
  const { placement, pricing, servers, scenario } = settings;
  const issues: InputIssue[] = standbyIssues(settings);
  function mustKnow(
    what: string,
    names: string[] | undefined,
    path: (index: number) => string,
    list: () => string[],
  ): void {
    if (!names?.length) return;
    const known = list();
    const set = new Set(known);
    names.forEach((name, index) => {
      if (set.has(name) || issues.length >= 20) return;
      issues.push({ path: path(index), message: `unknown ${what} "${name}".${suggestion(name, known)}` });
    });
  }
  const own = servers.map(({ name }) => `${OWN_REGION}/${name}`);
  const overridden = Object.keys(pricing.overrides ?? {}).filter((key) => !catalog.instances.has(key));
  const regions = (): string[] => [...catalog.regions.map(({ id }) => id), OWN_REGION];
  // Listing the catalogue's names for every point of a sweep would take longer than its search.
  if (!placement.regions.every((id) => catalog.region(id)))
    mustKnow("region", placement.regions, (index) => `placement.regions.${index}`, regions);
  mustKnow("region", scenario.standby && [scenario.standby.region], () => "standby.region", regions);
  if (!placement.families?.every((name) => familiesOf(catalog).includes(name)))
    mustKnow(
      "family",
      placement.families,
      (index) => `placement.families.${index}`,
      () => [...familiesOf(catalog), ...servers.map(({ name }) => name)],
    );
  if (!placement.instances?.every((id) => catalog.instances.has(id)))
    mustKnow(
      "instance",
      placement.instances,
      (index) => `placement.instances.${index}`,
      () => [...catalog.instances.keys(), ...own],
    );
  mustKnow(
    "family",
    Object.keys(pricing.familyDiscountPercent ?? {}),
    () => "pricing.familyDiscountPercent",
    () => familiesOf(catalog),
  );
  mustKnow(
    "price",
    overridden,
    () => "pricing.overrides",
    () => priceKeysOf(catalog),
  );
  own.forEach((id, index) => {
    if (own.indexOf(id) < index)
      issues.push({ path: `servers.${index}.name`, message: "is also the name of an earlier server" });
  });
  if (issues.length > 0) throw new InputError(issues);
}

export const regionsOf = ({ placement }: Settings, catalog: Catalog): Region[] =>
  [...new Set(placement.regions)].flatMap((id) => catalog.region(id) ?? []);

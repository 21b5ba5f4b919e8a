/** Divides a cluster's bill among its topics, and those among their owners. */
import { max, sort, sum } from "d3-array";
import { crossings } from "@/lib/model/demand";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Check } from "@/lib/model/schema/plan";
import type { Settings } from "@/lib/model/settings";
import type { LimitId } from "@/lib/model/vocabulary";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { type Owner, ownerFinder } from "./owners";
import type { CostShare } from "./report";
import { keptHoursOf, type TopicLoad } from "./topic-loads";

const USES = [
  "stored",
  "partitions",
  "writes",
  "reads",
  "objects",
  "crossingWrites",
  "crossingReads",
] as const;
type Use = (typeof USES)[number];

/** Dollars a month, by what they pay for. The last three are billed by use; the others are capacity. */
export type TopicCost = Record<Use, number> & { topic: TopicLoad };

export interface Allocation {
  topics: TopicCost[];
  idleUsd: number;
}

const DISK_LIMITS: LimitId[] = ["disk-write", "disk-read", "disk-iops", "recovery", "rebuild"];
const TRAFFIC_LIMITS: LimitId[] = [...DISK_LIMITS, "cpu", "network-in", "network-out", "memory"];
/** Where no size was read, a topic without an end to its retention is taken to hold a year. */
const LONGEST_HOURS = 24 * 365;

const NONE = Object.fromEntries(USES.map((use) => [use, 0])) as Record<Use, number>;

export const unpriced = (topic: TopicLoad): TopicCost => ({ topic, ...NONE });
export const totalUsd = (cost: TopicCost): number => sum(USES, (use) => cost[use]);
export const byUseUsd = (cost: TopicCost): number => cost.objects + cost.crossingWrites + cost.crossingReads;

function amountsOf(topic: TopicLoad, settings: Settings): Record<Use, number> {
  const { seen, bytesPerSecond, egressBytesPerSecond, replicationFactor, partitions = 0 } = topic;
  const [producing, replicating, consuming] = crossings(
    { workload: { replicationFactor, consumerGroups: 1 } },
    settings,
  );
  const hours = Math.min(keptHoursOf(topic), LONGEST_HOURS);
  const written = bytesPerSecond * hours * SECONDS_PER_HOUR;
  const tiered = seen.tiered || (!seen.compacted && hours > (settings.kafka.localRetentionHours ?? Infinity));
  return {
    stored: topic.storedBytes ?? written * replicationFactor,
    partitions: partitions * replicationFactor,
    writes: bytesPerSecond * replicationFactor,
    reads: egressBytesPerSecond,
    objects: tiered ? written : 0,
    crossingWrites: bytesPerSecond * (producing + replicating),
    crossingReads: egressBytesPerSecond * consuming,
  };
}

/**
 * Capacity is in use as far as the load takes it to its target in the worst state planned for, so the
 * topics pay for their headroom. The rest is idle. Discounts and people's time follow the other rows.
 */
export function allocate(check: Check, loads: TopicLoad[], settings: Settings): Allocation | null {
  if (check.monthlyUsd === null) return null;
  const topics: TopicCost[] = loads.map((topic) => ({ topic, ...amountsOf(topic, settings) }));
  const totals = Object.fromEntries(USES.map((use) => [use, sum(topics, (each) => each[use])])) as Record<
    Use,
    number
  >;
  const pressure = (ids: LimitId[]): number =>
    Math.min(
      1,
      max(check.limits, ({ id, utilization, target }) => (ids.includes(id) ? utilization / target : 0)) ?? 0,
    );
  const hasVolumes = check.costs.some(
    (row) => row.group === "storage" && !row.item.startsWith("object-") && row.monthlyUsd,
  );

  /** The share of a row that is in use, and the weights by which that is divided. */
  function usesOf({ item, group }: CostRow): [number, Partial<Record<Use, number>>] {
    if (item === "cross-zone")
      return [1, { crossingWrites: totals.crossingWrites, crossingReads: totals.crossingReads }];
    if (item.startsWith("object-")) return [1, totals.objects > 0 ? { objects: 1 } : { stored: 1 }];
    if (/^volume-(throughput|iops)/.test(item)) return [pressure(DISK_LIMITS), { writes: 1 }];
    if (group === "storage") return [pressure(["storage"]), { stored: 1 }];
    const [traffic, partitions] = [pressure(TRAFFIC_LIMITS), pressure(["partitions"])];
    const stored = hasVolumes ? 0 : pressure(["storage"]);
    const writeShare = totals.writes / (totals.writes + totals.reads);
    return [
      Math.max(traffic, partitions, stored),
      { writes: traffic * writeShare, reads: traffic * (1 - writeShare), partitions, stored },
    ];
  }

  const direct = check.costs.filter(({ group }) => group !== "service" && group !== "staff");
  const directUsd = sum(direct, (row) => row.monthlyUsd);
  const paid = { ...NONE };
  for (const row of directUsd > 0 ? direct : []) {
    const [share, weights] = usesOf(row);
    const uses = USES.filter((use) => totals[use] > 0 && weights[use]);
    const usd = ((row.monthlyUsd ?? 0) / directUsd) * check.monthlyUsd * share;
    for (const use of uses) paid[use] += (usd * (weights[use] ?? 0)) / sum(uses, (each) => weights[each]);
  }
  for (const cost of topics)
    for (const use of USES) cost[use] = paid[use] && (paid[use] * cost[use]) / totals[use];
  return { topics, idleUsd: Math.max(0, check.monthlyUsd - sum(USES, (use) => paid[use])) };
}

type Parts = Pick<CostShare, "storageUsd" | "writeUsd" | "readUsd">;

const partsOf = (cost: TopicCost): Parts => ({
  storageUsd: cost.stored + cost.partitions + cost.objects,
  writeUsd: cost.writes + cost.crossingWrites,
  readUsd: cost.reads + cost.crossingReads,
});

const shareOf = (name: string, kind: CostShare["kind"], parts: Parts): CostShare => ({
  name,
  kind,
  monthlyUsd: parts.storageUsd + parts.writeUsd + parts.readUsd,
  ...parts,
});

const NOTHING: Parts = { storageUsd: 0, writeUsd: 0, readUsd: 0 };

const withIdle = (shares: CostShare[], idleUsd: number): CostShare[] => [
  ...sort(shares, ({ monthlyUsd }) => -monthlyUsd),
  { ...shareOf("Idle capacity", "idle", NOTHING), monthlyUsd: idleUsd },
];

export const costByTopic = ({ topics, idleUsd }: Allocation): CostShare[] =>
  withIdle(
    topics.map((cost) =>
      shareOf(cost.topic.seen.name, cost.topic.listed ? "named" : "unattributed", partsOf(cost)),
    ),
    idleUsd,
  );

/** A topic's reads are divided evenly among its groups, leaving out those with no members if any has some. */
export function costByOwner({ topics, idleUsd }: Allocation, owners: Owner[]): CostShare[] {
  const [ofTopic, findOfGroup] = [ownerFinder(owners, "topics"), ownerFinder(owners, "groups")];
  const ofGroup = new Map<string, string | undefined>();
  const totals = new Map<string | undefined, Parts>(owners.map(({ name }) => [name, { ...NOTHING }]));
  function add(owner: string | undefined, part: keyof Parts, usd: number): void {
    const parts = totals.get(owner) ?? { ...NOTHING };
    parts[part] += usd;
    totals.set(owner, parts);
  }
  for (const cost of topics) {
    const { seen, listed, readers = [] } = cost.topic;
    const owner = listed ? ofTopic(seen.name) : undefined;
    const { storageUsd, writeUsd, readUsd } = partsOf(cost);
    add(owner, "storageUsd", storageUsd);
    add(owner, "writeUsd", writeUsd);
    const live = readers.filter(({ active }) => active !== false);
    const reading = live.length > 0 ? live : readers;
    if (reading.length === 0) add(owner, "readUsd", readUsd);
    for (const { name } of reading) {
      if (!ofGroup.has(name)) ofGroup.set(name, findOfGroup(name));
      add(ofGroup.get(name), "readUsd", readUsd / reading.length);
    }
  }
  return withIdle(
    [...totals].map(([name, parts]) =>
      shareOf(name ?? "Unowned", name === undefined ? "unattributed" : "named", parts),
    ),
    idleUsd,
  );
}

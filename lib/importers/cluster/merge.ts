/** Joins what the sources say into one snapshot, by broker, topic and partition. */
import type { Warning } from "@/lib/model/schema/plan";
import {
  checkSnapshotLimit,
  checkSnapshotSize,
  type ClusterSnapshot,
  type Observation,
  SNAPSHOT_VERSION,
  type SnapshotBroker,
  type SnapshotPartition,
  type SnapshotTopic,
} from "@/lib/observe/snapshot";
import { totalIfKnown } from "@/lib/units/totals";
import { bytesIn } from "./log-dirs";
import { figuresOf } from "./observed";
import { loadPointsOf } from "./observed-load";
import { failuresOf, FLOWS, knownOf, marksPartial, type Readings, type Traffic } from "./readings";
import { isInternal, replicasByBroker, usualCount } from "./topic-listing";

type Topics = Map<string, SnapshotTopic>;

const MOST_WARNINGS = 100;

function addTopic(topics: Topics, name: string): SnapshotTopic {
  const topic = { name, internal: isInternal(name), partitions: [] };
  checkSnapshotLimit("topics", topics.set(name, topic).size);
  return topic;
}

/** A replica that the listing lacks is on a disk all the same. */
function addSizes(topics: Topics, logDirs: NonNullable<Readings["logDirs"]>): void {
  const indexes = new Map<SnapshotTopic, Map<number, SnapshotPartition>>();
  function partitionOf(topic: SnapshotTopic, id: number): SnapshotPartition {
    const inPlace = topic.partitions[id];
    if (inPlace?.id === id) return inPlace;
    const index = indexes.get(topic) ?? new Map(topic.partitions.map((each) => [each.id, each]));
    const partition = index.get(id) ?? { id, replicas: [] };
    if (!index.has(id)) topic.partitions.push(partition);
    indexes.set(topic, index.set(id, partition));
    return partition;
  }
  // By the very string that the readers share, which is quicker to look up than an equal one.
  const named: Topics = new Map();
  for (const [broker, own] of logDirs) {
    for (const { path, topics: names, partitions, bytes } of own) {
      names.forEach((name, at) => {
        let topic = named.get(name);
        if (!topic) named.set(name, (topic = topics.get(name) ?? addTopic(topics, name)));
        const { replicas } = partitionOf(topic, partitions[at] ?? 0);
        let replica = replicas.find((each) => each.broker === broker);
        if (!replica) replicas.push((replica = { broker }));
        replica.logDir = path;
        replica.bytes = bytes[at] ?? 0;
        topic.storedBytes = (topic.storedBytes ?? 0) + replica.bytes;
      });
    }
  }
  for (const topic of indexes.keys()) {
    topic.partitions.sort((a, b) => a.id - b.id);
    topic.partitionCount = Math.max(topic.partitionCount ?? 0, topic.partitions.length);
    topic.replicationFactor ??= usualCount(topic.partitions.map(({ replicas }) => replicas.length));
  }
}

function listedBrokers(
  { nodes = [], logDirs }: Readings,
  topics: readonly SnapshotTopic[],
): SnapshotBroker[] {
  const racks = new Map(nodes.map(({ id, rack }) => [id, rack]));
  const ids = new Set([...racks.keys(), ...replicasByBroker(topics).keys(), ...(logDirs?.keys() ?? [])]);
  checkSnapshotLimit("brokers", ids.size);
  return [...ids]
    .sort((a, b) => a - b)
    .map((id) => {
      const own = logDirs?.get(id);
      return {
        id,
        ...(racks.get(id) && { rack: racks.get(id) }),
        ...(own &&
          knownOf({
            storedBytes: bytesIn(own),
            diskBytes: totalIfKnown(own.map(({ diskBytes }) => diskBytes)) || NaN,
          })),
      };
    });
}

/** As an exporter respells a topic to put it into a metric's name. */
const respelt = (topic: string): string => topic.toLowerCase().replace(/[^a-z\d]+/g, "_");

/** Where the totals come from another source, or from more brokers, each topic keeps its share of them. */
function addTopicRates(topics: Topics, traffic: Traffic, figures: Observation, listed: boolean): void {
  const spellings = new Map([...topics.values()].map((topic) => [respelt(topic.name), topic]));
  for (const flow of FLOWS) {
    if (![...traffic.topics.values()].some((flows) => flows[flow] !== undefined)) continue;
    const total = traffic.total[flow];
    const scale = total ? (figures[flow] ?? total) / total : 1;
    let attributed = 0;
    for (const [name, { [flow]: rate }] of traffic.topics) {
      // Metrics outlive a topic that was deleted.
      const topic =
        topics.get(name) ?? spellings.get(respelt(name)) ?? (listed ? undefined : addTopic(topics, name));
      if (topic && rate !== undefined) topic[flow] = (topic[flow] ?? 0) + rate * scale;
      attributed += rate ?? 0;
    }
    // A broker has no series for a topic that never had a record, but a dashboard may show only the busiest.
    const complete = total !== undefined && attributed >= 0.99 * total && traffic.topicsComplete;
    if (complete) for (const topic of topics.values()) topic[flow] ??= 0;
  }
}

/** By node id, by host, or by the number in a name such as kafka-2, whichever fits every label. */
function idsOf(
  labels: readonly string[],
  { nodes = [] }: Readings,
  listed: Set<unknown>,
): number[] | undefined {
  const hostOf = (label: string): string => label.replace(/:\d+$/, "");
  const guesses: ((label: string) => number | undefined)[] = [
    (label): number => Number(/^\d+$/.exec(label)?.[0]),
    (label): number | undefined => {
      const [node, another] = nodes.filter(({ host }) => `${host}.`.startsWith(`${hostOf(label)}.`));
      return another ? undefined : node?.id;
    },
    (label): number => Number(/^(?!ip-)[a-z][\w -]*?(\d+)(?:[.:]|$)/i.exec(label)?.[1]),
  ];
  return guesses
    .map((guess) => labels.map((label) => guess(label) ?? NaN))
    .find((ids) => ids.every((id) => listed.has(id)) && new Set(ids).size === ids.length);
}

function withUsage(listed: SnapshotBroker[], readings: Readings, warnings: Warning[]): SnapshotBroker[] {
  const usages = [...(readings.traffic[0]?.brokers ?? [])];
  if (listed.length === 0)
    return usages.map(([label, usage]) => ({
      id: /^\d{1,10}$/.test(label) ? Number(label) : label,
      ...usage,
    }));
  const labels = usages.map(([label]) => label);
  const only = listed.length === 1 && labels.length === 1 ? [Number(listed[0]?.id)] : undefined;
  const ids = only ?? idsOf(labels, readings, new Set(listed.map(({ id }) => id)));
  if (!ids)
    warnings.push({
      code: "brokers-unmatched",
      message: `Labels such as "${labels[0]}" do not say which broker they are, so rates and CPU are kept only in all.`,
    });
  return listed.map((broker) => ({ ...broker, ...usages[ids?.indexOf(Number(broker.id)) ?? -1]?.[1] }));
}

/** The readings are used up: a large cluster's partitions are filled in where they are, and not copied. */
export function snapshotOf(readings: Readings, takenAt: string): ClusterSnapshot {
  const { clusterId, listing, logDirs, groups, traffic, sources } = readings;
  const topics: Topics = new Map(listing?.topics.map((topic) => [topic.name, topic]));
  if (logDirs) addSizes(topics, logDirs);
  const listed = [...topics.values()];
  const brokers = listedBrokers(readings, listed);
  const byTopic = traffic.find((each) => each.topics.size > 0);
  if (byTopic) addTopicRates(topics, byTopic, figuresOf(readings, [], brokers), listed.length > 0);
  const figures = figuresOf(readings, listed, brokers);

  const warnings: Warning[] = [...failuresOf(sources), ...readings.warnings, ...figures.warnings];
  if (byTopic && byTopic !== traffic[0])
    warnings.push({
      code: "topic-shares",
      message: `Topics have the shares of the load that a shorter reading gave. ${byTopic.how}.`,
    });
  const history = traffic[0]?.history;
  const snapshot: ClusterSnapshot = {
    version: SNAPSHOT_VERSION,
    takenAt,
    ...(clusterId && { clusterId }),
    partial: warnings.some(marksPartial),
    sources,
    brokers: withUsage(brokers, readings, warnings),
    topics: [...topics.values()],
    ...(groups && { groups }),
    figures,
    ...(history && { load: loadPointsOf(history) }),
  };
  figures.warnings = [...new Map(warnings.map((each) => [each.message, each])).values()].slice(
    0,
    MOST_WARNINGS,
  );
  checkSnapshotSize(snapshot);
  return snapshot;
}

/** The earlier source wins where two describe the same thing. */
export function joinReadings(all: readonly Readings[]): Readings {
  const first = <Key extends keyof Readings>(key: Key): Readings[Key] | undefined =>
    all.find((each) => each[key] !== undefined)?.[key];
  const rank = ({ history, seconds = 0 }: Traffic): number => (history ? 1e12 : 0) + seconds;
  const logDirs = all.toReversed().flatMap((each) => [...(each.logDirs ?? [])]);
  return {
    sources: all.flatMap(({ sources }) => sources),
    warnings: all.flatMap(({ warnings }) => warnings),
    clusterId: first("clusterId"),
    nodes: first("nodes"),
    listing: first("listing"),
    logDirs: logDirs.length > 0 ? new Map(logDirs) : undefined,
    groups: first("groups"),
    // The longest history says most.
    traffic: all.flatMap(({ traffic }) => traffic).sort((a, b) => rank(b) - rank(a)),
  };
}

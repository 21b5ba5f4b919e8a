/** Takes each of a running cluster's totals from the best source that gives it. */
import { sum } from "d3-array";
import type { Observation, SnapshotBroker, SnapshotTopic } from "@/lib/observe/snapshot";
import { totalIfKnown } from "@/lib/units/totals";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { counted, formatBytes, formatNumber, formatRate } from "@/lib/units/format";
import { note, noteSkew } from "./observation";
import { observeHistory } from "./observed-load";
import type { Readings, TopicListing, Traffic } from "./readings";
import { listedOf, partitionsOf, replicasByBroker, replicasOf } from "./topic-listing";

type Sources = Pick<Readings, "listing" | "logDirs" | "nodes" | "traffic">;

const warn = (seen: Observation, code: string, message: string): unknown =>
  seen.warnings.push({ code, message });

/** Kafka's own topics have many partitions and little traffic. */
function usersTopics(topics: readonly SnapshotTopic[]): readonly SnapshotTopic[] {
  const external = topics.filter(({ internal }) => !internal);
  return external.length > 0 ? external : topics;
}

function observeTopics(seen: Observation, topics: readonly SnapshotTopic[]): void {
  const own = usersTopics(topics);
  note(seen, "topics", topics.length, "Topics listed, Kafka's own included.");
  note(
    seen,
    "partitions",
    partitionsOf(topics) || undefined,
    `The sum over ${counted(topics.length, "topic")}.`,
  );
  const factor = replicasOf(own) / partitionsOf(own);
  note(
    seen,
    "replicationFactor",
    Math.round(factor),
    `${formatNumber(replicasOf(own))} replicas ÷ ${formatNumber(partitionsOf(own))} partitions, without Kafka's own topics.`,
  );
  const minima = new Set(own.map(({ minInSyncReplicas }) => minInSyncReplicas));
  if (minima.size === 1)
    note(seen, "minInSyncReplicas", [...minima][0], "min.insync.replicas of every topic.");
  if (factor % 1 > 0)
    warn(
      seen,
      "mixed-replication",
      `Topics differ in replication factor; the mean of ${formatNumber(factor)} was rounded.`,
    );
}

function observeHealth(
  seen: Observation,
  { topics, leaderless, underReplicated, moving }: TopicListing,
): void {
  const [listed, partitions] = [listedOf(topics), partitionsOf(topics)];
  if (listed < partitions)
    warn(
      seen,
      "cut-short",
      `Only ${listed} of ${partitions} partitions are listed, so brokers may be missing.`,
    );
  if (leaderless + underReplicated > 0)
    warn(
      seen,
      "unhealthy",
      `${leaderless} partitions have no leader and ${underReplicated} are under-replicated.`,
    );
  if (moving > 0)
    warn(
      seen,
      "reassigning",
      `Extra replicas of ${counted(moving, "partition")}, as in a reassignment, count as stored bytes but not in the replication factor.`,
    );
}

function observeDisks(seen: Observation, brokers: readonly SnapshotBroker[]): void {
  const listed = brokers.filter(({ storedBytes }) => storedBytes !== undefined);
  if (listed.length < brokers.length)
    warn(
      seen,
      "brokers-unlisted",
      `The log directories of ${brokers.length - listed.length} of ${brokers.length} brokers are not listed, so more is stored than shown.`,
    );
  note(
    seen,
    "storedBytes",
    sum(listed, ({ storedBytes }) => storedBytes),
    `The sum of all replicas on ${counted(listed.length, "broker")}.`,
  );
  note(
    seen,
    "diskBytes",
    totalIfKnown(brokers.map(({ diskBytes }) => diskBytes)),
    "The volumes that hold the log directories.",
  );
}

/** What a source's sums are multiplied by, to stand for the brokers that it did not see as well. */
const scaleOf = ({ summed, brokers }: Traffic, all: number): number =>
  summed ? Math.max(1, all / brokers.size) : 1;

function observeRates(seen: Observation, traffic: Traffic, brokers: number): void {
  const { how, total, summed } = traffic;
  const [scale, read] = [scaleOf(traffic, brokers), traffic.brokers.size];
  const scope =
    scale > 1
      ? `, on ${read} of ${brokers} brokers, × ${formatNumber(scale)}`
      : summed
        ? `, summed over ${counted(read, "broker")}`
        : "";
  const {
    bytesPerSecond: bytes = NaN,
    messagesPerSecond: messages = NaN,
    egressBytesPerSecond: egress = NaN,
  } = total;
  // Rates of different times do not belong together, but their ratios carry over.
  if (seen.messagesPerSecond === undefined && seen.bytesPerSecond === undefined) {
    for (const figure of [
      "messagesPerSecond",
      "bytesPerSecond",
      "egressBytesPerSecond",
      "cpuCores",
      "peakCpuCores",
      "connections",
    ] as const)
      note(
        seen,
        figure,
        (total[figure] ?? NaN) * scale,
        `${figure === "peakCpuCores" ? "The highest point" : how}${scope}.`,
      );
    note(seen, "cpuPercent", total.cpuPercent, `${how}, and of the brokers.`);
    note(seen, "peakCpuPercent", total.peakCpuPercent, "The highest point of the brokers' mean.");
    note(seen, "observedSeconds", traffic.seconds, "From the first reading to the last.");
    if (traffic.history) observeHistory(seen, traffic.history);
    if (scale > 1)
      warn(
        seen,
        "brokers-unscraped",
        `Only ${read} of ${brokers} brokers have metrics; the others are taken to carry as much.`,
      );
    else if (brokers === 0 && !traffic.history)
      warn(
        seen,
        "brokers-unknown",
        `The load is that of the ${read} scraped. Add kafka-topics --describe or every broker's scrapes if the cluster has more.`,
      );
  }
  if (bytes > 0) {
    note(
      seen,
      "messageBytes",
      bytes / messages,
      `${formatRate(bytes)} ÷ ${formatNumber(messages || 0)} messages/s, after compression.`,
    );
    note(
      seen,
      "consumerGroups",
      Number((egress / bytes).toFixed(2)),
      `${formatRate(egress || 0)} out ÷ ${formatRate(bytes)} in.`,
    );
  }
  const loads = [...traffic.brokers.values()].map(
    (usage) => usage.bytesPerSecond ?? usage.messagesPerSecond ?? NaN,
  );
  if (scale === 1) noteSkew(seen, loads, "incoming load");
}

/** Compacted topics, those kept for ever and tiered ones hold bytes that say nothing of how long records are kept. */
function observeRetention(seen: Observation, topics: readonly SnapshotTopic[]): void {
  const expires = ({ keptForEver, compacted, tiered }: SnapshotTopic): boolean =>
    !keptForEver && !compacted && !tiered;
  const [expiring, others] = [topics.filter(expires), topics.filter((topic) => !expires(topic))];
  const copyBytes = sum(
    expiring,
    ({ storedBytes = 0, replicationFactor }) => storedBytes / (replicationFactor || 1),
  );
  const rate = (seen.bytesPerSecond ?? NaN) - sum(others, ({ bytesPerSecond }) => bytesPerSecond);
  if (copyBytes > 0 && rate > 0 && usersTopics(topics).some(expires))
    note(
      seen,
      "retentionHours",
      copyBytes / rate / SECONDS_PER_HOUR,
      `${formatBytes(copyBytes)} in one copy ÷ ${formatRate(rate)}${others.length > 0 ? `, without ${counted(others.length, "topic")} compacted, tiered or kept for ever` : ""}.`,
    );
  const kept = new Set(usersTopics(topics).map(({ retentionHours }) => retentionHours));
  if (kept.size === 1)
    note(seen, "retentionHours", [...kept][0] || undefined, "retention.ms of every topic.");
}

/** `topics` and `brokers` are those that Kafka itself listed. */
export function figuresOf(
  { listing, logDirs, traffic }: Sources,
  topics: readonly SnapshotTopic[],
  brokers: readonly SnapshotBroker[],
): Observation {
  const seen: Observation = { workings: [], warnings: [] };
  const measured = Math.max(0, ...traffic.map((each) => each.brokers.size));
  if (brokers.length >= measured)
    note(seen, "brokers", brokers.length || undefined, "Brokers that Kafka lists, or that hold a replica.");
  if (measured > 1 || traffic[0]?.history)
    note(seen, "brokers", measured || undefined, "Brokers that have metrics.");
  if (listing ?? logDirs) observeTopics(seen, topics);
  if (listing) observeHealth(seen, listing);
  if (logDirs) observeDisks(seen, brokers);
  for (const each of traffic) observeRates(seen, each, brokers.length);
  const { messageBytes = NaN, consumerGroups = NaN } = seen;
  note(
    seen,
    "messagesPerSecond",
    (seen.bytesPerSecond ?? NaN) / messageBytes,
    "The mean byte rate ÷ the message size.",
  );
  note(
    seen,
    "bytesPerSecond",
    (seen.messagesPerSecond ?? NaN) * messageBytes,
    "The mean message rate × the message size.",
  );
  note(
    seen,
    "egressBytesPerSecond",
    (seen.bytesPerSecond ?? NaN) * consumerGroups,
    "The mean byte rate × the consumer groups.",
  );
  if (logDirs)
    noteSkew(
      seen,
      brokers.flatMap(({ storedBytes }) => storedBytes ?? []),
      "stored bytes",
    );
  noteSkew(seen, [...replicasByBroker(topics).values()], "number of replicas");
  observeRetention(seen, topics);
  return seen;
}

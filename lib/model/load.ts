/** What the busiest broker carries, for a broker count and a state. Rates are per second, at the peak. */
import { type Holding, holdingOf } from "./logs/holding";
import { evenBrokers, fewestLeaders, leadersPerBroker, Remainders, wholeOf } from "./logs/partitions";
import type { Memo } from "./memo";
import type { Settings } from "./settings";
import { requestsPerSecond, type Topic } from "./topic";
import type { StateId } from "./vocabulary";

export interface Writes {
  bytes: number;
  messages: number;
  batches: number;
  requests: number;
}

/**
 * `real` is as Kafka places replicas. `even-zones` takes any count to divide among the zones, for counts that are
 * rounded up afterwards. `ideal` also takes writes to divide among the brokers, as the rate of a benchmark is stated,
 * and knows only the partitions that are given.
 */
export type Spread = "real" | "even-zones" | "ideal";

export interface Load {
  settings: Settings;
  /** The settings that the limits read most, in an object whose shape does not depend on which the user gave. */
  kafka: Pick<Settings["kafka"], "tls" | "fsync" | "acks" | "controllers">;
  topics: readonly Topic[];
  state: StateId;
  /** In all clusters. */
  brokers: number;
  /** The count among which the busiest has the mean load: fewer than `brokers` in uneven zones. */
  evenBrokers: number;
  /** The share of a cluster's brokers that lead nothing. */
  downShare: number;
  /** The live brokers that one producer can reach. */
  brokersReached: number;
  /** Taken from producers, and copied from other leaders. */
  led: Writes;
  followed: Writes;
  writeBytes: number;
  writeBatches: number;
  averageWriteBytes: number;
  toFollowersBytes: number;
  toConsumersBytes: number;
  toObjectStoreBytes: number;
  laggingBytes: number;
  /** Written during an outage, and not yet deleted when it ends. */
  missedBytes: number;
  cachedBytes: number;
  /** Whether the partitions that a plan advises are counted, where none are given. */
  advised: boolean;
  /** Those of the topics whose partitions do not follow the brokers. */
  fixedReplicas: number;
  /** What has been worked out of it, mostly by the count of log directories. */
  known: { held: Holding[]; replicas: number[]; connections: number[]; passes: Memo | undefined };
  /** No broker count divides one partition. All zero where no partition count is given. */
  hottest: Writes & { sentBytes: number };
}

const nothingKnown = (): Load["known"] => ({ held: [], replicas: [], connections: [], passes: undefined });

export const changedLoad = (load: Load, changes: Partial<Load>): Load => ({
  ...load,
  ...changes,
  known: nothingKnown(),
});

/** A topic with more replicas than the even count reaches the further brokers too. */
const among = ({ workload }: Topic, load: Load): number =>
  Math.max(load.evenBrokers, Math.min(load.brokers, workload.replicationFactor));

const copies = (topic: Topic, load: Load): number =>
  Math.min(1, topic.workload.replicationFactor / among(topic, load));

const follows = (topic: Topic, load: Load): boolean => load.advised && topic.partitions === null;

export const heldIn = (load: Load, directories: number): Holding =>
  (load.known.held[directories] ??= holdingOf(
    load.topics,
    load.settings,
    load.evenBrokers,
    (topic) => copies(topic, load),
    directories,
  ));

function countReplicas(load: Load, directories: number): number {
  let replicas = load.fixedReplicas;
  for (const topic of load.topics)
    if (follows(topic, load))
      replicas += leadersPerBroker(topic, load.evenBrokers, directories) * topic.workload.replicationFactor;
  return replicas;
}

/** With this many log directories, among which advised counts divide. */
export const replicasIn = (load: Load, directories: number): number =>
  (load.known.replicas[directories] ??= countReplicas(load, directories));

export const clusterCount = (brokers: number, { placement }: Settings): number =>
  Math.max(1, Math.ceil(brokers / largestCluster(placement)));

export const largestCluster = ({ maxBrokersPerCluster, zones }: Settings["placement"]): number =>
  Math.max(zones, maxBrokersPerCluster - (maxBrokersPerCluster % zones));

/** The smallest cluster that this many clusters can include, so that adding brokers never looks worse. */
function smallestCluster(brokers: number, settings: Settings): number {
  const clusters = clusterCount(brokers, settings);
  if (clusters === 1) return brokers;
  const { zones } = settings.placement;
  const fewest = largestCluster(settings.placement) * (clusters - 1) + zones;
  return zones * Math.max(1, Math.floor(fewest / clusters / zones));
}

function downShareOf(state: StateId, brokers: number, settings: Settings): number {
  if (state === "healthy") return 0;
  const { zones, survive } = settings.placement;
  const oneBroker = 1 / smallestCluster(brokers, settings);
  const wholeZone = state === "zone-down" || (state === "catching-up" && survive === "zone");
  return wholeZone ? Math.max(oneBroker, 1 / zones) : oneBroker;
}

/**
 * Replicas stay where they are when brokers fail, so a survivor writes and stores what it did before,
 * and leads more of it. Null if no broker is left.
 */
export function loadOf(
  topics: readonly Topic[],
  settings: Settings,
  brokers: number,
  state: StateId,
  spread: Spread = "real",
): Load | null {
  const even = spread === "real" ? evenBrokers(brokers, settings.placement) : brokers;
  const downShare = downShareOf(state, even, settings);
  if (downShare >= 1) return null;
  const live = 1 - downShare;
  const reachable = Math.min(brokers, largestCluster(settings.placement));
  const outageSeconds = settings.placement.outageMinutes * 60;
  const remainders = new Remainders();
  const advised = spread !== "ideal";
  const { tls, fsync, acks, controllers } = settings.kafka;
  const load: Load = {
    settings,
    kafka: { tls, fsync, acks, controllers },
    topics,
    state,
    brokers,
    evenBrokers: even,
    downShare,
    brokersReached: reachable * live,
    led: { bytes: 0, messages: 0, batches: 0, requests: 0 },
    followed: { bytes: 0, messages: 0, batches: 0, requests: 0 },
    writeBytes: 0,
    writeBatches: 0,
    averageWriteBytes: 0,
    toFollowersBytes: 0,
    toConsumersBytes: 0,
    toObjectStoreBytes: 0,
    laggingBytes: 0,
    missedBytes: 0,
    cachedBytes: 0,
    advised,
    fixedReplicas: 0,
    known: nothingKnown(),
    hottest: { bytes: 0, messages: 0, batches: 0, requests: 0, sentBytes: 0 },
  };
  for (const topic of topics) {
    const { skew, replicationFactor, consumerGroups, partitions } = topic.workload;
    const bytes = topic.bytesPerSecond;
    const reached = among(topic, load);
    const replicaShare = (skew * replicationFactor) / reached;
    const leaderShare = Math.min(replicaShare, skew / (reached * live));
    // A broker that is down fetches nothing; one that is catching up fetches live traffic too.
    const fetching =
      state === "catching-up" ? replicationFactor - 1 : Math.max(0, replicationFactor * live - 1);
    const counted = advised ? (topic.partitions ?? fewestLeaders(topic, even) * even) : partitions;
    const requests = requestsPerSecond(topic, reachable, counted);
    addWrites(load.led, topic, requests, leaderShare);
    addWrites(load.followed, topic, requests, replicaShare - leaderShare);
    load.writeBytes += bytes * replicaShare;
    load.writeBatches += topic.batchesPerSecond * replicaShare;
    load.averageWriteBytes += topic.averageBytesPerSecond * replicaShare;
    load.toFollowersBytes += bytes * leaderShare * fetching;
    load.toConsumersBytes += bytes * leaderShare * consumerGroups;
    load.toObjectStoreBytes += topic.tiered ? bytes * leaderShare : 0;
    load.laggingBytes += bytes * leaderShare * topic.workload.laggingGroups;
    load.missedBytes += bytes * replicaShare * Math.min(outageSeconds, topic.localSeconds);
    load.cachedBytes += bytes * replicaShare * topic.workload.allowedLagSeconds;
    if (topic.partitions !== null && spread !== "ideal")
      remainders.add(
        bytes * (wholeOf(topic.partitions * copies(topic, load)) / topic.partitions - replicaShare),
      );
    if (!follows(topic, load)) load.fixedReplicas += ((counted ?? 0) * replicationFactor) / reached;
    if (partitions === undefined) continue;
    const { hottest } = load;
    const share = Math.min(1, skew / partitions);
    hottest.bytes = Math.max(hottest.bytes, bytes * share);
    hottest.messages = Math.max(hottest.messages, topic.messagesPerSecond * share);
    hottest.batches = Math.max(hottest.batches, topic.batchesPerSecond * share);
    hottest.sentBytes = Math.max(hottest.sentBytes, bytes * share * (replicationFactor - 1 + consumerGroups));
  }
  if (remainders.total > 0) {
    const more = 1 + remainders.total / load.writeBytes;
    load.writeBytes *= more;
    load.writeBatches *= more;
    load.averageWriteBytes *= more;
    load.missedBytes *= more;
  }
  return load;
}

function addWrites(sum: Writes, topic: Topic, requests: number, share: number): void {
  sum.bytes += topic.bytesPerSecond * share;
  sum.messages += topic.messagesPerSecond * share;
  sum.batches += topic.batchesPerSecond * share;
  sum.requests += requests * share;
}

/** The steps of a record from `send()` to its acknowledgement and to a consumer, and how long each takes. */
import { MiB } from "@/lib/units/constants";
import { replicaFetchers } from "../broker";
import { THROUGHPUT_LIMITS } from "../limits";
import { type Load, replicasIn } from "../load";
import { boughtDirectoriesOf } from "../storage/disk";
import { BATCH_OVERHEAD_BYTES, RECORD_OVERHEAD_BYTES, requestsPerSecond, type Topic } from "../topic";
import type { LimitId } from "../vocabulary";
import type { LatencySubject, LatencyTerms } from "./parameters";
import type { LatencyFigure } from "./wording";

export interface Busiest {
  id: LimitId;
  utilization: number;
}

/** Requests queue at the resource that is nearest to saturation. */
export function busiestOf({ broker, load }: Omit<LatencySubject, "topic">): Busiest {
  let busiest: Busiest = { id: "cpu", utilization: 0 };
  for (const limit of THROUGHPUT_LIMITS) {
    const utilization = limit.utilization(broker, load);
    if (utilization > busiest.utilization) busiest = { id: limit.id, utilization };
  }
  return busiest;
}

export interface Batching {
  /** Null where the producers are not counted. */
  fillMs: number | null;
  medianMs: number;
  longestMs: number;
}

/** A batch leaves when it is full or when its first record has lingered, and later records wait for less of that. */
function batchingOf({ workload, messagesPerSecond, fullBatchBytes }: Topic): Batching {
  const { producers, partitions = 1, keyed, lingerMs, messageBytes, compressionRatio } = workload;
  const recordBytes = (messageBytes + RECORD_OVERHEAD_BYTES) / compressionRatio;
  const laterRecords = Math.round((fullBatchBytes - BATCH_OVERHEAD_BYTES) / recordBytes) - 1;
  if (laterRecords < 1) return { fillMs: 0, medianMs: 0, longestMs: 0 };
  if (producers === undefined) return { fillMs: null, medianMs: lingerMs / 2, longestMs: lingerMs };
  const recordsPerMs = messagesPerSecond / 1000 / (producers * (keyed ? partitions : 1));
  const fillMs = laterRecords / recordsPerMs;
  const longestMs = Math.min(lingerMs, fillMs);
  return { fillMs, longestMs, medianMs: Math.min(longestMs, (longestMs + 1 / recordsPerMs) / 2) };
}

export interface Path {
  batching: Batching;
  requestBytes: number;
  fetchPartitions: number;
  /** Service times of an idle cluster. A step that is not taken is 0. */
  flushMs: number;
  leaderMs: number;
  followersMs: number;
  consumerMs: number;
  /** The mean length of an M/M/1 queue: use ÷ (1 − use). */
  queued: number;
}

/** The formula has no bound at saturation, but a producer's buffer has. */
const MOST_UTILIZATION = 0.99;

function fetchPartitionsOf({ broker, load }: LatencySubject): number {
  return (
    replicasIn(load, boughtDirectoriesOf(broker.disk)) /
    (Math.max(1, load.brokersReached - 1) * replicaFetchers(broker.machine))
  );
}

export function pathOf(subject: LatencySubject, utilization: number, terms: LatencyTerms): Path {
  const { broker, load, topic } = subject;
  const { kafka } = load.settings;
  const requests = requestsPerSecond(topic, load.brokersReached);
  const requestBytes = requests > 0 ? topic.bytesPerSecond / requests : topic.batchBytes;
  const tlsMs = kafka.tls ? (requestBytes / MiB) * broker.estimates.tlsPerMiB.value : 0;
  const copyMs = (requestBytes / MiB) * terms.perMiB + tlsMs;
  const flushMs = !kafka.fsync ? 0 : broker.disk.hardDisk ? broker.estimates.flush.value : terms.flush;
  const fetchPartitions = fetchPartitionsOf(subject);
  const scanMs = (fetchPartitions * terms.perPartition) / 1000;
  const use = Math.min(utilization, MOST_UTILIZATION);
  return {
    batching: batchingOf(topic),
    requestBytes,
    fetchPartitions,
    flushMs,
    leaderMs: terms.request + copyMs + flushMs,
    followersMs:
      topic.workload.replicationFactor > 1 ? terms.replication + copyMs + tlsMs + scanMs + flushMs : 0,
    consumerMs: terms.request + tlsMs,
    queued: use / (1 - use),
  };
}

/** One figure is `batchMs + clusterMs`, and `clusterMs` is `serviceMs × slowdown + zoneMs`. */
export interface Timing {
  batchMs: number;
  serviceMs: number;
  slowdown: number;
  zoneMs: number;
  clusterMs: number;
}

export function timingOf(figure: LatencyFigure, path: Path, { settings }: Load, terms: LatencyTerms): Timing {
  const { acks, followerFetching } = settings.kafka;
  const consumed = figure === "endToEndP99Ms";
  const median = figure === "produceP50Ms";
  const reachesLeader = consumed || acks !== "0";
  // Whatever the acks, a consumer sees a record only once every in-sync replica has it.
  const replicated = (consumed || acks === "all") && path.followersMs > 0;
  const serviceMs =
    terms.send +
    (reachesLeader ? path.leaderMs : 0) +
    (replicated ? path.followersMs : 0) +
    (consumed ? path.consumerMs : 0) +
    // A follower serves it only after a further fetch has brought the high watermark.
    (consumed && replicated && followerFetching ? terms.replication : 0);
  // The way to a consumer takes the place of the acknowledgement's way back.
  const zoneTrips = settings.placement.zones > 1 ? Number(reachesLeader) + Number(replicated) : 0;
  const zoneMs = zoneTrips * terms.zone;
  const slowdown = median
    ? 1 + terms.medianQueue * path.queued
    : terms.jitter + terms.tailQueue * path.queued;
  return {
    batchMs: median ? path.batching.medianMs : path.batching.longestMs,
    serviceMs,
    slowdown,
    zoneMs,
    clusterMs: serviceMs * slowdown + zoneMs,
  };
}

/** One workload as the brokers see it: in compressed batches. */
import { MiB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import { type Log, logOf, replicaOf } from "./logs/log";
import {
  batchesByPartition,
  fixedPartitions,
  PARTITION_BATCHES_PER_SECOND,
  partitionRate,
} from "./logs/partitions";
import { isTiered, localHoursOf } from "./logs/segments";
import type { CommonEstimates } from "./estimates";
import type { FilledWorkload } from "./filled-workload";
import type { Settings } from "./settings";

/** Kafka's record batch format, version 2, with a small key and no headers. */
export const RECORD_OVERHEAD_BYTES = 9;
export const BATCH_OVERHEAD_BYTES = 61;
/** The producer's default `max.request.size`. */
export const MAX_REQUEST_BYTES = MiB;

export interface Topic {
  workload: FilledWorkload;
  /** At the peak, and on the wire. */
  messagesPerSecond: number;
  bytesPerSecond: number;
  batchesPerSecond: number;
  batchBytes: number;
  fullBatchBytes: number;
  /** How long a producer's records for one broker collect before a request leaves. */
  requestGapSeconds: number;
  averageMessagesPerSecond: number;
  averageBytesPerSecond: number;
  log: Log;
  /** As given or advised; null where the advised count follows the number of brokers. */
  partitions: number | null;
  partitionsForRate: number;
  /** One copy at its fullest, with open segments if the partitions are known. */
  localBytes: number;
  /** How long a record stays on the brokers; no end for a compacted topic, whose cleaner may lag. */
  localSeconds: number;
  /** One copy of the whole retention at the mean rate, which is what storage by the byte is billed on. */
  retainedBytes: number;
  tieredBytes: number;
  tiered: boolean;
}

export const waitsForReplicas = (kafka: Pick<Settings["kafka"], "acks">, workload: FilledWorkload): boolean =>
  kafka.acks === "all" && workload.replicationFactor > 1;

export function topicOf(
  workload: FilledWorkload,
  scale: number,
  kafka: Settings["kafka"],
  figures: CommonEstimates,
): Topic {
  const topic = batchedTopic(workload, scale, kafka, figures, workload.partitions);
  return workload.partitions === undefined && batchesByPartition(workload)
    ? batchedTopic(workload, scale, kafka, figures, topic.partitions ?? undefined)
    : topic;
}

function batchedTopic(
  workload: FilledWorkload,
  scale: number,
  kafka: Settings["kafka"],
  figures: CommonEstimates,
  knownPartitions: number | undefined,
): Topic {
  const recordBytes = (workload.messageBytes + RECORD_OVERHEAD_BYTES) / workload.compressionRatio;
  const fullRecords = Math.max(1, Math.floor((workload.batchBytes - BATCH_OVERHEAD_BYTES) / recordBytes));
  const roundTripMs =
    figures.requestDelay.value + (waitsForReplicas(kafka, workload) ? figures.replicationDelay.value : 0);
  const windowSeconds = Math.max(workload.lingerMs, roundTripMs) / 1000;
  const openBatches = (workload.producers ?? 0) * (workload.keyed ? (knownPartitions ?? 1) : 1);
  const recordsPerBatch = (rate: number): number =>
    openBatches === 0
      ? fullRecords
      : Math.min(fullRecords, Math.max(1, (rate * windowSeconds) / openBatches));
  const wireBytes = (rate: number): number =>
    rate * (recordBytes + BATCH_OVERHEAD_BYTES / recordsPerBatch(rate));

  const average = workload.messagesPerSecond * scale;
  const peak = average * workload.peakFactor;
  const records = recordsPerBatch(peak);
  const averageBytesPerSecond = wireBytes(average);
  const bytesPerSecond = wireBytes(peak);
  const fullBatchBytes = fullRecords * recordBytes + BATCH_OVERHEAD_BYTES;
  const { compaction, retentionHours, retentionBytes = Infinity } = workload;
  const rates = {
    bytesPerSecond,
    averageBytesPerSecond,
    averageMessagesPerSecond: average,
    recordBytes,
    batchRecords: openBatches === 0 ? fullRecords : 1,
    headerBytes: BATCH_OVERHEAD_BYTES,
  };
  const log = logOf(workload, rates, kafka);
  // Keyed producers that could fill one partition with batches can fill each further one, up to a batch a message.
  const splintered =
    batchesByPartition(workload) && (workload.producers ?? 0) / windowSeconds > PARTITION_BATCHES_PER_SECOND;
  const partitionsForRate = Math.max(
    bytesPerSecond / partitionRate(fullBatchBytes, kafka),
    peak / (splintered ? 1 : records) / PARTITION_BATCHES_PER_SECOND,
  );
  // A topic keeps its partitions as the rate grows.
  const partitions =
    knownPartitions ??
    fixedPartitions(
      workload,
      partitionsForRate / scale,
      log.retainedBytes / (compaction ? 1 : scale) + log.extraBytes,
    );
  const replica = partitions === null ? null : replicaOf(log, workload, 1 / partitions);
  const retainedBytes =
    (workload.extraStoredBytes ?? 0) +
    (compaction
      ? log.retainedBytes
      : Math.min(
          averageBytesPerSecond * retentionHours * SECONDS_PER_HOUR,
          retentionBytes * (partitions ?? 1),
        ));
  const tiered = isTiered(workload);
  return {
    workload,
    messagesPerSecond: peak,
    bytesPerSecond,
    batchesPerSecond: peak / records,
    batchBytes: records * recordBytes + BATCH_OVERHEAD_BYTES,
    fullBatchBytes,
    // A full batch leaves at once; only part-filled ones wait out the linger.
    requestGapSeconds: records < fullRecords ? windowSeconds : roundTripMs / 1000,
    averageMessagesPerSecond: average,
    averageBytesPerSecond,
    log,
    partitions,
    partitionsForRate,
    localBytes:
      replica && partitions
        ? partitions * (replica.retainedBytes + replica.segmentBytes)
        : log.retainedBytes + log.extraBytes,
    localSeconds: compaction ? Infinity : localHoursOf(workload) * SECONDS_PER_HOUR,
    retainedBytes,
    // A segment is uploaded when it closes, so the object store holds the whole retention.
    tieredBytes: tiered ? retainedBytes : 0,
    tiered,
  };
}

/** A request carries one batch for each of that broker's partitions that is ready, within the size of a request. */
export function requestsPerSecond(
  topic: Topic,
  brokersReached: number,
  partitions: number = topic.workload.partitions ?? Infinity,
): number {
  const { producers } = topic.workload;
  if (producers === undefined) return topic.batchesPerSecond;
  const leaders = Math.min(brokersReached, partitions);
  const fewest = Math.max(
    (producers * leaders) / topic.requestGapSeconds,
    (topic.batchesPerSecond * leaders) / partitions,
    topic.bytesPerSecond / MAX_REQUEST_BYTES,
  );
  return Math.min(topic.batchesPerSecond, fewest);
}

/** A workload with its defaults filled in. */
import type { Defaults } from "./defaults";
import { expiresLocally } from "./logs/partitions";
import { fittedSegments, KAFKA_SEGMENTS, type Segments } from "./logs/segments";
import type { Kafka, Workload } from "./schema/scenario";

export type Filled<Given, Table> = Given & Required<Pick<Given, keyof Table & keyof Given>>;
export type FilledWorkload = Filled<Workload, Defaults["workload"]> &
  Segments & {
    replicationFactor: number;
    /** Copied to the standby by MirrorMaker, which `consumerGroups` then counts. */
    mirrored: boolean;
    /** Its share of all traffic or of all stored bytes, whichever is more. */
    loadShare: number;
    /** Where it stands in the scenario: "workload" or "workloads.3". */
    path: string;
  };

/** Spelt out, because V8 keeps an object that a loop fills with this many fields as a hash table, which every load reads. */
export function filledWorkload(
  given: Workload,
  usual: Defaults["workload"],
  kafka: Filled<Kafka, Defaults["kafka"]>,
  { path, mirrored }: Pick<FilledWorkload, "path" | "mirrored">,
): FilledWorkload {
  const groups = given.consumerGroups ?? usual.consumerGroups;
  const workload: FilledWorkload = {
    name: given.name,
    messagesPerSecond: given.messagesPerSecond,
    messageBytes: given.messageBytes,
    messagesPerSecondRange: given.messagesPerSecondRange,
    retentionBytes: given.retentionBytes,
    extraStoredBytes: given.extraStoredBytes,
    standIn: given.standIn,
    partitions: given.partitions,
    producers: given.producers,
    connections: given.connections,
    maxMessageBytes: given.maxMessageBytes,
    transactions: given.transactions,
    compaction: given.compaction,
    peakFactor: given.peakFactor ?? usual.peakFactor,
    peakHours: given.peakHours ?? usual.peakHours,
    compressionRatio: given.compressionRatio ?? usual.compressionRatio,
    allowedLagSeconds: given.allowedLagSeconds ?? usual.allowedLagSeconds,
    retentionHours: given.retentionHours ?? usual.retentionHours,
    batchBytes: given.batchBytes ?? usual.batchBytes,
    lingerMs: given.lingerMs ?? usual.lingerMs,
    keyed: given.keyed ?? usual.keyed,
    skew: given.skew ?? usual.skew,
    consumerGroups: groups + Number(mirrored),
    laggingGroups: given.laggingGroups ?? Math.min(usual.laggingGroups, groups),
    replicationFactor: given.replicationFactor ?? kafka.replicationFactor,
    localRetentionHours: given.localRetentionHours ?? kafka.localRetentionHours,
    segmentBytes: KAFKA_SEGMENTS.segmentBytes,
    segmentHours: KAFKA_SEGMENTS.segmentHours,
    mirrored,
    loadShare: 1,
    path,
  } satisfies Record<keyof FilledWorkload, unknown>;
  // Tiered, it would gain nothing, and fill the disks within minutes of the object store's failing.
  if (given.localRetentionHours === undefined && expiresLocally(workload))
    workload.localRetentionHours = undefined;
  const segments = kafka.fitSegments ? fittedSegments(workload) : KAFKA_SEGMENTS;
  workload.segmentBytes = given.segmentBytes ?? kafka.segmentBytes ?? segments.segmentBytes;
  workload.segmentHours = given.segmentHours ?? kafka.segmentHours ?? segments.segmentHours;
  return workload;
}

/** A workload with its defaults filled in. */
import type { Defaults } from "./defaults";
import type { Segments } from "./logs/segments";
import type { Workload } from "./schema/scenario";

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

/** Spelt out, because V8 keeps an object that is filled with this many fields as a hash table, which every load reads. */
export const inOneShape = (workload: FilledWorkload): FilledWorkload =>
  ({
    name: workload.name,
    messagesPerSecond: workload.messagesPerSecond,
    messageBytes: workload.messageBytes,
    messagesPerSecondRange: workload.messagesPerSecondRange,
    peakFactor: workload.peakFactor,
    peakHours: workload.peakHours,
    compressionRatio: workload.compressionRatio,
    consumerGroups: workload.consumerGroups,
    laggingGroups: workload.laggingGroups,
    allowedLagSeconds: workload.allowedLagSeconds,
    retentionHours: workload.retentionHours,
    retentionBytes: workload.retentionBytes,
    extraStoredBytes: workload.extraStoredBytes,
    standIn: workload.standIn,
    partitions: workload.partitions,
    producers: workload.producers,
    connections: workload.connections,
    maxMessageBytes: workload.maxMessageBytes,
    transactions: workload.transactions,
    batchBytes: workload.batchBytes,
    lingerMs: workload.lingerMs,
    keyed: workload.keyed,
    skew: workload.skew,
    replicationFactor: workload.replicationFactor,
    compaction: workload.compaction,
    segmentBytes: workload.segmentBytes,
    segmentHours: workload.segmentHours,
    localRetentionHours: workload.localRetentionHours,
    mirrored: workload.mirrored,
    loadShare: workload.loadShare,
    path: workload.path,
  }) satisfies Record<keyof FilledWorkload, unknown>;

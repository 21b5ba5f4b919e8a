/** What one copy of a topic keeps on the brokers at its fullest, and one replica's part of that. */
import { KiB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import type { FilledWorkload } from "../filled-workload";
import type { Settings } from "../settings";
import { isTiered, localHoursOf, timersOf } from "./segments";

const DAY_SECONDS = 24 * SECONDS_PER_HOUR;
/** Kafka's default `min.cleanable.dirty.ratio`. */
const DIRTY_RATIO = 0.5;
/** An offset entry of 8 bytes and a time entry of 12, for a batch or for `index.interval.bytes` if that is more. */
const INDEX_ENTRY_BYTES = 20;
const INDEX_INTERVAL_BYTES = 4 * KiB;
/** A segment is four files, which each end in a part-filled block of 4 KiB. */
const SEGMENT_FILE_BYTES = 16 * KiB;

/** All partitions together. */
export interface Log {
  /** The busiest stretch as long as the local retention, or a compacted topic's keys and uncleaned records. */
  retainedBytes: number;
  /** What it holds besides, which tiering moves to the object store. */
  extraBytes: number;
  /** The most that is written before a segment closes for its age. */
  segmentAgeBytes: number;
  /** Written while expired segments wait for Kafka's timers. */
  waitingBytes: number;
  waitingSeconds: number;
  /** The busiest stretches as long as retention and waiting, and a segment's age too: one peak cannot fill each in turn. */
  throughWaitingBytes: number;
  throughSegmentBytes: number;
  /** What a cleaning writes anew while the old files still stand. */
  cleanedBytes: number;
  /** Indexes, and the headers of batches that compaction has thinned, for each byte. */
  overheadShare: number;
  /** The segments that close for their age within the local retention. An idle topic closes none. */
  agedSegments: number;
  averageBytesPerSecond: number;
  retainedMessages: number;
}

export interface Rates {
  bytesPerSecond: number;
  averageBytesPerSecond: number;
  averageMessagesPerSecond: number;
  recordBytes: number;
  /** The fewest records that a batch may have, and the bytes of its header. */
  batchRecords: number;
  headerBytes: number;
}

export const peakHoursOf = ({ peakHours, peakFactor }: FilledWorkload): number =>
  Math.min(peakHours, 24 / peakFactor);

/** Each day has `peakHours` at the peak, and the rest at the rate that keeps the mean. */
function busiestBytes(workload: FilledWorkload, rates: Rates, seconds: number): number {
  const peakSeconds = peakHoursOf(workload) * SECONDS_PER_HOUR;
  const dayBytes = rates.averageBytesPerSecond * DAY_SECONDS;
  const rest = seconds % DAY_SECONDS;
  const atPeak = rates.bytesPerSecond * Math.min(rest, peakSeconds);
  const offPeakShare = rest > peakSeconds ? (rest - peakSeconds) / (DAY_SECONDS - peakSeconds) : 0;
  return (
    Math.floor(seconds / DAY_SECONDS) * dayBytes + atPeak + Math.max(0, dayBytes - atPeak) * offPeakShare
  );
}

export function logOf(workload: FilledWorkload, rates: Rates, kafka: Settings["kafka"]): Log {
  const { compaction, segmentHours } = workload;
  const { recordBytes, batchRecords, headerBytes } = rates;
  const timers = timersOf(kafka);
  const waitingSeconds =
    timers.deleteSeconds +
    (compaction ? timers.cleanerSeconds : timers.checkSeconds) +
    (isTiered(workload) ? timers.uploadSeconds : 0);
  const localSeconds = localHoursOf(workload) * SECONDS_PER_HOUR;
  const keyBytes = (compaction?.keys ?? 0) * recordBytes;
  // With keys updated at random, batches of n records leave about (1 + ln n) ÷ n headers for each key.
  const thinned = compaction ? (headerBytes * (1 + Math.log(batchRecords))) / batchRecords / recordBytes : 0;
  const segmentSeconds = segmentHours * SECONDS_PER_HOUR;
  const beyondRetention = (seconds: number): number =>
    compaction ? Infinity : busiestBytes(workload, rates, localSeconds + seconds);
  return {
    retainedBytes: compaction
      ? keyBytes / (1 - (compaction.dirtyRatio ?? DIRTY_RATIO))
      : busiestBytes(workload, rates, localSeconds),
    extraBytes: isTiered(workload) ? 0 : (workload.extraStoredBytes ?? 0),
    segmentAgeBytes: busiestBytes(workload, rates, segmentSeconds),
    waitingBytes: busiestBytes(workload, rates, waitingSeconds),
    waitingSeconds,
    throughWaitingBytes: beyondRetention(waitingSeconds),
    throughSegmentBytes: beyondRetention(waitingSeconds + segmentSeconds),
    cleanedBytes: keyBytes,
    overheadShare: thinned + INDEX_ENTRY_BYTES / Math.max(INDEX_INTERVAL_BYTES, batchRecords * recordBytes),
    agedSegments: compaction ? 0 : (localSeconds + waitingSeconds) / SECONDS_PER_HOUR / segmentHours,
    averageBytesPerSecond: rates.averageBytesPerSecond,
    retainedMessages: rates.averageMessagesPerSecond * (localSeconds + waitingSeconds),
  };
}

export interface Replica {
  retainedBytes: number;
  /** Retention is passed by up to a segment. */
  segmentBytes: number;
  /** With files that await deletion, and indexes. */
  bytes: number;
  /** Held besides, while it is cleaned. */
  copyBytes: number;
  segments: number;
}

/** One that takes this share of its topic. */
export function replicaOf(log: Log, workload: FilledWorkload, share: number): Replica {
  const { compaction, retentionBytes = Infinity, segmentHours } = workload;
  const capBytes = compaction ? Infinity : retentionBytes;
  const extraBytes = log.extraBytes * share;
  const keptBytes = Math.min(log.retainedBytes * share, capBytes);
  const expiringBytes = Math.min(keptBytes + log.waitingBytes * share, log.throughWaitingBytes * share);
  const segmentBytes = Math.min(
    workload.segmentBytes,
    log.segmentAgeBytes * share,
    log.throughSegmentBytes * share - expiringBytes,
  );
  const closedBytes = expiringBytes + extraBytes;
  const aged = Math.min(
    log.agedSegments,
    log.retainedMessages * share,
    capBytes / (log.averageBytesPerSecond * share * segmentHours * SECONDS_PER_HOUR),
  );
  // The oldest segment is partly past the retention, and the newest is open.
  const segments = 2 + Math.max(closedBytes / workload.segmentBytes, aged);
  return {
    retainedBytes: keptBytes + extraBytes,
    segmentBytes,
    copyBytes: log.cleanedBytes * share * (1 + log.overheadShare),
    bytes: (closedBytes + segmentBytes) * (1 + log.overheadShare) + segments * SEGMENT_FILE_BYTES,
    segments,
  };
}

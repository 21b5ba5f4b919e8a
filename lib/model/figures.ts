/** The uncertain numbers that the model is handed. It holds none of its own. */
import type { Catalog } from "./catalog";
import type { Machine } from "./machine";
import type { Figure } from "./schema/plan";
import type { DeviceType, StorageType } from "./vocabulary";

/** The same on every machine, unless a user's runs say otherwise. */
export interface CommonFigures {
  /** s/GB, µs and µs of one reference vCPU, for a leader that takes plaintext writes. */
  cpuPerByte: Figure;
  cpuPerRequest: Figure;
  cpuPerMessage: Figure;
  /** s/GB */
  cpuPerServedByte: Figure;
  tlsPerByte: Figure;
  /** Shares of another cost. */
  tlsRequestShare: Figure;
  followerShare: Figure;
  extraBatchShare: Figure;
  networkEfficiency: Figure;
  /** ms, and ms per MiB */
  requestDelay: Figure;
  requestPerMiB: Figure;
  replicationDelay: Figure;
  replicationPerMiB: Figure;
  tlsPerMiB: Figure;
  /** µs for each partition that a follower's fetch covers. */
  fetchPerPartition: Figure;
  /** Delivered ÷ computed rate of producer connections, and of fetches and flushes. The range is the backtest's error. */
  producerRate: Figure;
  pipelineRate: Figure;
  /** The vCPU on which the CPU costs were measured, against the reference. */
  referenceCpu: Figure;
}

export interface Figures extends CommonFigures {
  /** Throughput of one vCPU, and of one JVM, against the reference. */
  processor: Figure;
  jvm: Figure;
  /** Delivered ÷ rated. */
  writeEfficiency: Figure;
  readEfficiency: Figure;
  iopsEfficiency: Figure;
  /** ms */
  flush: Figure;
  /** MB/s of one broker, where runs show a ceiling that no hardware limit explains. */
  brokerCeiling?: Figure;
  /** The scalability curve that lowers the ceiling as a cluster grows. */
  contention?: Figure;
  coherence?: Figure;
}
export type FigureKey = keyof Figures;

/**
 * Spelt out, because V8 gives every object that is spread and then extended a shape of its own,
 * and the limits, which read these for every sample of every candidate, then run much more slowly.
 */
export const figuresOf = (
  common: CommonFigures,
  own: Omit<Figures, keyof CommonFigures>,
  each: (figure: Figure) => Figure = (figure) => figure,
): Figures => ({
  cpuPerByte: each(common.cpuPerByte),
  cpuPerRequest: each(common.cpuPerRequest),
  cpuPerMessage: each(common.cpuPerMessage),
  cpuPerServedByte: each(common.cpuPerServedByte),
  tlsPerByte: each(common.tlsPerByte),
  tlsRequestShare: each(common.tlsRequestShare),
  followerShare: each(common.followerShare),
  extraBatchShare: each(common.extraBatchShare),
  networkEfficiency: each(common.networkEfficiency),
  requestDelay: each(common.requestDelay),
  requestPerMiB: each(common.requestPerMiB),
  replicationDelay: each(common.replicationDelay),
  replicationPerMiB: each(common.replicationPerMiB),
  tlsPerMiB: each(common.tlsPerMiB),
  fetchPerPartition: each(common.fetchPerPartition),
  producerRate: each(common.producerRate),
  pipelineRate: each(common.pipelineRate),
  referenceCpu: each(common.referenceCpu),
  processor: each(own.processor),
  jvm: each(own.jvm),
  writeEfficiency: each(own.writeEfficiency),
  readEfficiency: each(own.readEfficiency),
  iopsEfficiency: each(own.iopsEfficiency),
  flush: each(own.flush),
  brokerCeiling: own.brokerCeiling && each(own.brokerCeiling),
  contention: own.contention && each(own.contention),
  coherence: own.coherence && each(own.coherence),
});

/** Spelt out for the same reason. */
export function withValue(figure: Omit<Figure, "value">, value: number): Figure {
  const { id, label, low, high, unit, grade, source, date } = figure;
  return { id, label, value, low, high, unit, grade, source, date };
}

export interface Setup {
  machine: Machine;
  storageType: StorageType;
  /** False where the disk's rate is borrowed from some other device. */
  rated: boolean;
  hardDisk: boolean;
  jvm: string;
}

export interface DeviceFigures {
  /** MB/s per disk. */
  write: Figure;
  read: Figure;
  sizeGiB?: number;
}

export interface Knowledge {
  catalog: Catalog;
  common: CommonFigures;
  figures(setup: Setup): Figures;
  devices: Record<Exclude<DeviceType, "tmpfs">, DeviceFigures>;
  /** What is left of pmem's rate when half of it serves as memory. */
  halfMemoryShare: Figure;
  /** A hard disk's rate by the size of its writes, smallest first. */
  hardDiskCurve: readonly { writeBytes: number; writeMBps: number }[];
}

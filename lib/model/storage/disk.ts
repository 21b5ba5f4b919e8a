import { KiB } from "@/lib/units/constants";
import type { Storage } from "../schema/hardware";
import type { Estimate } from "../schema/plan";

/** All the storage of one broker, as rated. Infinity is a limit that does not exist or is not known. */
export interface Disk {
  storage: Storage;
  writeBytesPerSecond: number;
  readBytesPerSecond: number;
  iops: number;
  ioBytes: number;
  capacityBytes: number;
  /** Of one disk, which is all that one partition can use. */
  singleWriteBytesPerSecond: number;
  singleCapacityBytes: number;
  /** Lost with the instance, so that a replacement copies everything. */
  ephemeral: boolean;
  /** Bytes of outbound network that a written byte takes. */
  egressPerByte: number;
  extraMemoryBytes: number;
  hardDisk: boolean;
  /** Set for bare hard disks, whose rate falls with the size of their writes. */
  seekCurve: readonly { writeBytes: number; writeMBps: number }[] | null;
  rated: boolean;
  /** The most of a type that a machine can have, of which fewer may be bought. */
  countOpen: boolean;
  /** The slow tier under pmem. */
  cold: Disk | null;
  /** Where the write rate comes from, as a phrase. */
  describe(): string;
  sources(): Estimate[];
}

/** One for each disk, unless they are striped or pmem fronts them. A replica lives in one. */
export const directoriesOf = ({ capacityBytes, singleCapacityBytes, cold }: Disk): number =>
  cold || !(capacityBytes > singleCapacityBytes) ? 1 : Math.round(capacityBytes / singleCapacityBytes);

/** Those that advised partitions must divide among. Volumes that may never be bought add no partitions. */
export const boughtDirectoriesOf = (disk: Disk): number => (disk.countOpen ? 1 : directoriesOf(disk));

/** Linux merges a log's sequential writes; this is the most that a cloud SSD volume counts as one operation. */
export const IO_BYTES = 256 * KiB;

/** Storage that holds nothing back, and the starting point for every other. */
export const UNLIMITED_DISK: Disk = {
  storage: { type: "tmpfs" },
  writeBytesPerSecond: Infinity,
  readBytesPerSecond: Infinity,
  iops: Infinity,
  ioBytes: IO_BYTES,
  capacityBytes: Infinity,
  singleWriteBytesPerSecond: Infinity,
  singleCapacityBytes: Infinity,
  ephemeral: false,
  egressPerByte: 0,
  extraMemoryBytes: 0,
  hardDisk: false,
  seekCurve: null,
  rated: true,
  countOpen: false,
  cold: null,
  describe: () => "logs in memory have no disk limit",
  sources: () => [],
};

/** Not a spread: V8 gives its results many shapes, and every limit then reads a disk several times as slowly. */
export const diskWith = (base: Disk, changes: Partial<Disk>): Disk => ({
  storage: changes.storage ?? base.storage,
  writeBytesPerSecond: changes.writeBytesPerSecond ?? base.writeBytesPerSecond,
  readBytesPerSecond: changes.readBytesPerSecond ?? base.readBytesPerSecond,
  iops: changes.iops ?? base.iops,
  ioBytes: changes.ioBytes ?? base.ioBytes,
  capacityBytes: changes.capacityBytes ?? base.capacityBytes,
  singleWriteBytesPerSecond: changes.singleWriteBytesPerSecond ?? base.singleWriteBytesPerSecond,
  singleCapacityBytes: changes.singleCapacityBytes ?? base.singleCapacityBytes,
  ephemeral: changes.ephemeral ?? base.ephemeral,
  egressPerByte: changes.egressPerByte ?? base.egressPerByte,
  extraMemoryBytes: changes.extraMemoryBytes ?? base.extraMemoryBytes,
  hardDisk: changes.hardDisk ?? base.hardDisk,
  seekCurve: changes.seekCurve === undefined ? base.seekCurve : changes.seekCurve,
  rated: changes.rated ?? base.rated,
  countOpen: changes.countOpen ?? base.countOpen,
  cold: changes.cold === undefined ? base.cold : changes.cold,
  describe: changes.describe ?? base.describe,
  sources: changes.sources ?? base.sources,
});

/** A vendor's or user's own number, which has no range. */
export function statedEstimate(
  id: string,
  label: string,
  value: number,
  unit: string,
  source: string,
  date: string | null,
): Estimate {
  return { id, label, value, low: value, high: value, unit, grade: "specified", source, date };
}

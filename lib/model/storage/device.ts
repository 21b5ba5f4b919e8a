/** Disks of a fixed size and speed: a server's own, and an instance's local ones. */
import { GB, GiB, MB } from "@/lib/units/constants";
import { formatNumber } from "@/lib/units/format";
import { heapBytes } from "../broker";
import type { Catalog, Instance, LocalDisks } from "../catalog";
import type { ModelParameters } from "../parameters";
import type { Machine } from "../machine";
import type { Storage } from "../schema/hardware";
import type { Estimate } from "../schema/plan";
import { type DeviceType, storageLabel } from "../vocabulary";
import { type Disk, diskWith, statedEstimate, UNLIMITED_DISK } from "./disk";

interface Rating {
  disks: number;
  bytesEach: number;
  write: Estimate;
  readMBps: number;
  iopsEach: number;
}

function fixedDisk(storage: Storage, { disks, bytesEach, write, readMBps, iopsEach }: Rating): Disk {
  const { type, writeMBps } = storage;
  const used =
    writeMBps === undefined
      ? write
      : statedEstimate(
          `rating/${type}/${writeMBps}`,
          `Write rate of one disk, ${storageLabel(type)}`,
          writeMBps,
          "MB/s",
          "Your scenario",
          null,
        );
  return diskWith(UNLIMITED_DISK, {
    storage,
    writeBytesPerSecond: disks * used.value * MB,
    // Someone who states only a write rate has a different disk from the study's, and no disk reads slower than it writes.
    readBytesPerSecond: disks * (storage.readMBps ?? writeMBps ?? readMBps) * MB,
    iops: disks * (storage.iops ?? iopsEach),
    capacityBytes: disks * bytesEach,
    singleWriteBytesPerSecond: used.value * MB,
    singleCapacityBytes: bytesEach,
    rated: used.grade === "specified",
    describe: () => `${disks} × ${formatNumber(used.value)} MB/s, ${storageLabel(type)}`,
    sources: () => [used],
  });
}

export function deviceDisk(
  storage: Storage,
  type: DeviceType,
  machine: Machine,
  parameters: ModelParameters,
): Disk {
  if (type === "tmpfs") {
    const capacityBytes = Math.min(
      (storage.sizeGiB ?? Infinity) * GiB,
      (machine.memoryGiB + machine.optaneMemoryGiB) * GiB - heapBytes(machine),
    );
    return diskWith(UNLIMITED_DISK, {
      storage,
      capacityBytes,
      singleCapacityBytes: capacityBytes,
      ephemeral: true,
    });
  }
  const device = parameters.devices[type];
  const disks = storage.disks ?? 1;
  const bytesEach = (storage.sizeGiB ?? device.sizeGiB ?? Infinity) * GiB;
  const hardDisk = type === "hdd" || type === "hdd-raid";
  const rating = { disks, bytesEach, write: device.write, readMBps: device.read.value, iopsEach: Infinity };
  const disk = diskWith(fixedDisk(storage, rating), {
    hardDisk,
    seekCurve: hardDisk ? parameters.hardDiskCurve : null,
  });
  if (type !== "pmem") return disk;
  const hot = storage.mode === "half-memory" ? halfAsMemory(disk, parameters.halfMemoryShare) : disk;
  if (!storage.coldTier) return hot;
  const cold = deviceDisk(storage.coldTier, storage.coldTier.type, machine, parameters);
  return diskWith(hot, {
    cold,
    readBytesPerSecond: cold.readBytesPerSecond,
    capacityBytes: hot.capacityBytes + cold.capacityBytes,
    singleCapacityBytes: hot.singleCapacityBytes + cold.singleCapacityBytes,
    sources: () => [...hot.sources(), ...cold.sources()],
  });
}

function halfAsMemory(pmem: Disk, share: Estimate): Disk {
  return diskWith(pmem, {
    writeBytesPerSecond: pmem.writeBytesPerSecond * share.value,
    singleWriteBytesPerSecond: pmem.singleWriteBytesPerSecond * share.value,
    readBytesPerSecond: pmem.readBytesPerSecond * share.value,
    capacityBytes: pmem.capacityBytes / 2,
    singleCapacityBytes: pmem.singleCapacityBytes / 2,
    extraMemoryBytes: pmem.capacityBytes / 2,
    describe: () => `${pmem.describe()} × ${formatNumber(share.value)} with half of it as memory`,
    sources: () => [...pmem.sources(), share],
  });
}

const slowestNvme = new WeakMap<Catalog, number>();

/** MB/s per GB. An unmeasured disk is taken as the slowest measured one, so that it cannot win on a guess. */
function slowestNvmeRate(catalog: Catalog): number {
  const rate =
    slowestNvme.get(catalog) ??
    Math.min(
      ...[...catalog.instances.values()].map(({ local }) =>
        local?.type === "nvme" && local.writeMBps !== null
          ? local.writeMBps / (local.disks * local.diskGB)
          : Infinity,
      ),
    );
  slowestNvme.set(catalog, rate);
  return rate;
}

function localWriteRate(instance: Instance, local: LocalDisks, parameters: ModelParameters): Estimate {
  const stated = (value: number, source: string, date: string | null): Estimate =>
    statedEstimate(
      `rating/${instance.id}/local`,
      `Write rate of one local disk, ${instance.name}`,
      value,
      "MB/s",
      source,
      date,
    );
  if (local.writeMBps !== null) return stated(local.writeMBps / local.disks, instance.source, instance.date);
  const borrowed =
    local.type === "hdd"
      ? stated(parameters.devices.hdd.write.value, "Not published: the hard disk of the Pafka study", null)
      : stated(
          slowestNvmeRate(parameters.catalog) * local.diskGB,
          "Not published: the catalogue's slowest NVMe per GB",
          null,
        );
  return { ...borrowed, grade: "assumed" };
}

export function localDisk(
  given: Storage,
  instance: Instance,
  local: LocalDisks,
  parameters: ModelParameters,
): Disk {
  const write = localWriteRate(instance, local, parameters);
  const hardDisk = local.type === "hdd";
  const disk = fixedDisk(given, {
    disks: local.disks,
    bytesEach: local.diskGB * GB,
    write,
    readMBps: local.readMBps === null ? write.value : local.readMBps / local.disks,
    iopsEach: (local.writeIops ?? Infinity) / local.disks,
  });
  return diskWith(disk, {
    storage: { ...given, disks: local.disks, sizeGiB: Math.floor((local.diskGB * GB) / GiB) },
    ephemeral: true,
    hardDisk,
    seekCurve: hardDisk ? parameters.hardDiskCurve : null,
  });
}

/** What a set of cloud volumes delivers on an instance, by the vendor's rules. */
import { GiB, MB, MiB } from "@/lib/units/constants";
import { formatNumber, formatRate } from "@/lib/units/format";
import type { Instance, Volume, VolumeTier } from "../catalog";
import type { Storage } from "../schema/hardware";
import { storageLabel } from "../vocabulary";
import { type Disk, diskWith, IO_BYTES, statedEstimate, UNLIMITED_DISK } from "./disk";

export type SizedStorage = Storage & { sizeGiB: number };

export function linkOf(volume: Volume, instance: Instance): { bytesPerSecond: number; iops: number } {
  const other = volume.link === undefined ? undefined : instance.otherLinks?.[volume.link];
  const { smallInstance: small } = volume;
  return {
    bytesPerSecond: Math.min(
      (other?.mbps ?? instance.volumeBaselineMBps ?? Infinity) * MB,
      small && instance.vcpu < small.belowVcpu ? small.maxMiBps * MiB : Infinity,
    ),
    iops: other?.iops ?? instance.volumeBaselineIops ?? Infinity,
  };
}

export const tierOf = ({ tiers }: Volume, sizeGiB: number): VolumeTier | undefined =>
  tiers?.find((tier) => tier.sizeGiB >= sizeGiB);

/** One volume's rates. What is provisioned but not stated is the least that the vendor sells. */
export function volumeRates(
  volume: Volume,
  storage: SizedStorage,
  sizeGiB: number = storage.sizeGiB,
): { miBps: number; iops: number } {
  const tier = tierOf(volume, sizeGiB);
  if (tier) return tier;
  const leastMiBps = Math.max(volume.minMiBps ?? 0, sizeGiB * (volume.minProvisionedMiBpsPerGiB ?? 0));
  const bought = volume.provisionsThroughput ? (storage.throughputMiBps ?? leastMiBps) : null;
  const bySize =
    volume.miBpsPerGiB === null ? null : (volume.includedMiBps ?? 0) + volume.miBpsPerGiB * sizeGiB;
  const own = bought ?? bySize;
  const iops = volume.provisionsIops
    ? (storage.iops ??
      Math.ceil((own ?? storage.throughputMiBps ?? 0) / (volume.maxMiBpsPerIops ?? Infinity)))
    : volume.iopsPerMiBps === null
      ? (volume.includedIops ?? 0) + (volume.iopsPerGiB ?? 0) * sizeGiB
      : (own ?? 0) * volume.iopsPerMiBps;
  const allowedIops = Math.min(volume.maxIops, Math.max(volume.minIops ?? 0, iops));
  const byIops = allowedIops * (volume.maxMiBpsPerIops ?? Infinity);
  return { miBps: Math.min(volume.maxWriteMiBps, own ?? Infinity, byIops), iops: allowedIops };
}

export function volumeDisk(volume: Volume, storage: SizedStorage, instance: Instance): Disk {
  const disks = storage.disks ?? 1;
  const pooled = volume.ratedPerInstance;
  const { miBps, iops } = volumeRates(volume, storage, pooled ? storage.sizeGiB * disks : storage.sizeGiB);
  const units = pooled ? 1 : disks;
  const link = linkOf(volume, instance);
  const eachBytesPerSecond = storage.writeMBps === undefined ? miBps * MiB : storage.writeMBps * MB;
  const bytesPerSecond = Math.min(units * eachBytesPerSecond, link.bytesPerSecond);
  return diskWith(UNLIMITED_DISK, {
    storage,
    writeBytesPerSecond: bytesPerSecond,
    readBytesPerSecond: bytesPerSecond,
    iops: Math.min(units * iops, link.iops),
    ioBytes: volume.iopsPerMiBps === null ? IO_BYTES : MiB / volume.iopsPerMiBps,
    capacityBytes: disks * storage.sizeGiB * GiB,
    singleWriteBytesPerSecond: Math.min(eachBytesPerSecond, link.bytesPerSecond),
    singleCapacityBytes: storage.sizeGiB * GiB,
    egressPerByte: volume.egressPerByte ?? 0,
    hardDisk: volume.medium === "hdd",
    describe: () =>
      `${units} × ${formatNumber(eachBytesPerSecond / MiB)} MiB/s of ${volume.type}` +
      (Number.isFinite(link.bytesPerSecond)
        ? `, within the instance's ${formatRate(link.bytesPerSecond)} link to its volumes`
        : ""),
    sources: () => [
      statedEstimate(
        `rating/${volume.type}`,
        `Most that one ${volume.type} volume writes`,
        volume.maxWriteMiBps,
        "MiB/s",
        volume.source,
        volume.date,
      ),
      ...(Number.isFinite(link.bytesPerSecond)
        ? [
            statedEstimate(
              `link/${instance.id}/${volume.type}`,
              `Baseline link to volumes, ${instance.name}`,
              link.bytesPerSecond / MB,
              "MB/s",
              instance.source,
              instance.date,
            ),
          ]
        : []),
    ],
  });
}

/** Each set of scratch disks that the instance can take, smallest first; none for other volumes. */
export function scratchDisks(volume: Volume, instance: Instance): Disk[] {
  const mostDisks = volume.maxGiB / volume.minGiB;
  const fewest = volume.fewestDisks?.[instance.family]?.findLast(({ fromVcpu }) => instance.vcpu >= fromVcpu);
  return (volume.sets ?? [])
    .filter(({ disks, minVcpu }) => instance.vcpu >= minVcpu && disks >= (fewest?.disks ?? 1))
    .map(({ disks, writeMiBps: write, readMiBps: read }) =>
      diskWith(UNLIMITED_DISK, {
        storage: { type: volume.type, disks, sizeGiB: volume.minGiB },
        writeBytesPerSecond: write * MiB,
        readBytesPerSecond: read * MiB,
        iops: (volume.maxIops * disks) / mostDisks,
        capacityBytes: disks * volume.minGiB * GiB,
        // Disks this small are striped into one file system, so a partition can use them all.
        singleWriteBytesPerSecond: write * MiB,
        singleCapacityBytes: disks * volume.minGiB * GiB,
        ephemeral: true,
        describe: () => `${write} MiB/s from ${disks} ${storageLabel(volume.type)}s`,
        sources: () => [
          statedEstimate(
            `rating/${volume.type}/${disks}`,
            `Write rate of ${disks} ${storageLabel(volume.type)}s`,
            write,
            "MiB/s",
            volume.source,
            volume.date,
          ),
        ],
      }),
    );
}

/** The cheapest volumes that meet a broker's need. */
import { GiB, MiB } from "@/lib/units/constants";
import type { Instance, Volume } from "../catalog";
import type { Disk } from "./disk";
import { linkOf, type SizedStorage, volumeDisk } from "./volume";

const MOST_VOLUMES = 8;
const mostVolumes = ({ maxVolumes = MOST_VOLUMES }: Instance): number => Math.min(MOST_VOLUMES, maxVolumes);
/** Kafka does not balance its log directories by itself, so a further volume must save this share of the bill. */
export const WORTH_ANOTHER_VOLUME = 0.05;
const SIZE_STEP_GIB = 10;

/** Ratings to buy, with targets and efficiency already allowed for. */
export interface DiskNeed {
  bytesPerSecond: number;
  singleBytesPerSecond: number;
  iops: number;
  /** Of each volume. */
  capacityBytes: number;
}

/** The most that this instance can get from this type: it decides the broker count. */
export function largestVolumes(
  volume: Volume,
  instance: Instance,
  maxGiBPerBroker: number,
  count?: number,
): Disk {
  const link = linkOf(volume, instance);
  const toFillLink = volume.ratedPerInstance
    ? 1
    : Math.max(
        link.bytesPerSecond / (volume.maxWriteMiBps * MiB),
        volume.medium === "hdd" ? 1 : link.iops / volume.maxIops,
      );
  const wanted = count ?? Math.ceil(Math.max(toFillLink, maxGiBPerBroker / volume.maxGiB));
  const disks = Math.max(
    1,
    Math.min(mostVolumes(instance), wanted, Math.floor(maxGiBPerBroker / volume.minGiB)),
  );
  const sizeGiB = Math.max(volume.minGiB, Math.min(volume.maxGiB, Math.floor(maxGiBPerBroker / disks)));
  const storage: SizedStorage = { type: volume.type, sizeGiB, disks };
  if (volume.provisionsIops) {
    storage.iops = Math.min(
      volume.maxIops,
      Math.max(volume.minIops ?? 0, sizeGiB * (volume.maxProvisionedIopsPerGiB ?? Infinity)),
    );
  }
  if (volume.provisionsThroughput) {
    const bySize = sizeGiB * (volume.maxProvisionedMiBpsPerGiB ?? Infinity);
    const byIops = (storage.iops ?? Infinity) * (volume.maxMiBpsPerIops ?? Infinity);
    storage.throughputMiBps = Math.floor(Math.min(volume.maxWriteMiBps, bySize, byIops));
  }
  return volumeDisk(volume, storage, instance);
}

/** The least throughput on sale that is enough, to the three places of the vendors' tables. */
function soldMiBps({ stepMiBps: step = 1 }: Volume, miBps: number): number {
  const at = (steps: number): number => Math.round(steps * step * 1000) / 1000;
  const steps = Math.floor(miBps / step);
  return at(steps) >= miBps ? at(steps) : at(steps + 1);
}

function smallestSet(volume: Volume, need: DiskNeed, disks: number, maxSizeGiB: number): SizedStorage {
  const units = volume.ratedPerInstance ? 1 : disks;
  const forIops = need.iops / units / (volume.iopsPerMiBps ?? Infinity);
  const wantedMiBps = Math.max(need.bytesPerSecond / units / MiB, need.singleBytesPerSecond / MiB, forIops);
  const miBps = volume.provisionsThroughput
    ? soldMiBps(volume, Math.max(wantedMiBps, volume.minMiBps ?? 0))
    : wantedMiBps;
  const iops = Math.ceil(
    Math.max(need.iops / units, volume.minIops ?? 0, miBps / (volume.maxMiBpsPerIops ?? Infinity)),
  );
  // Volumes that sell no speed get faster only by growing.
  const forSpeedGiB = Math.max(
    volume.provisionsThroughput
      ? miBps / (volume.maxProvisionedMiBpsPerGiB ?? Infinity)
      : (miBps - (volume.includedMiBps ?? 0)) / (volume.miBpsPerGiB ?? Infinity),
    volume.provisionsIops
      ? iops / (volume.maxProvisionedIopsPerGiB ?? Infinity)
      : (iops - (volume.includedIops ?? 0)) / (volume.iopsPerGiB ?? Infinity),
  );
  const forDataGiB = need.capacityBytes / GiB;
  const wantedGiB = volume.tiers
    ? (volume.tiers.find((tier) => tier.sizeGiB >= forDataGiB && tier.miBps >= miBps && tier.iops >= iops)
        ?.sizeGiB ?? Infinity)
    : Math.ceil(Math.max(forDataGiB, (forSpeedGiB * units) / disks) / SIZE_STEP_GIB) * SIZE_STEP_GIB;
  const sizeGiB = Math.min(maxSizeGiB, Math.max(volume.minGiB, wantedGiB));
  const storage: SizedStorage = { type: volume.type, sizeGiB };
  if (disks > 1) storage.disks = disks;
  if (volume.provisionsThroughput) {
    const allowed = Math.min(
      volume.maxWriteMiBps,
      Math.floor(sizeGiB * (volume.maxProvisionedMiBpsPerGiB ?? Infinity)),
    );
    storage.throughputMiBps = Math.min(
      allowed,
      Math.max(miBps, Math.ceil(sizeGiB * (volume.minProvisionedMiBpsPerGiB ?? 0))),
    );
  }
  if (volume.provisionsIops) {
    const allowed = Math.max(volume.minIops ?? 0, sizeGiB * (volume.maxProvisionedIopsPerGiB ?? Infinity));
    storage.iops = Math.min(volume.maxIops, allowed, iops);
  }
  return storage;
}

const meets = (disk: Disk, need: DiskNeed): boolean =>
  disk.writeBytesPerSecond >= need.bytesPerSecond &&
  disk.singleWriteBytesPerSecond >= need.singleBytesPerSecond &&
  disk.iops >= need.iops &&
  disk.singleCapacityBytes >= need.capacityBytes;

/** Null if no set meets the need. */
export function cheapestVolumes(
  volume: Volume,
  instance: Instance,
  needWith: (disks: number) => DiskNeed,
  maxGiBPerBroker: number,
  usdOf: (storage: SizedStorage) => number,
): Disk | null {
  let best: Disk | null = null;
  let bestUsd = Infinity;
  let lastUsd = Infinity;
  for (let disks = 1; disks <= mostVolumes(instance); disks += 1) {
    const maxSizeGiB = Math.min(volume.maxGiB, Math.floor(maxGiBPerBroker / disks));
    if (disks > 1 && maxSizeGiB < volume.minGiB) break;
    const need = needWith(disks);
    const storage = smallestSet(volume, need, disks, Math.max(maxSizeGiB, volume.minGiB));
    const usd = usdOf(storage);
    // Fixed sizes make the price rise and fall with the count.
    if (best && usd >= lastUsd && !volume.tiers) break;
    lastUsd = usd;
    if (best && usd > bestUsd * (1 - WORTH_ANOTHER_VOLUME)) continue;
    const disk = volumeDisk(volume, storage, instance);
    if (meets(disk, need)) [best, bestUsd] = [disk, usd];
  }
  return best;
}

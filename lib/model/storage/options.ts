/** The storage that a machine can have, at its best, and cut down to what a cluster needs. */
import { type Broker, withDisk } from "../broker";
import type { Instance, Volume } from "../catalog";
import { type Tariff, volumeOf } from "../cost/bill";
import { knownTotalOf } from "../cost/charge";
import { volumeCharges } from "../cost/volumes";
import type { ModelParameters } from "../parameters";
import { diskIops } from "../limits/disk-iops";
import { diskRead } from "../limits/disk-read";
import { diskWrite } from "../limits/disk-write";
import type { Limit } from "../limits/limit";
import { rebuild } from "../limits/rebuild";
import { recovery } from "../limits/recovery";
import type { Machine } from "../machine";
import type { Settings } from "../settings";
import { pressure } from "../sizing";
import { heldIn } from "../load";
import type { Traffic } from "../traffic";
import { deviceDisk, localDisk } from "./device";
import { type Disk, diskWith, UNLIMITED_DISK } from "./disk";
import { cheapestVolumes, type DiskNeed, largestVolumes } from "./provisioning";
import { scratchDisks } from "./volume";

export const bestVolumes = (volume: Volume, instance: Instance, maxGiBPerBroker: number): Disk =>
  scratchDisks(volume, instance).at(-1) ??
  diskWith(largestVolumes(volume, instance, maxGiBPerBroker), { countOpen: true });

const built = new WeakMap<Instance, { maxGiBPerBroker: number; disks: Disk[] }>();

/** Every volume type that attaches, the instance's own disks, and its memory. */
export function cloudDisks(
  machine: Machine,
  instance: Instance,
  parameters: ModelParameters,
  { placement }: Settings,
): Disk[] {
  const maxGiBPerBroker = placement.maxVolumeGiBPerBroker;
  const known = built.get(instance);
  if (known?.maxGiBPerBroker === maxGiBPerBroker) return known.disks;
  const disks = instance.volumeTypes
    .flatMap((type) => volumeOf(parameters.catalog, type) ?? [])
    .map((volume) => bestVolumes(volume, instance, maxGiBPerBroker));
  if (instance.local) disks.push(localDisk({ type: "local" }, instance, instance.local, parameters));
  disks.push(deviceDisk({ type: "tmpfs" }, "tmpfs", machine, parameters));
  built.set(instance, { maxGiBPerBroker, disks });
  return disks;
}

/** Covers the rounding of floating point, so that what is bought passes `check`. */
const MARGIN = 1 + 1e-9;
const RATE_LIMITS = [diskWrite, diskRead, recovery, rebuild];

type Speed = Exclude<keyof DiskNeed, "capacityBytes">;

const UNITS = {
  bytesPerSecond: { writeBytesPerSecond: 1, readBytesPerSecond: 1 },
  iops: { iops: 1 },
  singleBytesPerSecond: { singleWriteBytesPerSecond: 1 },
} satisfies Record<Speed, Partial<Disk>>;

/** By the size of an operation: for each need, a disk that supplies one unit of it and no end of the others. */
const unitDisks = new Map<number, Record<Speed, Disk>>();

function unitDisksOf(ioBytes: number): Record<Speed, Disk> {
  let disks = unitDisks.get(ioBytes);
  if (!disks) {
    const entries = Object.entries(UNITS).map(([need, one]) => [
      need,
      diskWith(UNLIMITED_DISK, { ioBytes, ...one }),
    ]);
    disks = Object.fromEntries(entries) as Record<Speed, Disk>;
    unitDisks.set(ioBytes, disks);
  }
  return disks;
}

/** The size of each of a broker's volumes that keeps the fullest at its target. */
export const volumeBytesFor = (traffic: Traffic, brokers: number, disks: number): number =>
  (MARGIN * heldIn(traffic.loads(brokers)[0]!, disks).directoryBytes) / traffic.settings.targets.storage;

/** Use is demand ÷ supply, so the pressure on a disk that supplies one unit is the number of units needed. */
function needOf(best: Broker, traffic: Traffic, brokers: number): (disks: number) => DiskNeed {
  const one = unitDisksOf(best.disk.ioBytes);
  const { workloads, placement } = traffic.settings;
  const units = (disk: Disk, limits: Limit[]): number =>
    MARGIN * pressure(withDisk(best, disk), traffic, brokers, limits);
  const partitioned = workloads.some(({ partitions }) => partitions !== undefined);
  const bytesPerSecond = units(one.bytesPerSecond, RATE_LIMITS);
  const iops = units(one.iops, [diskIops]);
  const singleBytesPerSecond = partitioned ? units(one.singleBytesPerSecond, [diskWrite]) : 0;
  // More log directories can mean more partitions, and so more open segments to copy.
  const toRebuild = (disks: number): number =>
    disks > 1 && placement.rebuildHours !== undefined
      ? units(diskWith(one.bytesPerSecond, { capacityBytes: disks, singleCapacityBytes: 1 }), [rebuild])
      : 0;
  return (disks) => ({
    bytesPerSecond: Math.max(bytesPerSecond, toRebuild(disks)),
    singleBytesPerSecond,
    iops,
    capacityBytes: volumeBytesFor(traffic, brokers, disks),
  });
}

/** The same broker with the cheapest volumes of its type that keep every limit. */
export function provisioned(
  best: Broker,
  traffic: Traffic,
  brokers: number,
  { catalog, region }: Tariff,
): Broker {
  const { settings } = traffic;
  const { instance } = best.machine;
  const volume = volumeOf(catalog, best.disk.storage.type);
  if (!volume || !instance || !region) return best;
  if (volume.sets) {
    const sets = scratchDisks(volume, instance).map((disk) => withDisk(best, disk));
    return sets.find((broker) => pressure(broker, traffic, brokers) <= 1) ?? best;
  }
  const disk = cheapestVolumes(
    volume,
    instance,
    needOf(best, traffic, brokers),
    settings.placement.maxVolumeGiBPerBroker,
    (sized) => knownTotalOf(volumeCharges(volume, sized, 1, region, settings)),
  );
  return withDisk(best, disk ?? diskWith(best.disk, { countOpen: false }));
}

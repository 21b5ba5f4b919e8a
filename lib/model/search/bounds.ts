/** What a candidate must cost at least, found without sizing it, so that the hopeless are never sized. */
import { GiB, HOURS_PER_MONTH } from "@/lib/units/constants";
import { type Broker, withDisk } from "../broker";
import { controllerCharges, sharedUsd, type Tariff, volumeOf } from "../cost/bill";
import { knownTotalOf } from "../cost/charge";
import { leastUsdPerGiB } from "../cost/volumes";
import { storedBytes } from "../demand";
import { steadyCpu } from "../limits/cpu";
import { diskRead } from "../limits/disk-read";
import { diskWrite } from "../limits/disk-write";
import type { Limit } from "../limits/limit";
import { fewestBrokers } from "../limits/minimum";
import { networkIn } from "../limits/network-in";
import { networkOut } from "../limits/network-out";
import { partitions } from "../limits/partitions";
import { type Load, loadOf } from "../load";
import { healthyLoad } from "../sizing";
import { UNLIMITED_DISK } from "../storage/disk";
import type { Traffic } from "../traffic";
import type { StateId, StorageType } from "../vocabulary";

/** Twice the brokers at most halve the use of these limits. That is not so of a hard disk's writes, which grow as partitions spread. */
export function brokerBound(traffic: Traffic): (broker: Broker) => number {
  const { targets, placement } = traffic.settings;
  const fewest = fewestBrokers(traffic.settings);
  const load = healthyLoad(traffic, fewest);
  // A lost zone is the same share of the brokers at any count.
  const withoutZone = (state: StateId): Load =>
    (placement.survive === "zone" && loadOf(traffic.topics, traffic.settings, fewest, state, "ideal")) ||
    load;
  const [zoneDown, catchingUp] = [withoutZone("zone-down"), withoutZone("catching-up")];
  const pressureOf = (limit: Limit, broker: Broker, state: Load): number =>
    limit.utilization(broker, state) / targets[limit.id];
  // Whole replicas and open segments only add to this.
  const leastBytes = storedBytes(traffic.topics) / fewest;
  // A machine's options come one after another, and differ only in their disks.
  let machine: Broker["machine"] | null = null;
  let ofMachine = 1;
  return (broker) => {
    if (broker.machine !== machine) {
      machine = broker.machine;
      const bare = withDisk(broker, UNLIMITED_DISK);
      ofMachine = Math.max(
        1,
        pressureOf(steadyCpu, bare, catchingUp),
        pressureOf(networkOut, bare, catchingUp),
        pressureOf(networkIn, bare, load),
        pressureOf(partitions, bare, load),
      );
    }
    const { capacityBytes, seekCurve } = broker.disk;
    const pressure = Math.max(
      ofMachine,
      pressureOf(networkOut, broker, zoneDown),
      leastBytes / capacityBytes / targets.storage,
      seekCurve ? 0 : pressureOf(diskWrite, broker, load),
      seekCurve || load.laggingBytes === 0 ? 0 : pressureOf(diskRead, broker, zoneDown),
    );
    return Math.ceil((fewest * pressure) / placement.zones - 1e-6) * placement.zones;
  };
}

/** Infinity where a price is unknown, on the terms that the others are ranked on. */
export function costBound(tariff: Tariff, traffic: Traffic): (broker: Broker, brokers: number) => number {
  const { region, catalog, paidShare } = tariff;
  const { settings } = traffic;
  if (!region) return () => 0;
  const fixedUsd =
    sharedUsd(tariff, traffic) + paidShare * knownTotalOf(controllerCharges(tariff, 1, traffic));
  const storedGiB = storedBytes(traffic.topics) / settings.targets.storage / GiB;
  const capacityUsd = new Map<StorageType, number>();
  for (const type of catalog.volumes.keys()) {
    const volume = volumeOf(catalog, type);
    const usd = volume ? leastUsdPerGiB(volume, region, settings) : null;
    capacityUsd.set(type, usd === null ? Infinity : usd * storedGiB);
  }
  return ({ machine: { instance }, disk }, brokers) => {
    const rate = instance && tariff.rate(instance);
    const hourlyUsd = rate && !rate.uncommitted ? rate.netUsd : Infinity;
    return (
      fixedUsd +
      paidShare * (brokers * hourlyUsd * HOURS_PER_MONTH + (capacityUsd.get(disk.storage.type) ?? 0))
    );
  };
}

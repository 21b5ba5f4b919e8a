/** The same machine with its logs on pmem and on tmpfs: what storage is costing. */
import { GiB, MB } from "@/lib/units/constants";
import { counted, formatDuration, formatNumber } from "@/lib/units/format";
import { type Broker, heapBytes, withDisk } from "./broker";
import { billOf } from "./cost/bill";
import { totalOf } from "./cost/charge";
import type { ModelParameters } from "./parameters";
import { hotTierOf } from "./hot-tier";
import { storage as storageLimit } from "./limits/storage";
import { isTiered } from "./logs/segments";
import { takesPmem } from "./machine";
import type { Baseline } from "./schema/plan";
import type { Candidate } from "./search/candidate";
import type { Settings } from "./settings";
import { bottleneckOf, brokersFor, healthyLoad, mostPressed, pressure } from "./sizing";
import { type Disk, diskWith, UNLIMITED_DISK } from "./storage/disk";
import type { Traffic } from "./traffic";
import { LIMIT_LABELS } from "./vocabulary";
import { cautiousBrokers } from "./search/caution";

/** Never slower than the real disks: a baseline lifts limits. It has no price, so it is billed like memory. */
function liftedToPmem(real: Disk, { devices: { pmem } }: ModelParameters): Disk {
  const write = pmem.write.value * MB;
  return diskWith(UNLIMITED_DISK, {
    writeBytesPerSecond: Math.max(real.writeBytesPerSecond, write),
    singleWriteBytesPerSecond: Math.max(real.singleWriteBytesPerSecond, write),
    readBytesPerSecond: Math.max(real.readBytesPerSecond, pmem.read.value * MB),
  });
}

function caveat(storage: Baseline["storage"], { machine }: Broker): string {
  if (storage === "tmpfs") return "tmpfs loses its data on every restart.";
  return takesPmem(machine)
    ? "This server can take Optane pmem, though Intel discontinued it in 2022."
    : "It cannot be ordered: Optane pmem needs a Xeon host, no instance in the catalogue has it, and it was discontinued in 2022.";
}

const roomBytesOf = (
  storage: Baseline["storage"],
  { machine }: Broker,
  { devices }: ModelParameters,
): number =>
  storage === "pmem"
    ? (devices.pmem.sizeGiB ?? 0) * GiB
    : (machine.memoryGiB + machine.optaneMemoryGiB) * GiB - heapBytes(machine);

function brokersToHold(broker: Broker, roomBytes: number, traffic: Traffic, atLeast: number): number | null {
  const sized = withDisk(
    broker,
    diskWith(broker.disk, {
      capacityBytes: roomBytes,
      singleCapacityBytes: roomBytes,
    }),
  );
  const limits = [storageLimit];
  const hint = Math.ceil(atLeast * Math.max(1, pressure(sized, traffic, atLeast, limits)));
  return brokersFor(sized, traffic, { atLeast, hint, limits });
}

/** The count never stands without what it can hold. */
function findingOf(
  { brokers, bottleneck, brokersSaved, retentionMinutes, brokersToHold: toHold }: Omit<Baseline, "note">,
  real: number,
  { workloads }: Settings,
): string {
  const peaks = workloads.some(({ peakFactor }) => peakFactor > 1);
  const kept = workloads.some(isTiered) ? "the local retention" : "the whole retention";
  const carried =
    brokersSaved > 0
      ? `${formatNumber(brokers)} of the ${formatNumber(real)} brokers would carry the rate`
      : `All ${counted(brokers, "broker")} would still be needed`;
  const fits = formatDuration(retentionMinutes * 60);
  const whole = toHold
    ? `${kept}${peaks ? ", peaks included," : ""} takes ${counted(toHold, "broker")}`
    : `no number of them holds ${kept}`;
  const held =
    toHold === brokers
      ? `and would hold ${kept}`
      : `but would hold only ${fits} of data${peaks ? " at the average rate" : ""}: ${whole}`;
  return `${carried}, ${held}. The ${brokersSaved > 0 ? "next " : ""}limit is ${LIMIT_LABELS[bottleneck]}.`;
}

export function baselinesOf(real: Candidate, parameters: ModelParameters, traffic: Traffic): Baseline[] {
  const { best } = real;
  return (["pmem", "tmpfs"] as const).map((storage) => {
    const lifted = storage === "pmem" ? liftedToPmem(best.disk, parameters) : UNLIMITED_DISK;
    const broker = withDisk(best, diskWith(lifted, { extraMemoryBytes: best.disk.extraMemoryBytes }));
    const needed = cautiousBrokers(broker, real);
    const brokers = needed ?? real.brokers;
    const { id: bottleneck } =
      needed === null ? mostPressed(broker, traffic, brokers) : bottleneckOf(broker, traffic, brokers);
    const roomBytes = roomBytesOf(storage, best, parameters);
    const usd = totalOf(billOf(broker, brokers, real.tariff, traffic));
    const inMemory = ["pmem", "tmpfs"].includes(best.disk.storage.type);
    const baseline = {
      storage,
      brokers,
      bottleneck,
      purchasable: storage === "pmem" && takesPmem(best.machine),
      brokersSaved: Math.max(0, real.brokers - brokers),
      storageUsd: real.usd === null || usd === null ? null : Math.max(0, real.usd - usd),
      retentionMinutes: roomBytes / healthyLoad(traffic, brokers).averageWriteBytes / 60,
      brokersToHold: brokersToHold(broker, roomBytes, traffic, brokers),
      ...(storage === "pmem" &&
        needed !== null &&
        !inMemory && { hotTier: hotTierOf(real, lifted, parameters, traffic) }),
    };
    const finding =
      needed === null
        ? `No number of brokers would do even so, because of ${LIMIT_LABELS[bottleneck]}.`
        : findingOf(baseline, real.brokers, traffic.settings);
    return {
      ...baseline,
      note: [finding, baseline.hotTier?.note, caveat(storage, best)].filter(Boolean).join(" "),
    };
  });
}

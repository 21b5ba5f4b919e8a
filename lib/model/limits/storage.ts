import { formatBytes, formatNumber } from "@/lib/units/format";
import type { Broker } from "../broker";
import { type Load, heldIn } from "../load";
import type { Holding } from "../logs/holding";
import { directoriesOf } from "../storage/disk";
import { type Limit, ratioLine } from "./limit";

export const heldBy = ({ disk }: Broker, load: Load): Holding => heldIn(load, directoriesOf(disk));
const directorySize = ({ disk }: Broker): number => disk.capacityBytes / directoriesOf(disk);
const utilization = (broker: Broker, load: Load): number =>
  heldBy(broker, load).directoryBytes / directorySize(broker);

export const storage: Limit = {
  id: "storage",
  worstCatchingUp: true,
  utilization,
  arithmetic(broker, load) {
    const held = heldBy(broker, load);
    const parts: [number, string][] = [
      [held.retainedBytes, "retained at the busiest"],
      [held.segmentBytes, `for an open segment in each of ${formatNumber(held.replicas)} replicas`],
      [held.overheadBytes, "of indexes and files that await deletion"],
      [held.cleaningBytes, "that a cleaning writes anew"],
      [held.internalBytes, "in Kafka's own topics (assumed)"],
      [held.remainderBytes, "since replicas are whole"],
    ];
    const sum = parts.filter(([bytes]) => bytes >= 1).map(([bytes, what]) => `${formatBytes(bytes)} ${what}`);
    const lines = [
      `Demand: ${sum.join(" + ")} = ${formatBytes(held.brokerBytes)} on the fullest of ${formatNumber(load.brokers)} brokers`,
    ];
    if (!Number.isFinite(broker.disk.capacityBytes))
      return [...lines, "Supply: the disks' size is not given, so it is not checked"];
    const directories = directoriesOf(broker.disk);
    if (directories > 1)
      lines.push(
        `A replica lives on one disk, and the fullest of ${directories} holds ${formatBytes(held.directoryBytes)}`,
      );
    return [
      ...lines,
      ratioLine(
        formatBytes(held.directoryBytes),
        formatBytes(directorySize(broker)),
        utilization(broker, load),
      ),
    ];
  },
  remedy:
    "Shorten retention, turn on tiered storage, use larger disks or smaller segments, or use more partitions, in a count that divides evenly among the brokers and their disks.",
  estimates: () => [],
};

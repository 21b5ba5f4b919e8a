import { MB } from "@/lib/units/constants";
import { formatBytes, formatNumber, formatPercent, formatRate } from "@/lib/units/format";
import type { Broker } from "../broker";
import { type Load, replicasIn } from "../load";
import { boughtDirectoriesOf } from "../storage/disk";
import { type Limit, ratioLine } from "./limit";

/** Linux's default `vm.dirty_writeback_centisecs`: how long a partition's appends gather into one write. */
const WRITEBACK_SECONDS = 5;

function writeSizeBytes({ disk }: Broker, load: Load): number {
  const batchBytes = load.writeBytes / load.writeBatches;
  if (load.kafka.fsync) return batchBytes;
  return Math.max(
    batchBytes,
    (disk.writeBytesPerSecond * WRITEBACK_SECONDS) / replicasIn(load, boughtDirectoriesOf(disk)),
  );
}

/** The share of its sequential rate that a hard disk keeps, between the measured points on logarithmic axes. */
function seekShare(broker: Broker, load: Load): number {
  const curve = broker.disk.seekCurve;
  const sequential = curve?.at(-1);
  if (!curve || !sequential) return 1;
  const bytes = writeSizeBytes(broker, load);
  const index = curve.findIndex(({ writeBytes }) => writeBytes >= bytes);
  const [below, above] = [curve[index - 1], curve[index]];
  if (!above) return 1;
  // Below the smallest point every write costs one seek.
  const slope = below
    ? Math.log(above.writeMBps / below.writeMBps) / Math.log(above.writeBytes / below.writeBytes)
    : 1;
  return (above.writeMBps * (bytes / above.writeBytes) ** slope) / sequential.writeMBps;
}

const deliveredShare = (broker: Broker, load: Load): number =>
  broker.estimates.writeEfficiency.value * seekShare(broker, load);

export const writeSupply = (broker: Broker, load: Load): number =>
  broker.disk.writeBytesPerSecond * deliveredShare(broker, load);

const partitionUse = (broker: Broker, load: Load): number =>
  load.hottest.bytes / (broker.disk.singleWriteBytesPerSecond * deliveredShare(broker, load));

/** pmem absorbs the bursts; whole segments then move down in sequence at the average rate. */
const coldUse = ({ disk, estimates }: Broker, load: Load): number =>
  disk.cold ? load.averageWriteBytes / (disk.cold.writeBytesPerSecond * estimates.writeEfficiency.value) : 0;

export const diskWrite: Limit = {
  id: "disk-write",
  worstCatchingUp: true,
  utilization: (broker, load) =>
    Math.max(load.writeBytes / writeSupply(broker, load), partitionUse(broker, load), coldUse(broker, load)),
  arithmetic(broker, load) {
    const { disk, estimates } = broker;
    const supply = writeSupply(broker, load);
    const lines = [
      `Demand: ${formatRate(load.writeBytes)} on the busiest of ${formatNumber(load.brokers)} brokers, all replicas counted`,
    ];
    if (!Number.isFinite(supply)) return [...lines, `Supply: ${disk.describe()}`];
    const seeks = seekShare(broker, load);
    const use = load.writeBytes / supply;
    lines.push(
      `Rating: ${disk.describe()} = ${formatRate(disk.writeBytesPerSecond)}`,
      `Supply: ${formatRate(disk.writeBytesPerSecond)} × ${formatNumber(estimates.writeEfficiency.value)} delivered` +
        (seeks < 1
          ? ` × ${formatNumber(seeks)} for writes of ${formatBytes(writeSizeBytes(broker, load))}`
          : "") +
        ` = ${formatRate(supply)}`,
      ratioLine(formatRate(load.writeBytes), formatRate(supply), use),
    );
    if (partitionUse(broker, load) > use) {
      lines.push(
        `One partition writes ${formatRate(load.hottest.bytes)} to one disk of ${formatNumber(disk.singleWriteBytesPerSecond / MB)} MB/s: ${formatPercent(partitionUse(broker, load))}`,
      );
    }
    if (disk.cold) {
      lines.push(
        `The cold tier (${disk.cold.describe()}) takes the average of ${formatRate(load.averageWriteBytes)}: ${formatPercent(coldUse(broker, load))}`,
      );
    }
    return lines;
  },
  remedy:
    "Use faster storage or an instance with a wider link to its volumes, compress, or spread a hot topic over more partitions.",
  estimates: ({ disk }) => (Number.isFinite(disk.writeBytesPerSecond) ? ["writeEfficiency"] : []),
};

import { formatBinaryBytes, formatNumber, formatRate } from "@/lib/units/format";
import type { Broker } from "../broker";
import type { Load } from "../load";
import { type Limit, ratioLine } from "./limit";

function operations({ disk }: Broker, load: Load): number {
  const writes = Math.max(load.writeBytes / disk.ioBytes, load.kafka.fsync ? load.writeBatches : 0);
  return writes + load.laggingBytes / disk.ioBytes;
}

const supply = ({ disk, estimates }: Broker): number => disk.iops * estimates.iopsEfficiency.value;

export const diskIops: Limit = {
  id: "disk-iops",
  worstCatchingUp: true,
  utilization: (broker, load) => operations(broker, load) / supply(broker),
  arithmetic(broker, load) {
    const demand = operations(broker, load);
    const line =
      `Demand: ${formatRate(load.writeBytes + load.laggingBytes)} in operations of ${formatBinaryBytes(broker.disk.ioBytes)}` +
      (load.kafka.fsync
        ? `, and at least one for each of ${formatNumber(load.writeBatches)} batches/s that are flushed`
        : "") +
      ` = ${formatNumber(demand)} IOPS`;
    return Number.isFinite(supply(broker))
      ? [
          line,
          ratioLine(
            `${formatNumber(demand)} IOPS`,
            `${formatNumber(supply(broker))} IOPS`,
            demand / supply(broker),
          ),
        ]
      : [line, "Supply: no IOPS limit is known for this storage, so it is not checked"];
  },
  remedy: "Send larger batches, rely on replication instead of fsync, or use storage with more IOPS.",
  estimates: ({ disk }) => (Number.isFinite(disk.iops) ? ["iopsEfficiency"] : []),
};

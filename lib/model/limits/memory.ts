import { GiB, KiB, MiB } from "@/lib/units/constants";
import { formatBinaryBytes, formatCount } from "@/lib/units/format";
import { type Broker, heapBytes } from "../broker";
import { clusterPartitionsOf, connectionsOf } from "../clients";
import { type Load, replicasIn } from "../load";
import { boughtDirectoriesOf } from "../storage/disk";
import { type Limit, ratioLine } from "./limit";

/** Assumed: the collector needs as much room again as stays in use. */
export const HEAP_PER_LIVE_BYTE = 2;
/** Assumed: a page each way in the kernel, the least that Linux's `tcp_rmem` and `tcp_wmem` allow for. */
const SOCKET_BYTES = 8 * KiB;
const HEAP_STEP_BYTES = 512 * MiB;

const heapPerConnection = ({ estimates }: Broker, load: Load): number =>
  (load.kafka.tls ? estimates.heapPerTlsConnection : estimates.heapPerConnection).value * KiB;

const controllerHeap = ({ estimates, disk }: Broker, load: Load): number =>
  load.kafka.controllers === 0
    ? estimates.controllerHeap.value * MiB +
      clusterPartitionsOf(load, boughtDirectoriesOf(disk)) * estimates.controllerHeapPerPartition.value * KiB
    : 0;

/** On top of the heap that any broker gets for its traffic. */
const furtherHeap = (broker: Broker, load: Load): number =>
  HEAP_PER_LIVE_BYTE *
  (replicasIn(load, boughtDirectoriesOf(broker.disk)) * broker.estimates.heapPerReplica.value * KiB +
    connectionsOf(load, boughtDirectoriesOf(broker.disk)) * heapPerConnection(broker, load) +
    controllerHeap(broker, load));

/** In whole steps, so that a few partitions leave the usual size as it is. */
export const advisedHeapBytes = (broker: Broker, load: Load): number =>
  heapBytes(broker.machine) + Math.floor(furtherHeap(broker, load) / HEAP_STEP_BYTES) * HEAP_STEP_BYTES;

const optaneBytes = ({ machine, disk }: Broker): number =>
  machine.optaneMemoryGiB * GiB + disk.extraMemoryBytes;
const supply = (broker: Broker): number => broker.machine.memoryGiB * GiB + optaneBytes(broker);
const demand = (broker: Broker, load: Load): number =>
  heapBytes(broker.machine) +
  furtherHeap(broker, load) +
  connectionsOf(load, boughtDirectoriesOf(broker.disk)) * SOCKET_BYTES +
  load.cachedBytes;

export const memory: Limit = {
  id: "memory",
  // A broker that is down leaves its connections to the others, as one that is catching up does.
  worstCatchingUp: true,
  utilization: (broker, load) => demand(broker, load) / supply(broker),
  arithmetic(broker, load) {
    const connections = connectionsOf(load, boughtDirectoriesOf(broker.disk));
    const controller = controllerHeap(broker, load);
    return [
      `Further heap: (${formatCount(replicasIn(load, boughtDirectoriesOf(broker.disk)))} replicas × ${formatBinaryBytes(broker.estimates.heapPerReplica.value * KiB)} + ${formatCount(connections)} connections × ${formatBinaryBytes(heapPerConnection(broker, load))}` +
        (controller > 0 ? ` + ${formatBinaryBytes(controller)} for the controller` : "") +
        `) × ${HEAP_PER_LIVE_BYTE} for the collector = ${formatBinaryBytes(furtherHeap(broker, load))}`,
      `Demand: ${formatBinaryBytes(heapBytes(broker.machine))} of heap + ${formatBinaryBytes(furtherHeap(broker, load))} further + ${formatBinaryBytes(connections * SOCKET_BYTES)} of sockets + ${formatBinaryBytes(load.cachedBytes)} of page cache for the writes of the allowed lag`,
      `Supply: ${formatBinaryBytes(broker.machine.memoryGiB * GiB)} of RAM` +
        (optaneBytes(broker) > 0 ? ` + ${formatBinaryBytes(optaneBytes(broker))} of Optane as memory` : ""),
      ratioLine(
        formatBinaryBytes(demand(broker, load)),
        formatBinaryBytes(supply(broker)),
        demand(broker, load) / supply(broker),
      ),
    ];
  },
  remedy:
    "Use instances with more memory, allow less lag and count slow consumers as lagging groups, or put a gateway before many small clients.",
  estimates: (_, { kafka }) => [
    "heapPerReplica",
    kafka.tls ? "heapPerTlsConnection" : "heapPerConnection",
    ...(kafka.controllers === 0 ? (["controllerHeap", "controllerHeapPerPartition"] as const) : []),
  ],
};

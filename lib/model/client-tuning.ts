/** JVM, partition and producer settings under which a cluster does what the plan says. */
import { sum } from "d3-array";
import { GiB, MB, MiB } from "@/lib/units/constants";
import { formatBytes, formatNumber } from "@/lib/units/format";
import { type Broker, replicaFetchers } from "./broker";
import { connectionsOf } from "./clients";
import { advisedHeapBytes } from "./limits/memory";
import { producerStage, stageRate } from "./limits/pipeline";
import type { Load } from "./load";
import {
  PARTITION_BATCHES_PER_SECOND,
  PARTITION_BYTES_PER_SECOND,
  advisedPartitions,
} from "./logs/partitions";
import type { Evaluation } from "./schema/plan";
import { javaVersion } from "./settings";
import { directoriesOf } from "./storage/disk";

/** What one of Kafka's own producers sent on one core in our runs. */
const PRODUCER_BYTES_PER_SECOND = 100 * MB;
/** What Amazon MSK allows a broker with IAM. */
const MANY_CONNECTIONS = 3000;

/** `load` is that of the worst state planned for. */
export function clientTuningOf(broker: Broker, load: Load): Evaluation["advice"] {
  const { topics, settings } = load;
  const ingress = sum(topics, (topic) => topic.bytesPerSecond);
  const advised = topics.map((topic) => {
    const partitions = advisedPartitions(topic, load.evenBrokers, directoriesOf(broker.disk));
    const one = producerStage(broker, load, { ...topic, workload: { ...topic.workload, partitions } }, 1);
    return {
      partitions,
      producers:
        topic.workload.producers ??
        Math.ceil(
          topic.bytesPerSecond /
            Math.min(PRODUCER_BYTES_PER_SECOND, stageRate(broker, one)) /
            settings.targets.pipeline,
        ),
    };
  });
  const heapMiB = Math.floor(advisedHeapBytes(broker, load) / MiB);
  const effectiveBatchBytes = ingress / sum(topics, (topic) => topic.batchesPerSecond);
  const notes = [
    "The heap is a quarter of RAM and 6 GiB at most, since Kafka's data lives in the page cache. Many partitions or connections add to it.",
    `Set num.replica.fetchers to ${replicaFetchers(broker.machine)}: the plan assumes it.`,
  ];
  const connections = connectionsOf(load, directoriesOf(broker.disk));
  if (connections > MANY_CONNECTIONS) {
    notes.push(
      `A broker has up to ${formatNumber(Math.round(connections))} client connections, which all return at once after a restart: set max.connection.creation.rate, or put a gateway before the clients.`,
    );
  }
  if (javaVersion(broker.jvm) >= 21)
    notes.push(
      "Generational ZGC shortens pauses at some cost in CPU, which no study here measured; the plan assumes G1.",
    );
  if (topics.some((topic) => topic.batchBytes < topic.fullBatchBytes / 2)) {
    notes.push(
      `Batches leave at about ${formatBytes(effectiveBatchBytes)}, far from full: a longer linger.ms or fewer producers would save CPU.`,
    );
  }
  if (topics.some(({ workload }) => workload.partitions === undefined)) {
    notes.push(
      `The partition count divides evenly among the brokers and their disks, and allows each ${formatNumber(PARTITION_BYTES_PER_SECOND / MB)} MB/s and ${formatNumber(PARTITION_BATCHES_PER_SECOND)} batches a second at most (assumed); use more if a consumer is slower than that.`,
    );
  }
  return {
    heapGiB: (heapMiB * MiB) / GiB,
    collector: "G1",
    // The collector settings of Kafka's own start script.
    jvmOptions: [
      `-Xms${heapMiB}m`,
      `-Xmx${heapMiB}m`,
      "-XX:+UseG1GC",
      "-XX:MaxGCPauseMillis=20",
      "-XX:InitiatingHeapOccupancyPercent=35",
      "-XX:+ExplicitGCInvokesConcurrent",
    ],
    partitions: sum(advised, ({ partitions }) => partitions),
    producers: sum(advised, ({ producers }) => producers),
    effectiveBatchBytes,
    notes,
  };
}

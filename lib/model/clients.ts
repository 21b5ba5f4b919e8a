/** The partitions, consumers and connections of the busiest broker. `directories` are its log directories. */
import type { Load } from "./load";
import { LEADERS_A_BROKER, leadersPerBroker, PARTITION_BYTES_PER_SECOND } from "./logs/partitions";
import type { Topic } from "./topic";

export const liveBrokers = (load: Load): number => load.brokers * (1 - load.downShare);

/** Clients of a load that takes several clusters are divided among them. */
const reachedShare = (load: Load): number => load.brokersReached / liveBrokers(load);

/** Those stated or advised. A benchmark that states none is taken to have had a usual number. */
export function partitionsOf(topic: Topic, load: Load, directories: number): number {
  if (load.advised)
    return topic.partitions ?? leadersPerBroker(topic, load.evenBrokers, directories) * load.brokers;
  const shareOfIngress = topic.bytesPerSecond / (load.led.bytes * liveBrokers(load)) || 0;
  return (
    topic.workload.partitions ??
    Math.max(
      1,
      topic.bytesPerSecond / PARTITION_BYTES_PER_SECOND,
      LEADERS_A_BROKER * load.brokers * shareOfIngress,
    )
  );
}

/** Of one group, those that fetch from this broker. A partition has one reader in a group. */
export const consumersOf = (topic: Topic, load: Load, partitions: number): number =>
  Math.min(
    Math.max(1, topic.bytesPerSecond / PARTITION_BYTES_PER_SECOND) * reachedShare(load),
    partitions / liveBrokers(load),
  );

/** Where a workload states none, each producer has one to every leader, so more brokers do not thin them. */
export function connectionsOf(load: Load, directories: number): number {
  const known = load.known.connections[directories];
  if (known !== undefined) return known;
  let open = 0;
  for (const topic of load.topics) {
    const { connections, producers = 0, partitions: given = Infinity, consumerGroups } = topic.workload;
    const partitions = partitionsOf(topic, load, directories);
    open +=
      connections === undefined
        ? (producers * Math.min(load.brokersReached, load.advised ? partitions : given)) / liveBrokers(load) +
          consumerGroups * consumersOf(topic, load, partitions)
        : connections / liveBrokers(load);
  }
  load.known.connections[directories] = open;
  return open;
}

/** A controller holds the state of every partition of its cluster. */
export function clusterPartitionsOf(load: Load, directories: number): number {
  let partitions = 0;
  for (const topic of load.topics) partitions += partitionsOf(topic, load, directories);
  return partitions * reachedShare(load);
}

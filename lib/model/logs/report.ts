/** What an answer says about one cluster's logs: their peak, their files, and each topic's layout. */
import { sort, sum } from "d3-array";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import type { Broker } from "../broker";
import { connectionsOf } from "../clients";
import { type Load, heldIn } from "../load";
import type { TopicLayout } from "../schema/parts";
import type { Logs } from "../schema/plan";
import { directoriesOf } from "../storage/disk";
import type { Topic } from "../topic";
import { advisedPartitions } from "./partitions";

/** Linux's default `vm.max_map_count`. */
export const DEFAULT_MEMORY_MAPS = 65_530;
/** A segment maps its offset index and its time index. */
const MAPS_A_SEGMENT = 2;
/** Assumed: the JVM's own threads, libraries and jars. */
const JVM_MAPS = 2000;
const JVM_FILES = 500;

/** Twice the count, for growth and reassignments, and no less than Kafka's documentation advises. */
export const systemLimit = (count: number): number => 2 ** Math.max(18, Math.ceil(Math.log2(2 * count)));

/** Nothing is deleted before its upload, so each topic fills the free space once its local retention has passed. */
function outageHours({ disk }: Broker, load: Load): number | null {
  const tiered = load.topics.filter((topic) => topic.tiered && topic.bytesPerSecond > 0);
  if (tiered.length === 0 || !Number.isFinite(disk.capacityBytes)) return null;
  const directories = directoriesOf(disk);
  const freeBytes = disk.capacityBytes - directories * heldIn(load, directories).directoryBytes;
  if (freeBytes <= 0) return 0;
  const written = (topics: Load["topics"]): number =>
    sum(topics, ({ bytesPerSecond, workload }) => bytesPerSecond * workload.replicationFactor);
  const brokerShare = load.writeBytes / written(load.topics);
  // Where `retentionBytes` cuts the local log short, its time is no credit.
  const keptSeconds = ({ localSeconds, workload }: Topic): number =>
    workload.retentionBytes ? 0 : localSeconds;
  let [rate, creditBytes, seconds] = [0, 0, Infinity];
  for (const topic of sort(tiered, keptSeconds)) {
    rate += brokerShare * written([topic]);
    creditBytes += brokerShare * written([topic]) * keptSeconds(topic);
    seconds = Math.min(seconds, (freeBytes + creditBytes) / rate);
  }
  return seconds / SECONDS_PER_HOUR;
}

export function logsOf(broker: Broker, load: Load): Logs {
  const directories = directoriesOf(broker.disk);
  const held = heldIn(load, directories);
  const segments = Math.ceil(held.segments);
  return {
    peakBytesPerBroker: held.brokerBytes,
    internalTopicBytes: held.internalBytes,
    directories,
    peakBytesPerDirectory: held.directoryBytes,
    segments,
    memoryMaps: MAPS_A_SEGMENT * segments + JVM_MAPS,
    openFiles: segments + Math.ceil(connectionsOf(load, directories)) + JVM_FILES,
    objectStoreOutageHours: outageHours(broker, load),
  };
}

export const layoutsOf = ({ disk }: Broker, load: Load): TopicLayout[] =>
  load.topics.map((topic) => {
    const { name, segmentBytes, segmentHours } = topic.workload;
    return {
      ...(name && { name }),
      partitions: advisedPartitions(topic, load.evenBrokers, directoriesOf(disk)),
      segmentBytes,
      segmentHours,
    };
  });

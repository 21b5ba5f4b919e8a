/** Reads a live cluster through its admin API, and changes nothing in it. */
import { setTimeout as sleep } from "node:timers/promises";
import { metadataV9 } from "@platformatic/kafka";
import { group, max, rollups, sum } from "d3-array";
import { InputError } from "@/lib/errors/input-error";
import { marksPartial, type Readings } from "@/lib/importers/cluster/readings";
import { listingOf } from "@/lib/importers/cluster/topic-listing";
import type { Warning } from "@/lib/model/schema/plan";
import { checkSnapshotLimit, type SnapshotGroup, type SnapshotTopic } from "@/lib/observe/snapshot";
import { totalIfKnown } from "@/lib/units/totals";
import { counted, formatDuration } from "@/lib/units/format";
import { type Progress, SourceError } from "../progress";
import type { Security } from "./command-config";
import { type Sample, trafficBetween } from "./offset-rates";
import { type Log, logKey, readConfigs, readGroups, readLogDirs, readOffsets } from "./requests";
import { type Address, Brokers, Session } from "./session";

export interface KafkaRequest {
  servers: string;
  security: Security;
  /** For each answer. */
  timeoutSeconds: number;
  /** Between the two readings that give the rates. With 0 there is only one. */
  intervalSeconds(): Promise<number>;
}

const LATEST_TIMESTAMP_MS = Date.UTC(9999, 0);

export function addressesIn(servers: string): Address[] {
  return servers.split(",").map((server) => {
    const [, name, bracketed, port] =
      /^(?:[a-z_]+:\/\/)?(?:([\w.-]+)|\[([\da-f:]+)\]):(\d{1,5})$/i.exec(server.trim()) ?? [];
    const host = name ?? bracketed;
    if (!host || !(Number(port) > 0 && Number(port) < 65_536))
      throw new InputError("--bootstrap-server: expected host:port, or several with commas.");
    return { host, port: Number(port) };
  });
}

async function metadataOf(session: Session, addresses: Address[]): Promise<metadataV9.MetadataResponse> {
  const link = await Promise.any(addresses.map((address) => session.open(address))).catch(
    (error: AggregateError) => {
      throw error.errors[0];
    },
  );
  if (!link.supports(metadataV9.api)) throw new SourceError("it is older than Kafka 2.6, or is a controller");
  // All topics, and none is created.
  return link.ask(metadataV9.api, null, false, false);
}

/** A group's offsets come first, so that the ends are never behind them. */
async function sampleOf(
  brokers: Brokers,
  partitions: readonly Log[],
): Promise<Sample & Pick<Readings, "logDirs">> {
  const logs = new Map(partitions.map((log) => [logKey(log.topic, log.id), { ...log }]));
  const groups = await readGroups(brokers);
  await readOffsets(brokers, logs, "end");
  const logDirs = await readLogDirs(brokers, logs);
  await readOffsets(brokers, logs, "start");
  // Who may not describe the cluster is shown only some groups, without a word.
  const described = logDirs.size > 0;
  return {
    logs,
    groups: described || groups.length > 0 ? groups : undefined,
    logDirs: described ? logDirs : undefined,
  };
}

function groupsOf({ logs, groups }: Sample): SnapshotGroup[] | undefined {
  return groups?.map(({ name, active, offsets }) => {
    const lags = rollups(
      [...offsets].filter(([key]) => logs.has(key)),
      (own) => totalIfKnown(own.map(([key, offset]) => Math.max(0, (logs.get(key)?.end ?? NaN) - offset))),
      ([key]) => logs.get(key)?.topic ?? "",
    );
    const known = lags.filter(([, lag]) => lag >= 0).map(([topic, lag]) => ({ topic, lag }));
    return {
      name: name.slice(0, 1000),
      active,
      topics: lags.map(([topic]) => topic).sort(),
      ...(known.length === lags.length && { lag: sum(known, ({ lag }) => lag) }),
      lagByTopic: known,
    };
  });
}

function addContents(topics: readonly SnapshotTopic[], { logs }: Sample): void {
  const byTopic = group(logs.values(), ({ topic }) => topic);
  for (const topic of topics) {
    const own = byTopic.get(topic.name) ?? [];
    const messages = totalIfKnown(own.map(({ start = NaN, end = NaN }) => Math.max(0, end - start)));
    const newestMs = own.every((log) => log.newestMs !== undefined)
      ? (max(own, (log) => log.newestMs) ?? -1)
      : -1;
    if (messages >= 0 && own.length > 0) topic.messages = messages;
    if (newestMs > 0 && newestMs < LATEST_TIMESTAMP_MS)
      topic.lastWrittenAt = new Date(newestMs).toISOString();
  }
}

async function readInto(
  found: Readings,
  session: Session,
  request: KafkaRequest,
  progress: Progress,
): Promise<void> {
  const warn = (warning: Warning): void => {
    if (found.warnings.some(({ message }) => message === warning.message)) return;
    found.warnings.push(warning);
    if (marksPartial(warning)) progress.warn(warning);
  };
  const addresses = addressesIn(request.servers);
  progress.doing(`Connecting to ${request.servers}`);
  const metadata = await metadataOf(session, addresses).catch((error: unknown) => {
    throw new SourceError(`the cluster was not read: ${session.causeOf(error)}.`);
  });
  const topics = metadata.topics
    .map((topic) => ({ ...topic, name: topic.name ?? "" }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const partitions = topics.flatMap(({ name, partitions: own }) =>
    own.map(({ partitionIndex, leaderId }) => ({ topic: name, id: partitionIndex, leader: leaderId })),
  );
  checkSnapshotLimit("partitions", partitions.length);
  found.clusterId = metadata.clusterId ?? undefined;
  found.nodes = metadata.brokers.map(({ nodeId, host, rack }) => ({
    id: nodeId,
    host,
    rack: rack ?? undefined,
  }));

  progress.doing(`Reading ${counted(topics.length, "topic")} on ${counted(found.nodes.length, "broker")}`);
  const brokers = new Brokers(session, warn);
  await brokers.connect(metadata.brokers);
  const configs = await readConfigs(
    brokers,
    topics.map(({ name }) => name),
  );
  found.listing = listingOf(
    topics.map(({ name, partitions: own }) => ({
      name,
      configs: configs.get(name) ?? new Map(),
      partitions: own
        .map(({ partitionIndex, leaderId, replicaNodes, isrNodes }) => ({
          id: partitionIndex,
          leader: leaderId < 0 ? null : leaderId,
          replicas: replicaNodes,
          inSync: isrNodes.length,
        }))
        .sort((a, b) => a.id - b.id),
    })),
  );
  let sample = await sampleOf(brokers, partitions);
  const sampledAt = performance.now();
  const hidden = new Set([...(sample.logDirs?.values() ?? [])].flat().flatMap((logDir) => logDir.topics));
  for (const { name } of topics) hidden.delete(name);
  if (hidden.size > 0 || (topics.length === 0 && !sample.logDirs && brokers.links.size > 0))
    warn({
      code: "not-authorized",
      message: "Not authorized to list every topic. The user needs the ACL Describe on topics.",
    });

  const intervalSeconds =
    partitions.length > 0 && brokers.links.size > 0 ? await request.intervalSeconds() : 0;
  if (intervalSeconds > 0) {
    progress.doing(`Measuring rates for ${formatDuration(intervalSeconds)}`);
    await sleep(Math.max(0, sampledAt + intervalSeconds * 1000 - performance.now()));
    const compacted = new Set(
      found.listing.topics.filter((topic) => topic.compacted).map(({ name }) => name),
    );
    const later = await sampleOf(brokers, partitions);
    const traffic = trafficBetween(sample, later, compacted, warn);
    if (traffic) found.traffic.push(traffic);
    // One that leads no partition counts towards the skew.
    for (const id of brokers.links.keys())
      if (traffic && !traffic.brokers.has(`${id}`))
        traffic.brokers.set(`${id}`, { messagesPerSecond: 0, bytesPerSecond: 0 });
    // A broker that stopped meanwhile keeps its first reading.
    const logDirs = new Map([...(sample.logDirs ?? []), ...(later.logDirs ?? [])]);
    sample = { ...(traffic ? later : sample), logDirs: logDirs.size > 0 ? logDirs : undefined };
  }
  await readOffsets(brokers, sample.logs, "newest");
  addContents(found.listing.topics, sample);
  found.logDirs = sample.logDirs;
  found.groups = groupsOf(sample);
  // A cluster that shows no topic may only be hiding them.
  if (topics.length === 0 && !sample.logDirs) delete found.listing;
}

/** What could not be read is in `sources` and `warnings`. */
export async function readKafka(request: KafkaRequest, progress: Progress): Promise<Readings> {
  const name = request.servers.slice(0, 1000);
  const found: Readings = { sources: [{ name, format: "kafka-admin" }], warnings: [], traffic: [] };
  const session = new Session(request.security, request.timeoutSeconds);
  try {
    await readInto(found, session, request, progress);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    found.sources = [{ name, format: null, error: error.message }];
  } finally {
    session.close();
  }
  return found;
}

/** Bytes in flight ÷ round trip: what holds a cluster back while its hardware idles. */
import { GBPS, MB, MiB } from "@/lib/units/constants";
import { formatBytes, formatDuration, formatNumber, formatRate } from "@/lib/units/format";
import { type Broker, replicaFetchers } from "../broker";
import type { Load } from "../load";
import { MAX_REQUEST_BYTES, type Topic, waitsForReplicas } from "../topic";
import { type Limit, ratioLine } from "./limit";
import { perLoad } from "../per-load";

/** Kafka's defaults: `buffer.memory`, `replica.fetch.max.bytes` and `replica.fetch.response.max.bytes`. */
const PRODUCER_BUFFER_BYTES = 32 * MiB;
const FETCH_PARTITION_BYTES = MiB;
const FETCH_BYTES = 10 * MiB;

/** Lanes that each move some bytes and then wait. */
interface Stage {
  what: string;
  lanes: number;
  bytes: number;
  seconds: number;
  delivered: StageEstimate;
}
export type StageEstimate = "producerRate" | "pipelineRate";

/** All that the stages read of a broker's figures. */
const STAGE_FIGURES = [
  "requestDelay",
  "requestPerMiB",
  "replicationDelay",
  "replicationPerMiB",
  "tlsPerMiB",
  "fetchPerPartition",
  "flush",
  "producerRate",
  "pipelineRate",
] as const;

const flushMs = ({ estimates }: Broker, load: Load): number => (load.kafka.fsync ? estimates.flush.value : 0);
const tlsMsPerMiB = ({ estimates }: Broker, load: Load): number =>
  load.kafka.tls ? estimates.tlsPerMiB.value : 0;

/** A cloud's baseline limits the average; each request still crosses at the link's full speed. */
const wireMs = ({ machine }: Broker, bytes: number): number =>
  (bytes / ((machine.instance?.networkBurstGbps ?? machine.networkGbps) * GBPS)) * 1000;

/** What a follower's fetch takes however little it carries. */
function emptyFetchMs(broker: Broker, load: Load, partitions: number): number {
  const { replicationDelay, fetchPerPartition } = broker.estimates;
  return replicationDelay.value + (partitions * fetchPerPartition.value) / 1000 + flushMs(broker, load);
}

/** The leader encrypts and the follower decrypts, so TLS counts twice. The followers share the leader's link. */
const copyMs = (broker: Broker, load: Load, { workload }: Topic, bytes: number): number =>
  (bytes / MiB) * (broker.estimates.replicationPerMiB.value + 2 * tlsMsPerMiB(broker, load)) +
  wireMs(broker, bytes * (workload.replicationFactor - 1));

/** Each follower runs its fetcher threads against every leader. */
function fetchStreams(broker: Broker, load: Load, { workload }: Topic): number {
  const followers = workload.replicationFactor - 1;
  const peers = Math.max(1, (load.brokersReached - 1) / followers);
  const streams = load.brokers * (1 - load.downShare) * replicaFetchers(broker.machine) * peers;
  return Math.min(workload.partitions ?? Infinity, streams);
}

/** A broker serves one request of a connection at a time. */
export function producerStage(broker: Broker, load: Load, topic: Topic, producers: number): Stage {
  const { kafka } = load;
  const { requestDelay, requestPerMiB } = broker.estimates;
  const { partitions } = topic.workload;
  const connections = Math.min(load.brokersReached, partitions ?? Infinity);
  const ready = (topic.fullBatchBytes * (partitions ?? Infinity)) / connections;
  const request = Math.max(topic.fullBatchBytes, Math.min(MAX_REQUEST_BYTES, ready));
  const bytes = Math.min(request, Math.max(PRODUCER_BUFFER_BYTES, topic.fullBatchBytes) / connections);
  let ms =
    requestDelay.value +
    (bytes / MiB) * (requestPerMiB.value + tlsMsPerMiB(broker, load)) +
    wireMs(broker, bytes) +
    flushMs(broker, load);
  if (waitsForReplicas(kafka, topic.workload)) {
    const streams = fetchStreams(broker, load, topic);
    const sharing = Math.max(1, (producers * connections) / streams);
    // A request that shares its stream finds a fetch under way, and waits for it and for the others' bytes.
    ms +=
      (2 - 1 / sharing) * emptyFetchMs(broker, load, (partitions ?? 0) / streams) +
      copyMs(broker, load, topic, sharing * bytes);
  }
  return {
    what: "producer connections",
    lanes: producers * connections,
    bytes,
    seconds: ms / 1000,
    delivered: "producerRate",
  };
}

export function replicationStage(
  broker: Broker,
  load: Load,
  topic: Topic,
  lanes: number,
  partitions: number,
): Stage {
  const bytes = Math.max(topic.fullBatchBytes, Math.min(FETCH_BYTES, FETCH_PARTITION_BYTES * partitions));
  return {
    what: "follower fetches",
    lanes,
    bytes,
    seconds: (emptyFetchMs(broker, load, partitions) + copyMs(broker, load, topic, bytes)) / 1000,
    delivered: "pipelineRate",
  };
}

function flushStage(broker: Broker, load: Load, topic: Topic, lanes: number): Stage {
  const bytes = topic.fullBatchBytes;
  const ms = flushMs(broker, load) + (bytes / MiB) * broker.estimates.requestPerMiB.value;
  return {
    what: "partitions that flush each batch",
    lanes,
    bytes,
    seconds: ms / 1000,
    delivered: "pipelineRate",
  };
}

export const stageRate = ({ estimates }: Broker, { lanes, bytes, seconds, delivered }: Stage): number =>
  ((lanes * bytes) / seconds) *
  (delivered === "producerRate" ? estimates.producerRate : estimates.pipelineRate).value;

function followerStage(broker: Broker, load: Load, topic: Topic): Stage {
  const { partitions } = topic.workload;
  const streams = fetchStreams(broker, load, topic);
  const each = partitions ? partitions / streams : FETCH_BYTES / FETCH_PARTITION_BYTES;
  return replicationStage(broker, load, topic, streams, each);
}

/** A count that the scenario leaves out is taken to be enough; the plan advises one. */
export function stagesOf(broker: Broker, load: Load, topic: Topic): (Stage | null)[] {
  const { producers, partitions } = topic.workload;
  return [
    producers === undefined ? null : producerStage(broker, load, topic, producers),
    waitsForReplicas(load.kafka, topic.workload) ? followerStage(broker, load, topic) : null,
    load.kafka.fsync && partitions !== undefined ? flushStage(broker, load, topic, partitions) : null,
  ];
}

function slowestStage(broker: Broker, load: Load, topic: Topic): Stage | null {
  let slowest: Stage | null = null;
  for (const stage of stagesOf(broker, load, topic)) {
    if (stage && (!slowest || stageRate(broker, stage) < stageRate(broker, slowest))) slowest = stage;
  }
  return slowest;
}

function topicUse(broker: Broker, load: Load, topic: Topic): number {
  const stage = slowestStage(broker, load, topic);
  return stage ? topic.bytesPerSecond / stageRate(broker, stage) : 0;
}

const fullestTopicUse = perLoad(
  ({ machine, estimates }) => [
    replicaFetchers(machine),
    machine.instance?.networkBurstGbps ?? machine.networkGbps,
    ...STAGE_FIGURES.map((key) => estimates[key].value),
  ],
  (broker, load) => {
    let use = 0;
    for (const topic of load.topics) use = Math.max(use, topicUse(broker, load, topic));
    return use;
  },
);

/** Past the peak of the scalability curve, further brokers in one cluster add nothing. */
function measuredCeiling({ estimates }: Broker, load: Load): number {
  if (!estimates.brokerCeiling) return Infinity;
  const [contention, coherence] = [estimates.contention?.value ?? 0, estimates.coherence?.value ?? 0];
  const peak = coherence > 0 ? Math.sqrt(Math.max(0, 1 - contention) / coherence) : Infinity;
  const useful = Math.max(1, Math.min(load.brokersReached, peak));
  const speedUp = useful / (1 + contention * (useful - 1) + coherence * useful * (useful - 1));
  return (estimates.brokerCeiling.value * MB * speedUp) / Math.max(1, load.brokersReached);
}

export const pipeline: Limit = {
  id: "pipeline",
  worstCatchingUp: false,
  utilization: (broker, load) =>
    Math.max(load.led.bytes / measuredCeiling(broker, load), fullestTopicUse(broker, load)),
  arithmetic(broker, load) {
    const topic = load.topics.reduce((a, b) =>
      topicUse(broker, load, b) > topicUse(broker, load, a) ? b : a,
    );
    const stage = slowestStage(broker, load, topic);
    const ceiling = measuredCeiling(broker, load);
    const delivered = stage ? broker.estimates[stage.delivered].value : 1;
    const lines = stage
      ? [
          `Supply${topic.workload.name ? ` for ${topic.workload.name}` : ""}: ${formatNumber(stage.lanes)} ${stage.what} × ${formatBytes(stage.bytes)} in flight ÷ ${formatDuration(stage.seconds)} a round trip` +
            `${delivered === 1 ? "" : ` × ${formatNumber(delivered)} delivered`} = ${formatRate(stageRate(broker, stage))}`,
          ratioLine(
            formatRate(topic.bytesPerSecond),
            formatRate(stageRate(broker, stage)),
            topicUse(broker, load, topic),
          ),
        ]
      : ["No producer or partition count is given; the advised ones are enough"];
    if (Number.isFinite(ceiling)) {
      lines.push(
        `Your runs show a ceiling for one broker. ${ratioLine(formatRate(load.led.bytes), formatRate(ceiling), load.led.bytes / ceiling)}`,
      );
    }
    return lines;
  },
  remedy:
    "Add producers or partitions, or send larger batches; acks=all, fsync and TLS each lengthen the round trip.",
  estimates: ({ estimates }, { kafka, settings: { workloads } }) => [
    ...(["brokerCeiling", "contention", "coherence"] as const).filter((key) => estimates[key]),
    ...(workloads.some(({ producers }) => producers !== undefined) ? (["producerRate"] as const) : []),
    "pipelineRate",
    "requestDelay",
    "requestPerMiB",
    ...(kafka.acks === "all"
      ? (["replicationDelay", "replicationPerMiB", "fetchPerPartition"] as const)
      : []),
    ...(kafka.tls ? (["tlsPerMiB"] as const) : []),
    ...(kafka.fsync ? (["flush"] as const) : []),
  ],
};

import { GB } from "@/lib/units/constants";
import { formatCount, formatNumber, formatPercent, formatRate } from "@/lib/units/format";
import { type Broker, coreSpeed } from "../broker";
import { connectionsOf } from "../clients";
import { consumerFetches, type Fetches, followerFetches } from "../fetches";
import type { CommonEstimates } from "../parameters";
import { type Load, type Writes, replicasIn } from "../load";
import { boughtDirectoriesOf } from "../storage/disk";
import { jvmLabel } from "../vocabulary";
import { catchUpServed } from "./backlog";
import { type Limit, ratioLine } from "./limit";

export const MICROSECOND = 1e-6;
/** Assumed: a connection is opened anew as often as Kafka closes an idle one (`connections.max.idle.ms`). */
const CONNECTION_SECONDS = 600;

export const requestWeight = (tls: boolean, estimates: CommonEstimates): number =>
  tls ? 1 + estimates.tlsRequestShare.value : 1;

/** Reference vCPUs that a leader needs for these writes. */
function writeCost(
  { bytes, messages, batches, requests }: Writes,
  tls: boolean,
  estimates: CommonEstimates,
): number {
  const perByte = estimates.cpuPerByte.value + (tls ? estimates.tlsPerByte.value : 0);
  const weightedRequests =
    requests * requestWeight(tls, estimates) + (batches - requests) * estimates.extraBatchShare.value;
  return (
    (bytes / GB) * perByte +
    (weightedRequests * estimates.cpuPerRequest.value + messages * estimates.cpuPerMessage.value) *
      MICROSECOND
  );
}

const servedBytes = (broker: Broker, load: Load): number =>
  load.toFollowersBytes + load.toConsumersBytes + load.toObjectStoreBytes + catchUpServed(broker, load);

/** TLS also takes away zero-copy reads. */
const servingPerGB = ({ estimates }: Broker, load: Load): number =>
  estimates.cpuPerServedByte.value + (load.kafka.tls ? estimates.tlsPerByte.value : 0);

const leading = ({ estimates }: Broker, load: Load): number => writeCost(load.led, load.kafka.tls, estimates);
const following = ({ estimates }: Broker, load: Load): number =>
  writeCost(load.followed, load.kafka.tls, estimates) * estimates.followerShare.value;
const serving = (broker: Broker, load: Load): number =>
  (servedBytes(broker, load) / GB) * servingPerGB(broker, load);

const connectMs = ({ estimates }: Broker, load: Load): number =>
  (load.kafka.tls ? estimates.cpuPerTlsConnect : estimates.cpuPerConnect).value;
const controlling = ({ estimates }: Broker, load: Load): number =>
  load.kafka.controllers === 0 ? estimates.controllerCpu.value : 0;
const standing = (broker: Broker, load: Load): number =>
  replicasIn(load, boughtDirectoriesOf(broker.disk)) * broker.estimates.cpuPerReplica.value * MICROSECOND +
  (connectionsOf(load, boughtDirectoriesOf(broker.disk)) * connectMs(broker, load)) /
    1000 /
    CONNECTION_SECONDS +
  controlling(broker, load);

/** Reference vCPUs of the work that does not shrink when CPU is short. */
export const steadyDemand = (broker: Broker, load: Load): number =>
  leading(broker, load) + following(broker, load) + serving(broker, load) + standing(broker, load);

const fetchMicroseconds = ({ estimates }: Broker, load: Load): number =>
  estimates.fetchShare.value * estimates.cpuPerRequest.value * requestWeight(load.kafka.tls, estimates);

/** Both ends of a follower's fetch are brokers. */
const visitsOf = (followers: Fetches, consumers: Fetches): number =>
  2 * followers.partitionVisits + consumers.partitionVisits;

/** What fetches would take of a broker with CPU to spare. */
function unhinderedFetching(broker: Broker, load: Load): number {
  const followers = followerFetches(broker, load);
  const consumers = consumerFetches(broker, load);
  return (
    ((followers.requests + consumers.requests) * fetchMicroseconds(broker, load) +
      visitsOf(followers, consumers) * broker.estimates.cpuPerVisit.value) *
    MICROSECOND
  );
}

/**
 * In reference vCPUs. On a busy broker fetches come round less often and each takes more, so they use a share
 * of what the other work leaves. They raise the use that a monitor shows, and never saturate a broker.
 */
export function cpuDemand(broker: Broker, load: Load): number {
  const steady = steadyDemand(broker, load);
  const wanted = unhinderedFetching(broker, load);
  return steady + (Math.max(0, supply(broker) - steady) * wanted) / (supply(broker) + wanted);
}

function overheadLines(broker: Broker, load: Load): string[] {
  const { cpuPerReplica, cpuPerVisit } = broker.estimates;
  const followers = followerFetches(broker, load);
  const consumers = consumerFetches(broker, load);
  const steady = steadyDemand(broker, load);
  const wanted = unhinderedFetching(broker, load);
  const lines = [
    `Standing: ${formatCount(replicasIn(load, boughtDirectoriesOf(broker.disk)))} replicas × ${formatNumber(cpuPerReplica.value)} µs/s + ${formatCount(connectionsOf(load, boughtDirectoriesOf(broker.disk)))} connections × ${formatNumber(connectMs(broker, load))} ms to open, every ${CONNECTION_SECONDS} s` +
      (controlling(broker, load) > 0
        ? ` + ${formatNumber(controlling(broker, load))} for the controller`
        : "") +
      ` = ${formatNumber(standing(broker, load))} vCPUs`,
  ];
  if (wanted === 0) return lines;
  return [
    ...lines,
    `Fetches, with CPU to spare: (${formatCount(followers.requests)}/s by followers + ${formatCount(consumers.requests)}/s by consumers) × ${formatNumber(fetchMicroseconds(broker, load))} µs + ${formatCount(visitsOf(followers, consumers))} partitions visited/s × ${formatNumber(cpuPerVisit.value)} µs = ${formatNumber(wanted)} vCPUs`,
    `Fetches merge as CPU fills: ${formatNumber(Math.max(0, supply(broker) - steady))} vCPUs left × ${formatNumber(wanted)} ÷ (${formatNumber(supply(broker))} + ${formatNumber(wanted)}) = ${formatNumber(cpuDemand(broker, load) - steady)} vCPUs`,
  ];
}

/** Appends to one partition take turns, so they get one vCPU at most. Decryption runs outside that lock. */
const partitionUse = (broker: Broker, load: Load): number =>
  load.hottest.bytes > 0 ? writeCost(load.hottest, false, broker.estimates) / coreSpeed(broker) : 0;

const supply = (broker: Broker): number => broker.machine.vcpu * coreSpeed(broker);

export const cpu: Limit = {
  id: "cpu",
  worstCatchingUp: false,
  utilization: (broker, load) =>
    Math.max(cpuDemand(broker, load) / supply(broker), partitionUse(broker, load)),
  arithmetic(broker, load) {
    const { estimates, machine } = broker;
    const { led } = load;
    const demand = cpuDemand(broker, load);
    const use = demand / supply(broker);
    const further = led.batches - led.requests;
    const tls = leading(broker, load) - writeCost(led, false, estimates);
    const lines = [
      `Leading: ${formatRate(led.bytes)} × ${formatNumber(estimates.cpuPerByte.value)} s/GB + ${formatCount(led.requests)} requests/s × ${formatNumber(estimates.cpuPerRequest.value)} µs` +
        (further >= 1
          ? ` + ${formatCount(further)} further batches/s × ${formatNumber(estimates.cpuPerRequest.value * estimates.extraBatchShare.value)} µs`
          : "") +
        ` + ${formatCount(led.messages)} messages/s × ${formatNumber(estimates.cpuPerMessage.value)} µs` +
        (tls > 0 ? ` + ${formatNumber(tls)} for TLS` : "") +
        ` = ${formatNumber(leading(broker, load))} vCPUs`,
      `Following: ${formatRate(load.followed.bytes)} at ${formatNumber(estimates.followerShare.value)} of a leader's cost = ${formatNumber(following(broker, load))} vCPUs`,
      `Serving followers and consumers: ${formatRate(servedBytes(broker, load))} × ${formatNumber(servingPerGB(broker, load))} s/GB = ${formatNumber(serving(broker, load))} vCPUs`,
      ...overheadLines(broker, load),
      `Supply: ${machine.vcpu} vCPUs × ${formatNumber(estimates.processor.value)} (${machine.processor}) × ${formatNumber(estimates.jvm.value)} (${jvmLabel(broker.jvm)}) = ${formatNumber(supply(broker))} reference vCPUs`,
      ratioLine(formatNumber(demand), formatNumber(supply(broker)), use),
    ];
    if (partitionUse(broker, load) > use) {
      lines.push(
        `One partition's ${formatRate(load.hottest.bytes)} can use only one vCPU: ${formatPercent(partitionUse(broker, load))}`,
      );
    }
    return lines;
  },
  remedy:
    "Send larger batches (batch.size, linger.ms), have fewer idle partitions, use a faster processor or JVM, or spread a hot topic over more partitions.",
  estimates: (_, load) => [
    "processor",
    "jvm",
    "referenceCpu",
    "cpuPerByte",
    "cpuPerRequest",
    "cpuPerMessage",
    "cpuPerServedByte",
    "followerShare",
    "extraBatchShare",
    "fetchShare",
    "cpuPerVisit",
    "cpuPerReplica",
    ...(load.kafka.tls
      ? (["tlsPerByte", "tlsRequestShare", "cpuPerTlsConnect"] as const)
      : (["cpuPerConnect"] as const)),
    ...(load.kafka.controllers === 0 ? (["controllerCpu"] as const) : []),
  ],
};

/** Without the fetches. It is full at the same load as `cpu`, and unlike it is in proportion to the load. */
export const steadyCpu: Limit = {
  ...cpu,
  worstCatchingUp: true,
  utilization: (broker, load) =>
    Math.max(steadyDemand(broker, load) / supply(broker), partitionUse(broker, load)),
};

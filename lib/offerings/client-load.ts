/** The load in the terms that vendors size and bill by. */
import { max, sum } from "d3-array";
import { crossZoneRate } from "@/lib/model/demand";
import type { Settings } from "@/lib/model/settings";
import type { Topic } from "@/lib/model/topic";
import type { Traffic } from "@/lib/model/traffic";
import { MB } from "@/lib/units/constants";
import { formatNumber, formatRate } from "@/lib/units/format";
import type { ClientLoad, Question, Rates, Reason } from "./offering";

export function clientLoadOf({ topics }: Traffic): ClientLoad {
  const rates = (of: (topic: Topic) => number): Rates => ({
    produced: sum(topics, of),
    consumed: sum(topics, (topic) => of(topic) * topic.workload.consumerGroups),
    replicated: sum(topics, (topic) => of(topic) * (topic.workload.replicationFactor - 1)),
  });
  const workloads = topics.map(({ workload }) => workload);
  return {
    topics,
    average: rates((topic) => topic.averageBytesPerSecond),
    peak: rates((topic) => topic.bytesPerSecond),
    busiest: rates((topic) => topic.bytesPerSecond * topic.workload.skew),
    partitions: sum(workloads, ({ partitions = 1 }) => partitions),
    replicas: sum(workloads, ({ partitions = 1, replicationFactor }) => partitions * replicationFactor),
    retainedBytes: sum(topics, (topic) => topic.retainedBytes),
    connections: sum(
      workloads,
      (each) => each.connections ?? (each.producers ?? 1) + Math.ceil(each.consumerGroups),
    ),
    largestMessageBytes: max(workloads, (each) => each.maxMessageBytes ?? each.messageBytes) ?? 0,
    compacts: workloads.some(({ compaction }) => compaction),
    transactions: workloads.some(({ transactions }) => transactions),
  };
}

/** The share of brokers that are left in the worst failure planned for. */
export function liveShare({ placement: { survive } }: Settings, brokers: number, zones: number): number {
  return survive === "none" ? 1 : 1 - 1 / (survive === "zone" && zones > 1 ? zones : brokers);
}

interface Crossing {
  /** Bytes a second between zones. */
  clients: number;
  replication: number;
  kafka: { followerFetching?: true };
  requires: string[];
}

/** Follower fetching costs a hosted cluster nothing, so it is chosen wherever it is open and saves money. */
export function crossingOf({ load, settings, open, region }: Question, zones: number): Crossing {
  const placement = { ...settings.placement, zones };
  const rate = (followerFetching: boolean, topics: readonly Topic[] = load.topics): number =>
    crossZoneRate(topics, { ...settings, placement, kafka: { ...settings.kafka, followerFetching } });
  const chosen =
    open.followerFetching &&
    region.servicePrices.get("network/cross-zone")?.usd !== 0 &&
    rate(true) < rate(false);
  const fetching = chosen || settings.kafka.followerFetching;
  const unread = load.topics.map((topic) => ({
    ...topic,
    workload: { ...topic.workload, consumerGroups: 0, mirrored: false },
  }));
  const replication = Math.max(0, rate(false, unread) - (load.average.produced * (zones - 1)) / zones);
  return {
    clients: rate(fetching) - replication,
    replication,
    kafka: chosen ? { followerFetching: true } : {},
    requires: fetching ? ["client.rack on every consumer, so that it reads in its own zone"] : [],
  };
}

/** Each topic's partitions under a vendor's throttle on one: as given, else the fewest that stay under it. */
export function partitionsUnder(
  { topics }: ClientLoad,
  ingressMBps: number,
  egressMBps: number,
): number[] | Reason {
  const counts: number[] = [];
  for (const { bytesPerSecond, workload } of topics) {
    const fewest = Math.ceil(
      ((bytesPerSecond * workload.skew) / MB) *
        Math.max(1 / ingressMBps, workload.consumerGroups / egressMBps),
    );
    const { partitions = fewest, name = "The topic" } = workload;
    if (partitions < fewest) {
      const out = Number.isFinite(egressMBps) ? ` in and ${formatRate(egressMBps * MB)} out` : "";
      const reason = `${name} needs ${formatNumber(fewest)} partitions and has ${formatNumber(partitions)}: each is held to ${formatRate(ingressMBps * MB)}${out}.`;
      return { code: "limit", reason };
    }
    counts.push(partitions);
  }
  return counts;
}

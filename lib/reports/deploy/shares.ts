/** Divides a plan's brokers and partitions. Running totals are rounded, so the shares add up to what was priced. */
import { cumsum, sum } from "d3-array";
import type { Recommendation } from "@/lib/model/schema/plan";
import type { FilledWorkload } from "@/lib/model/filled-workload";

/** Its multiples spread evenly between 0 and 1, so that topics of one partition do not meet in one cluster. */
const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

export interface Share {
  brokers: number;
  partitions(inAllClusters: number, topicIndex: number): number;
}

/** Of cluster number `part`, from 1. Each has as many brokers in every zone; the last takes any that do not divide. */
export function shareOf({ brokers, clusters }: Recommendation, zones: number, part: number): Share {
  const brokersUpTo = (cluster: number): number =>
    cluster === clusters ? brokers : zones * Math.ceil((Math.floor(brokers / zones) * cluster) / clusters);
  const [from, to] = [brokersUpTo(part - 1), brokersUpTo(part)];
  return {
    brokers: to - from,
    partitions(all, topicIndex): number {
      const offset = (0.5 + topicIndex * GOLDEN_FRACTION) % 1;
      return Math.floor((all * to) / brokers + offset) - Math.floor((all * from) / brokers + offset);
    },
  };
}

/** A plan that 1.0.0 saved has only a total. Workloads without a count get one each, and share the rest by their bytes. */
export function partitionsOfTotal(total: number, workloads: readonly FilledWorkload[]): number[] {
  const rest = Math.max(0, total - sum(workloads, ({ partitions }) => partitions ?? 1));
  const rates = cumsum(workloads, (each) =>
    each.partitions
      ? 0
      : (each.messagesPerSecond * each.messageBytes * each.peakFactor) / each.compressionRatio,
  );
  const upTo = (index: number): number => Math.round((rest * (rates[index] ?? 0)) / (rates.at(-1) || 1));
  return workloads.map(({ partitions }, index) => partitions ?? 1 + upTo(index) - upTo(index - 1));
}

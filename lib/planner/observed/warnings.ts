/** What an answer says of the snapshot that it rests on. */
import { sum } from "d3-array";
import type { Warning } from "@/lib/model/schema/plan";
import type { ClusterSnapshot } from "@/lib/observe/snapshot";
import { growsForEver, type TopicLoads } from "@/lib/observe/topic-loads";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { counted, formatBytes, formatDuration, formatNumber, formatRate } from "@/lib/units/format";
import type { Scenario } from "../scenario";
import type { CpuFit } from "./cpu-fit";

const DAY_SECONDS = 24 * SECONDS_PER_HOUR;
/** Past these, a difference is worth a sentence. */
const EXTRA_SHARE = 0.1;
const PEAK_CPU_RATIO = 1.25;

function rateMessage({ figures, takenAt }: ClusterSnapshot, { topics, rateFrom }: TopicLoads): string {
  const rate = formatRate(sum(topics, (topic) => topic.bytesPerSecond));
  const over = figures.observedSeconds ? ` over ${formatDuration(figures.observedSeconds)}` : "";
  return {
    observed: `The load is that of the snapshot of ${takenAt.slice(0, 10)}: a mean of ${rate}${over}.`,
    scenario: `The snapshot shows no writes, so the scenario's ${rate} is spread over its topics.`,
    "stored-bytes": `The snapshot has no rates, so ${rate} is inferred from stored bytes and retention. It is too low if a topic is younger than its retention.`,
    idle: "Nothing was written while the snapshot was taken, so only its data and partitions are sized for.",
  }[rateFrom];
}

function cpuMessage({ figures }: ClusterSnapshot, cpu: CpuFit | null): string | false {
  if (!cpu)
    return (
      (figures.cpuCores ?? figures.cpuPercent) !== undefined &&
      "The snapshot's CPU calibrates nothing: that takes its rates, and the scenario's cluster to say what the brokers are."
    );
  const seen = `The brokers kept ${formatNumber(cpu.observed)} cores busy where the model expected ${formatNumber(cpu.predicted)}`;
  if (!cpu.calibration)
    return `${seen}. That is too little to tell what the load costs, so it calibrates nothing.`;
  const { factor, processor } = cpu.calibration;
  return `${seen}, so its CPU costs are multiplied by ${formatNumber(factor)}.${processor ? "" : " Their processor is taken as an m6a's: describe the scenario's cluster to correct that."}`;
}

export function observedWarnings(
  snapshot: ClusterSnapshot,
  { workloads = [], cluster, observedCluster }: Scenario,
  loads: TopicLoads,
  cpu: CpuFit | null,
  aheadHours: number,
): Warning[] {
  const { figures } = snapshot;
  const { topics, rateFrom } = loads;
  const forEver = topics.filter(growsForEver);
  const stored = sum(topics, (topic) => topic.storedBytes);
  const extra =
    sum(workloads, (each) => (each.extraStoredBytes ?? 0) * (each.replicationFactor ?? 1)) -
    sum(forEver, (topic) => (topic.seen.tiered ? 0 : topic.storedBytes));
  const fragile = topics.filter(
    ({ seen, replicationFactor }) =>
      replicationFactor > 1 && (seen.minInSyncReplicas ?? 0) >= replicationFactor,
  );
  const messages: Record<string, string | false | undefined | 0> = {
    observed: rateMessage(snapshot, loads),
    "observed-partial":
      snapshot.partial && "The snapshot is partial: a source failed, so the load may be higher.",
    "observed-briefly":
      rateFrom === "observed" &&
      (figures.observedSeconds ?? 0) < DAY_SECONDS &&
      "The rates are not known to cover a whole day, so they may miss the peak and the true mean. Observe a week or more with Prometheus.",
    "observed-size-assumed":
      rateFrom !== "scenario" &&
      !figures.messageBytes &&
      !(
        topics.some(({ seen }) => seen.messagesPerSecond && seen.bytesPerSecond) ||
        (figures.messagesPerSecond && figures.bytesPerSecond)
      ) &&
      `The snapshot has no message size, so it is taken as ${formatBytes(sum(topics, (topic) => topic.bytesPerSecond) / sum(topics, (topic) => topic.messagesPerSecond))}.`,
    "observed-shares-assumed":
      rateFrom === "observed" &&
      snapshot.topics.length > 1 &&
      snapshot.topics.every((topic) => (topic.bytesPerSecond ?? topic.messagesPerSecond) === undefined) &&
      `The snapshot has no rates by topic, so the total is divided by ${topics.some(({ storedBytes }) => storedBytes) ? "stored bytes and retention" : "partition counts"}. What each topic costs and keeps is a guess.`,
    "observed-floor":
      extra > stored * EXTRA_SHARE &&
      `${formatBytes(extra)} of the ${formatBytes(stored)} on disk is more than the rates and retention explain. Disks are sized for all of it. It may be old data, or the mean rate may be higher than was seen.`,
    "kept-for-ever":
      forEver.length > 0 &&
      `Kept for ever: ${counted(forEver.length, "topic")}, adding ${formatBytes(DAY_SECONDS * sum(forEver, (topic) => topic.bytesPerSecond * topic.replicationFactor))} a day. Room is counted for today's data and ${formatDuration(aheadHours * SECONDS_PER_HOUR)} more, which is not a retention to set.`,
    "observed-min-in-sync":
      fragile.length > 0 &&
      `With one broker down, writes with acks=all stop on ${counted(fragile.length, "topic")}, such as ${fragile[0]?.seen.name}: min.insync.replicas is not under the replication factor.`,
    "observed-brokers":
      cluster &&
      !observedCluster &&
      figures.brokers &&
      figures.brokers !== cluster.brokers &&
      `The snapshot has ${counted(figures.brokers, "broker")} and the scenario's cluster ${formatNumber(cluster.brokers)}. They are taken to be the same machine; if not, describe the running one as the observed cluster.`,
    "observed-cpu": cpuMessage(snapshot, cpu),
    "observed-peak-cpu":
      cpu?.peak &&
      cpu.peak.observed > cpu.peak.predicted * PEAK_CPU_RATIO &&
      `CPU peaked at ${formatNumber(cpu.peak.observed)} cores, and the peak load explains ${formatNumber(cpu.peak.predicted)}. The rest, such as a restart or a replay, is not sized for.`,
  };
  return [
    ...Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : [])),
    ...figures.warnings,
  ];
}

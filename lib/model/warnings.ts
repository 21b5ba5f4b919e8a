/** What a reader should know before signing: first about the scenario, then about one cluster. */
import { KiB, MiB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import {
  formatBytes,
  formatDuration,
  formatNumber,
  formatPercent,
  formatRate,
  formatUsd,
} from "@/lib/units/format";

import { overrideOf } from "./cost/charge";
import { CROSS_ZONE, ownKey } from "./cost/services";
import { crossZoneRate } from "./demand";
import { peakHoursOf } from "./logs/log";
import { evenBrokers, evenerPartitions } from "./logs/partitions";
import { DEFAULT_MEMORY_MAPS, systemLimit } from "./logs/report";
import { takesPmem } from "./machine";
import type { Evaluation, Warning } from "./schema/plan";
import type { Candidate } from "./search/candidate";
import type { FilledWorkload } from "./filled-workload";
import { type Settings, workloadName } from "./settings";
import type { Traffic } from "./traffic";
import { jvmLabel } from "./vocabulary";
import { THROUGHPUT_LIMITS } from "./limits";
import { obstacle } from "./limits/minimum";
import { storage } from "./limits/storage";
import { PROFILES } from "./profiles";
import { mostPressed } from "./sizing";
import { chanceNotSaturated } from "./uncertainty/saturation";

const STALE_AFTER_MONTHS = 6;
const SLOW_REBUILD_HOURS = 24;

/** The fields that a warning's message speaks of, by its code. */
const FIELDS: Record<string, string[]> = {
  "uneven-zones": ["placement.zones"],
  "slow-rebuild": ["placement.rebuildHours"],
  "own-network": ["pricing.overrides"],
};

/** A warning's code and, if it applies, its message. */
const collect = (found: Record<string, string | false | null | undefined>): Warning[] =>
  Object.entries(found).flatMap(([code, message]) =>
    message ? { code, message, ...(FIELDS[code] && { fields: FIELDS[code] }) } : [],
  );

const MOST_NAMES = 5;

function namesOf(workloads: FilledWorkload[], settings: Settings): string {
  const names = workloads
    .slice(0, MOST_NAMES)
    .map((each) => workloadName(each, settings))
    .join(", ");
  return workloads.length > MOST_NAMES ? `${names} and ${workloads.length - MOST_NAMES} more` : names;
}

/** The profile gives way where a zone cannot be survived, which nobody who spread over zones would expect. */
function zoneNotSurvived(settings: Settings): string | false {
  const { profile, placement, scenario } = settings;
  const lowered =
    PROFILES[profile].placement.survive === "zone" &&
    !scenario.placement?.survive &&
    placement.survive === "broker";
  const cause =
    lowered && placement.zones > 1 && obstacle({ ...settings, placement: { ...placement, survive: "zone" } });
  return cause
    ? `It is sized to lose a broker, and would not survive losing a zone: ${cause.reason}.`
    : false;
}

export function scenarioWarnings({ settings, topics }: Traffic): Warning[] {
  const { workloads } = settings;
  const unreplicated = workloads.filter(({ replicationFactor }) => replicationFactor === 1);
  const longPeaks = workloads.filter(
    (each) => each.peakHours !== settings.defaults.workload.peakHours && peakHoursOf(each) < each.peakHours,
  );
  const largest = Math.max(
    ...workloads.map(({ messageBytes, maxMessageBytes = 0 }) => Math.max(messageBytes, maxMessageBytes)),
  );
  return collect({
    "large-messages":
      largest + KiB > MiB &&
      `Messages of ${formatBytes(largest)} pass Kafka's default limit of about 1 MiB. Raise message.max.bytes and replica.fetch.max.bytes on the brokers, max.request.size on producers and max.partition.fetch.bytes on consumers, to at least ${Math.ceil(largest + KiB)}.`,
    "tiered-plugin":
      topics.some(({ tiered }) => tiered) &&
      "Tiered storage needs a RemoteStorageManager plug-in for your object store, which Apache Kafka does not ship.",
    "compacted-not-tiered":
      workloads.some(
        ({ compaction, localRetentionHours = Infinity, retentionHours }) =>
          compaction && localRetentionHours < retentionHours,
      ) && "A compacted topic cannot be tiered, so it stays on the brokers' disks.",
    "zone-not-survived": zoneNotSurvived(settings),
    "no-replication":
      unreplicated.length > 0 &&
      `With one replica, partitions of ${namesOf(unreplicated, settings)} are unavailable while their broker is down, and a lost disk loses their data.`,
    "retention-bytes-without-partitions":
      workloads.some(
        ({ retentionBytes, partitions }) => retentionBytes !== undefined && partitions === undefined,
      ) &&
      "Retention by size is for one partition, so the disks hold only for the advised partition count. Give yours if it differs.",
    "peak-too-long":
      longPeaks.length > 0 &&
      `The peak of ${namesOf(longPeaks, settings)} is taken to last 24 h ÷ the peak factor, since a longer one would raise the mean rate.`,
    "keyed-without-partitions":
      workloads.some(({ keyed, producers }) => keyed && producers === undefined) &&
      "Keyed records make smaller batches, which cost more CPU. Give the number of producers to have that counted.",
  });
}

/** A date that gives only a year or a month counts as its last day. */
function stalePrices({ costs }: Evaluation, today: string | undefined): string | false {
  if (!today) return false;
  const cutoff = new Date(today);
  cutoff.setUTCMonth(cutoff.getUTCMonth() - STALE_AFTER_MONTHS);
  const oldest = cutoff.toISOString().slice(0, 10);
  const stale = costs.filter(
    ({ date, monthlyUsd }) => date !== null && monthlyUsd && date < oldest.slice(0, date.length),
  );
  return (
    stale.length > 0 &&
    `These prices are more than six months old: ${stale.map(({ label, date }) => `${label} (${date})`).join("; ")}. Run "brokerplan prices update", or enter your own.`
  );
}

export function clusterWarnings(
  { broker, tariff }: Candidate,
  cluster: Evaluation,
  traffic: Traffic,
  today: string | undefined,
): Warning[] {
  const { settings, topics } = traffic;
  const full = cluster.limits.some(({ id, utilization }) => id === "storage" && utilization > 1);
  const fullest = full ? storage : mostPressed(broker, traffic, cluster.brokers, THROUGHPUT_LIMITS);
  const crossing = crossZoneRate(topics, settings);
  const { machine, disk, estimates: figures } = broker;
  const { budgetUsd, pricing, placement, workloads } = settings;
  const unpriced = cluster.costs.filter(({ monthlyUsd }) => monthlyUsd === null);
  const counted = workloads.every(({ partitions }) => partitions !== undefined);
  const { type } = disk.storage;
  const { brokers, logs, rebuildHours } = cluster;
  const even = evenBrokers(brokers, placement);
  const evener = workloads.flatMap((each) => {
    const count = evenerPartitions(each, Math.max(even, each.replicationFactor) * (logs?.directories ?? 1));
    return count === null ? [] : `${formatNumber(count)} for ${workloadName(each, settings)}`;
  });
  const { leastChance } = PROFILES[settings.profile];
  const chance = leastChance === null ? 1 : chanceNotSaturated(broker, traffic, brokers);
  return collect({
    "may-saturate":
      leastChance !== null &&
      chance < leastChance &&
      `The chance that this cluster does not saturate is ${formatPercent(chance)}, and the ${settings.profile} profile asks for ${formatPercent(leastChance)}. ${fullest.remedy}`,
    "over-budget":
      budgetUsd !== undefined &&
      cluster.monthlyUsd !== null &&
      cluster.monthlyUsd > budgetUsd &&
      `This is ${formatUsd(cluster.monthlyUsd - budgetUsd)} a month over the budget of ${formatUsd(budgetUsd)}.`,
    "price-unknown":
      unpriced.length > 0 &&
      `The total is unknown, since there is no price for: ${unpriced.map(({ label }) => label).join("; ")}.`,
    "own-network":
      !tariff.region &&
      crossing > 0 &&
      [CROSS_ZONE, ownKey(CROSS_ZONE)].every((key) => overrideOf(settings, key) === undefined) &&
      `${formatRate(crossing)} crosses between zones, and is taken to cost nothing in your own network. A cloud bills it. To compare like with like, enter your own price for ${ownKey(CROSS_ZONE)}.`,
    "commitment-unpriced":
      machine.instance &&
      tariff.rate(machine.instance)?.uncommitted &&
      `The catalogue has no ${pricing.commitment} price for ${machine.name} in ${tariff.id}, so it is billed on demand. Enter your rate as a discount or a price.`,
    "several-clusters":
      cluster.clusters > 1 &&
      `${formatNumber(cluster.brokers)} brokers pass the ${placement.maxBrokersPerCluster} allowed in one cluster, so they form ${formatNumber(cluster.clusters)} clusters. Producers must divide the load among them.`,
    "few-partitions":
      counted &&
      cluster.advice.partitions < cluster.brokers &&
      `${formatNumber(cluster.advice.partitions)} partitions leave some of the ${formatNumber(cluster.brokers)} brokers leading none. Use at least as many partitions as brokers.`,
    "uneven-zones":
      brokers % placement.zones !== 0 &&
      (brokers < placement.zones
        ? `${brokers} of the ${placement.zones} zones can have a broker. If that is all you use, lower the zones.`
        : `${formatNumber(brokers)} brokers do not divide among ${placement.zones} zones. Each zone holds its share of the copies, so those in the smallest work as hard as in a cluster of ${formatNumber(even)}, and their use is shown.`),
    "uneven-partitions":
      evener.length > 0 &&
      `Replicas are whole, so some disks hold more than others, and the fullest is sized. Partition counts that divide evenly: ${evener.slice(0, MOST_NAMES).join(", ")}.`,
    "slow-rebuild":
      placement.rebuildHours === undefined &&
      rebuildHours != null &&
      rebuildHours > SLOW_REBUILD_HOURS &&
      `Refilling a broker's lost disks takes ${formatDuration(rebuildHours * SECONDS_PER_HOUR)} at the peak load, with its partitions a replica short. Set a time to rebuild within, to limit that.`,
    "memory-maps":
      logs &&
      logs.memoryMaps > DEFAULT_MEMORY_MAPS &&
      `${formatNumber(logs.segments)} segments on a broker, with two mapped indexes each, pass Linux's default vm.max_map_count of ${formatNumber(DEFAULT_MEMORY_MAPS, 5)}, and the broker would crash. Set it to ${systemLimit(logs.memoryMaps)}, and the limit on open files to ${systemLimit(logs.openFiles)}, as the exports do.`,
    "object-store-outage":
      logs?.objectStoreOutageHours != null &&
      `If the object store is down, no tiered segment is deleted, and the disks last ${formatDuration(logs.objectStoreOutageHours * SECONDS_PER_HOUR)} at the peak load.`,
    "volatile-storage":
      type === "tmpfs" && "tmpfs loses its data on every restart. Use it for tests, not for production.",
    "local-disks":
      disk.ephemeral &&
      type !== "tmpfs" &&
      "Local disks are lost with their instance, so a replacement copies all of its data from the other brokers.",
    "pmem-unavailable":
      type === "pmem" &&
      !takesPmem(machine) &&
      "Optane pmem needs a Xeon server of your own, so this cluster cannot be ordered.",
    "pmem-rates":
      type === "pmem" &&
      !disk.rated &&
      disk.storage.mode !== "pafka" &&
      "The pmem rate is that of six modules under the Pafka fork. Stock Kafka on a pmem file system may reach less, and Intel discontinued Optane in 2022.",
    "size-not-given":
      type !== "tmpfs" &&
      !Number.isFinite(disk.capacityBytes) &&
      "The disks' size is not given, so retention is not checked.",
    "assumed-processor":
      cluster.bottleneck === "cpu" &&
      figures.processor.grade === "assumed" &&
      `CPU sets this broker count, and the factor for ${machine.processor} is assumed. A benchmark on ${machine.name} would replace it.`,
    "assumed-jvm":
      figures.jvm.grade === "assumed" &&
      figures.jvm.high > figures.jvm.low &&
      (cluster.bottleneck === "cpu" || settings.kafka.jvm !== undefined) &&
      `The factor for ${jvmLabel(broker.jvm)} on this processor is assumed: no study measured it.`,
    "stale-prices": stalePrices(cluster, today),
  });
}

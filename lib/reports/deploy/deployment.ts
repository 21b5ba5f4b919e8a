/** One cluster of the chosen plan, in the terms that every deployment file needs. */
import { InputError } from "@/lib/errors/input-error";
import { BATCH_OVERHEAD_BYTES, RECORD_OVERHEAD_BYTES } from "@/lib/model/topic";
import { builtInCatalog } from "@/lib/catalog";
import { withPlannedSegments } from "@/lib/model/answer";
import { volumeOf } from "@/lib/model/cost/bill";
import { isTiered } from "@/lib/model/logs/segments";
import { realZones } from "@/lib/model/regional";
import type { Recommendation } from "@/lib/model/schema/plan";
import type { FilledWorkload } from "@/lib/model/filled-workload";
import { resolveSettings, type Settings } from "@/lib/model/settings";
import { minInSyncReplicas } from "@/lib/model/survival";
import { MiB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import { provenanceOf } from "../document";
import { clusterName, oneLine, partNotice, recommendationOf, type Subject, titleOf } from "../subject";
import { partitionsOfTotal, type Share, shareOf } from "./shares";
import { topicNames } from "./topic-names";
import { profileOfPlan } from "@/lib/model/profiles";

export type Config = Record<string, string | number | boolean>;

export interface Topic {
  name: string;
  workload: FilledWorkload;
  partitions: number;
  config: Config;
}

export interface Deployment {
  name: string;
  chosen: Recommendation;
  settings: Settings;
  /** In this one cluster. */
  brokers: number;
  /** How many brokers are also controllers; 0 where those have machines of their own. */
  combinedControllers: number;
  /** Those that have partitions in this cluster. */
  topics: Topic[];
  tiered: boolean;
  /** The disks form one RAID 0 array, and so one log directory. */
  striped: boolean;
  /** The first lines of the file, without a comment sign. */
  heading: string[];
}

export const hoursInMs = (hours: number): number => Math.round(hours * SECONDS_PER_HOUR * 1000);

/** The size to allow for a batch or request, or undefined where Kafka's defaults of about 1 MiB are enough. */
export function largeBatchBytes({
  messageBytes,
  maxMessageBytes,
  batchBytes,
}: FilledWorkload): number | undefined {
  const bytes = Math.max(
    batchBytes,
    Math.max(messageBytes, maxMessageBytes ?? 0) + RECORD_OVERHEAD_BYTES + BATCH_OVERHEAD_BYTES,
  );
  // Sizes in a scenario are means, so a message may be larger: twice the mean, within a Java int.
  return bytes > MiB ? Math.min(2047, Math.ceil((2 * bytes) / MiB)) * MiB : undefined;
}

function topicConfig(workload: FilledWorkload, settings: Settings): Config {
  const { compaction, retentionHours, retentionBytes, replicationFactor } = workload;
  const { kafka } = settings;
  return {
    ...(compaction
      ? {
          "cleanup.policy": "compact",
          ...(compaction.dirtyRatio !== undefined && { "min.cleanable.dirty.ratio": compaction.dirtyRatio }),
        }
      : {
          "retention.ms": hoursInMs(retentionHours),
          ...(retentionBytes && { "retention.bytes": Math.ceil(retentionBytes) }),
        }),
    "segment.bytes": workload.segmentBytes,
    "segment.ms": hoursInMs(workload.segmentHours),
    "min.insync.replicas": Math.min(replicationFactor, minInSyncReplicas(kafka, replicationFactor)),
    ...(isTiered(workload) && {
      "remote.storage.enable": true,
      "local.retention.ms": hoursInMs(workload.localRetentionHours ?? 0),
    }),
  };
}

function topicsOf(
  settings: Settings,
  { advice, topics }: Recommendation,
  names: string[],
  share: Share,
): Topic[] {
  const counts =
    topics?.map(({ partitions }) => partitions) ?? partitionsOfTotal(advice.partitions, settings.workloads);
  return settings.workloads
    .map((filled, index) => {
      const { segmentBytes, segmentHours } = topics?.[index] ?? filled;
      const workload = { ...filled, segmentBytes, segmentHours };
      return {
        name: names[index]!,
        workload,
        partitions: share.partitions(counts[index]!, index),
        config: topicConfig(workload, settings),
      };
    })
    .filter(({ partitions }) => partitions > 0);
}

export function deploymentOf(subject: Subject): Deployment {
  const chosen = recommendationOf(subject);
  const scenario = { ...subject.scenario, profile: profileOfPlan(subject.plan) };
  // The disks of a plan that 1.0.0 saved have no room for Kafka's default segments either.
  const asked = resolveSettings(
    chosen.kafka ? { ...scenario, kafka: chosen.kafka } : withPlannedSegments(scenario),
  );
  const region = builtInCatalog.region(chosen.region);
  const placed = realZones(asked, region ? [region] : [], builtInCatalog)?.placement;
  const settings = { ...asked, placement: Object.assign({}, asked.placement, placed) };
  const { type, disks = 1 } = chosen.storage;
  const { zones } = settings.placement;
  const { clusters } = chosen;
  const { part = 1 } = subject;
  if (!(Number.isInteger(part) && part >= 1 && part <= clusters))
    throw new InputError([
      { path: "part", message: `expected a cluster from 1 to ${clusters}, got ${part}` },
    ]);
  const share = shareOf(chosen, zones, part);
  const { brokers } = share;
  const { names, renamed } = topicNames(scenario);
  return {
    name: clusterName(subject, clusters),
    chosen,
    settings,
    brokers,
    combinedControllers: chosen.controllers.count > 0 ? 0 : brokers >= 3 ? 3 : 1,
    topics: topicsOf(settings, chosen, names, share),
    tiered: settings.workloads.some(isTiered),
    striped: disks > 1 && volumeOf(builtInCatalog, type)?.sets !== undefined,
    heading: [
      `Scenario: ${titleOf(subject)}`,
      `Plan: ${chosen.headline}`,
      provenanceOf(subject),
      ...(clusters > 1 ? [partNotice(subject, clusters)] : []),
      ...renamed,
    ],
  };
}

/** `#` starts a comment in properties files, YAML and HCL alike. */
export const commented = (lines: readonly string[]): string =>
  lines.map((line) => `# ${/^ */.exec(line)?.[0]}${oneLine(line)}`.trimEnd()).join("\n");

export const configLines = (config: Config): string[] =>
  Object.entries(config).map(([key, value]) => `${key}=${value}`);

/** A scenario with every default filled in. */
import { sum } from "d3-array";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { InputError, type InputIssue } from "@/lib/errors/input-error";
import { type Defaults, defaultsFor } from "./defaults";
import { type Filled, type FilledWorkload, filledWorkload } from "./filled-workload";
import { localHoursOf } from "./logs/segments";
import type { Server } from "./schema/hardware";
import type { Plan } from "./schema/plan";
import type { Kafka, Placement, Pricing, SizingScenario } from "./schema/scenario";
import { isMirrored, workloadsOf } from "./workloads";
import { DEFAULT_PROFILE } from "./profiles";
import type { LimitId, ProfileId } from "./vocabulary";

export interface Settings {
  profile: ProfileId;
  workloads: FilledWorkload[];
  kafka: Filled<Kafka, Defaults["kafka"]>;
  placement: Filled<Placement, Defaults["placement"]>;
  pricing: Filled<Pricing, Defaults["pricing"]>;
  targets: Record<LimitId, number>;
  servers: Server[];
  budgetUsd: number | undefined;
  /** Why these differ from what the scenario asks. */
  adjustments?: Plan["warnings"];
  /** What each field would be if it were left empty. */
  defaults: Defaults;
  /** Workloads inherit from `kafka`, so other settings come from a changed copy of this, not of the fields above. */
  scenario: SizingScenario;
}

export const javaVersion = (jvm: string): number => Number(jvm.split("-")[1]);
export const oldestJava = (kafkaVersion: "3" | "4"): number => (kafkaVersion === "4" ? 17 : 8);

/** For a sentence: "orders", or "workload 4" where it has no name. */
export const workloadName = (workload: FilledWorkload, { workloads }: Settings): string =>
  workload.name ??
  (workloads.length > 1
    ? `workload ${workloads.findIndex(({ path }) => path === workload.path) + 1}`
    : "the workload");

function shareOut(workloads: FilledWorkload[]): void {
  const rate = (each: FilledWorkload): number =>
    (each.messagesPerSecond * each.messageBytes) / each.compressionRatio;
  const peak = (each: FilledWorkload): number => rate(each) * each.peakFactor;
  const stored = (each: FilledWorkload): number =>
    each.compaction
      ? (each.compaction.keys * each.messageBytes) / each.compressionRatio
      : rate(each) * localHoursOf(each) * SECONDS_PER_HOUR;
  const [allPeak, allStored] = [sum(workloads, peak) || 1, sum(workloads, stored) || 1];
  for (const each of workloads) each.loadShare = Math.max(peak(each) / allPeak, stored(each) / allStored);
}

function contradictions({ workloads, kafka }: Settings): InputIssue[] {
  const issues: InputIssue[] = [];
  workloads.forEach((workload) => {
    const {
      path: at,
      messagesPerSecond: rate,
      messagesPerSecondRange: range,
      consumerGroups,
      laggingGroups,
    } = workload;
    if (laggingGroups > consumerGroups) {
      const message = `expected at most the ${consumerGroups} consumer groups, got ${laggingGroups}`;
      issues.push({ path: `${at}.laggingGroups`, message });
    }
    const largest =
      Math.max(workload.maxMessageBytes ?? 0, workload.messageBytes) / workload.compressionRatio;
    if (largest > workload.segmentBytes) {
      const message = `expected room for a message of ${Math.ceil(largest)} B, got ${workload.segmentBytes}`;
      issues.push({
        path: workload.segmentBytes === kafka.segmentBytes ? "kafka.segmentBytes" : `${at}.segmentBytes`,
        message,
      });
    }
    if (range && (range.low > rate || range.high < rate)) {
      const message = `expected a range that holds the rate of ${rate}, got ${range.low} to ${range.high}`;
      issues.push({ path: `${at}.messagesPerSecondRange`, message });
    }
  });
  if (workloads.length === 0) issues.push({ path: "workload", message: "is required" });
  else if (workloads.every(({ messagesPerSecond }) => messagesPerSecond === 0))
    issues.push({
      path: `${workloads[0]?.path}.messagesPerSecond`,
      message: "expected a number above 0, got 0",
    });
  if (kafka.jvm && javaVersion(kafka.jvm) < oldestJava(kafka.version)) {
    const older = kafka.version === "4" ? ", or version 3 of Kafka" : "";
    const message = `Kafka ${kafka.version} brokers need Java ${oldestJava(kafka.version)} or later: choose a newer JVM${older}`;
    issues.push({ path: "kafka.jvm", message, ...(older && { fields: ["kafka.version"] }) });
  }
  return issues;
}

function fill<Given extends object, Table extends object>(
  given: Given | undefined,
  table: Table,
): Filled<Given, Table> {
  // Not a spread, whose result V8 would give a new shape in every plan.
  const filled: Record<string, unknown> = Object.assign({}, table, given);
  for (const field in table) filled[field] ??= table[field];
  return filled as Filled<Given, Table>;
}

/** Refuses nothing, so it serves a scenario that is still being typed. */
export function filledSettings(scenario: SizingScenario): Settings {
  const defaults = defaultsFor(scenario);
  const { profile = DEFAULT_PROFILE } = scenario;
  const kafka = fill(scenario.kafka, defaults.kafka);
  const workloads = workloadsOf(scenario).map((given, index): FilledWorkload => {
    const listed = scenario.workload ? index - 1 : index;
    const path = listed < 0 ? "workload" : `workloads.${listed}`;
    return filledWorkload(given, defaults.workload, kafka, { path, mirrored: isMirrored(given, scenario) });
  });
  shareOut(workloads);
  return {
    profile,
    workloads,
    kafka,
    placement: fill(scenario.placement, defaults.placement),
    pricing: fill(scenario.pricing, defaults.pricing),
    targets: {
      ...defaults.targets,
      ...Object.fromEntries(Object.entries(scenario.targets ?? {}).filter(([, share]) => share)),
    },
    servers: scenario.servers ?? [],
    budgetUsd: scenario.goals?.monthlyUsd,
    defaults,
    scenario,
  };
}

export function resolveSettings(scenario: SizingScenario): Settings {
  const settings = filledSettings(scenario);
  const issues = contradictions(settings);
  if (issues.length > 0) throw new InputError(issues);
  return settings;
}

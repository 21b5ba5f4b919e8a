/** The fields that a scenario left empty, with what filled each. */
import { KAFKA_CHECK_SECONDS, KAFKA_SEGMENTS } from "./logs/segments";
import type { Plan } from "./schema/plan";
import type { Settings } from "./settings";
import { minInSyncReplicas } from "./survival";
import { workloadsOf } from "./workloads";

export function assumptionsOf({ scenario, defaults, profile, kafka }: Settings): Plan["assumptions"] {
  const assumed = new Map<string, string>(scenario.profile ? [] : [["profile", profile]]);
  function note(section: string, given: Record<string, unknown> | undefined, table: object): void {
    for (const [field, value] of Object.entries(table))
      if (given?.[field] === undefined) assumed.set(`${section}.${field}`, String(value));
  }
  note("kafka", scenario.kafka, defaults.kafka);
  for (const workload of workloadsOf(scenario)) {
    note("workload", workload, defaults.workload);
    const { segmentBytes = kafka.segmentBytes, segmentHours = kafka.segmentHours } = workload;
    if (!kafka.fitSegments) note("kafka", { segmentBytes, segmentHours }, KAFKA_SEGMENTS);
  }
  note("kafka", scenario.kafka, {
    retentionCheckSeconds: KAFKA_CHECK_SECONDS,
    minInSyncReplicas: minInSyncReplicas(kafka, kafka.replicationFactor),
  });
  note("targets", scenario.targets, { storage: defaults.targets.storage });
  note("placement", scenario.placement, defaults.placement);
  note("pricing", scenario.pricing, defaults.pricing);
  return [...assumed].map(([field, value]) => ({ field, value }));
}

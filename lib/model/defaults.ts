/** What fills the fields that a scenario leaves empty. The model reads it only through `Settings`. */
import type { Kafka, Placement, Pricing, SizingScenario, Workload } from "./schema/scenario";
import type { LimitId } from "./vocabulary";
import { workloadsOf } from "./workloads";
import { DEFAULT_PROFILE, type Profile, PROFILES } from "./profiles";
import { leftWithoutZone, quorumWithoutZone, replicasToWrite } from "./survival";

export const WORKLOAD_DEFAULTS = {
  peakHours: 4,
  compressionRatio: 1,
  consumerGroups: 2,
  retentionHours: 24,
  batchBytes: 16384,
  lingerMs: 5,
  keyed: false,
  allowedLagSeconds: 30,
} satisfies Partial<Workload>;

const KAFKA_DEFAULTS = {
  version: "4",
  replicationFactor: 3,
  acks: "all",
  tls: true,
  fsync: false,
  followerFetching: false,
  controllers: 3,
  controllerVcpu: 2,
  controllerMemoryGiB: 8,
} satisfies Kafka;

const PLACEMENT_DEFAULTS = {
  regions: ["aws/us-east-1"],
  zones: 3,
  outageMinutes: 30,
  recoveryHours: 6,
  maxBrokersPerCluster: 60,
  // The largest single volume. More on one broker takes days to rebalance.
  maxVolumeGiBPerBroker: 65536,
} satisfies Placement;

const PRICING_DEFAULTS = {
  commitment: "on-demand",
  sustainedUse: true,
  discountPercent: 0,
} satisfies Pricing;

/** From Amazon MSK's guidance (CPU) and Cruise Control's capacity thresholds (disk and network). */
const TARGET_DEFAULTS: Record<Exclude<LimitId, "storage">, number> = {
  "disk-write": 0.8,
  "disk-read": 0.8,
  "disk-iops": 0.8,
  "network-in": 0.8,
  "network-out": 0.8,
  cpu: 0.6,
  memory: 1,
  partitions: 1,
  pipeline: 0.8,
  recovery: 1,
  rebuild: 1,
  minimum: 1,
};

type Survive = NonNullable<Placement["survive"]>;

/** In the shape of a scenario. `placement` also has the profile's `rebuildHours`, if it sets one. */
export interface Defaults {
  workload: typeof WORKLOAD_DEFAULTS & Profile["workload"];
  kafka: typeof KAFKA_DEFAULTS;
  placement: typeof PLACEMENT_DEFAULTS & Omit<Profile["placement"], "rebuildHours">;
  pricing: typeof PRICING_DEFAULTS;
  targets: Record<LimitId, number>;
}

function survivable(scenario: SizingScenario, wanted: Survive): Survive {
  const { kafka = {}, placement = {} } = scenario;
  const factors = workloadsOf(scenario).map(
    (each) => each.replicationFactor ?? kafka.replicationFactor ?? KAFKA_DEFAULTS.replicationFactor,
  );
  // Whoever asks for one replica throughout has given up surviving a failure.
  if (factors.length > 0 && factors.every((factor) => factor === 1)) return "none";
  if (wanted !== "zone") return wanted;
  const zones = placement.zones ?? PLACEMENT_DEFAULTS.zones;
  const holds =
    factors.every(
      (factor) => factor === 1 || leftWithoutZone(factor, zones) >= replicasToWrite(kafka, factor),
    ) &&
    quorumWithoutZone(kafka.controllers ?? KAFKA_DEFAULTS.controllers, {
      controllerZones: placement.controllerZones,
      zones,
    }).holds;
  return holds ? "zone" : "broker";
}

export function defaultsFor(scenario: SizingScenario): Defaults {
  const { workload, placement, storageTarget } = PROFILES[scenario.profile ?? DEFAULT_PROFILE];
  return {
    workload: Object.assign({}, workload, WORKLOAD_DEFAULTS),
    kafka: KAFKA_DEFAULTS,
    placement: Object.assign({}, PLACEMENT_DEFAULTS, placement, {
      survive: survivable(scenario, placement.survive),
    }),
    pricing: PRICING_DEFAULTS,
    targets: Object.assign({}, TARGET_DEFAULTS, { storage: storageTarget }),
  };
}

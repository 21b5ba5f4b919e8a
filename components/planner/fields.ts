/** Every field of a scenario: its place, its name in the URL and its control. The form and the link both read this. */
import { jvmLabel, limitName, SEARCHED_JVMS, TARGET_IDS } from "@/lib/model/vocabulary";
import type { QuantityKind } from "@/lib/units/parse";

export interface QuantityControl {
  type: "quantity";
  kind: QuantityKind;
  unit?: string;
  required?: boolean;
}

export type Control =
  | QuantityControl
  | { type: "choice"; options: [value: string, label: string][]; required?: boolean }
  /** A `share` is stored from 0 to 1 and typed as a percentage. `json` has an editor or a view of its own. */
  | { type: "flag" | "text" | "region" | "share" | "list" | "json" };

export interface FieldSpec {
  path: string;
  /** Links are kept and sent around: never rename one of these. */
  param: string;
  label: string;
  hint?: string;
  /** Shown while the field is empty, where the scenario has no default for it. */
  empty?: string;
  control: Control;
}

export const quantity = (kind: QuantityKind, unit?: string): QuantityControl => ({
  type: "quantity",
  kind,
  unit,
});
export const choice = (options: Record<string, string>): Control => ({
  type: "choice",
  options: Object.entries(options),
});
const NUMBER = quantity("number");
const RATIO = quantity("ratio");
const HOURS = quantity("duration", "h");
const BYTES = quantity("bytes");
const GIB = quantity("bytes", "GiB");
const USD = quantity("usd");
const RATE = quantity("message-rate");
const FLAG: Control = { type: "flag" };
const LIST: Control = { type: "list" };
const JSON_VALUE: Control = { type: "json" };

export function field(
  path: string,
  label: string,
  control: Control,
  more: Partial<FieldSpec> = {},
): FieldSpec {
  return { path, label, control, param: path.slice(path.lastIndexOf(".") + 1), ...more };
}

export const LOAD_FIELDS = [
  field(
    "workload.messagesPerSecond",
    "Message rate",
    { ...RATE, required: true },
    { param: "rate", hint: "a second" },
  ),
  field(
    "workload.messageBytes",
    "Message size",
    { ...quantity("bytes"), required: true },
    { param: "size", hint: "before compression" },
  ),
  field("workload.retentionHours", "Retention", HOURS, { param: "retention", hint: "such as 12h or 7d" }),
  field("workload.consumerGroups", "Consumer groups", NUMBER, {
    param: "consumers",
    hint: "each reads it all",
  }),
];

/** A fact about the traffic that only the user knows, so the first screen asks for it. */
export const PEAK_FIELD = field("workload.peakFactor", "Peak factor", RATIO, { hint: "peak ÷ average" });

export const TRAFFIC_FIELDS = [
  field("workload.peakHours", "Peak lasts", HOURS, { hint: "a day" }),
  field("workload.compressionRatio", "Compression", RATIO, { hint: "original ÷ compressed" }),
  field("workload.messagesPerSecondRange.low", "Rate at least", RATE, {
    param: "rateLow",
    hint: "nine times in ten",
  }),
  field("workload.messagesPerSecondRange.high", "Rate at most", RATE, {
    param: "rateHigh",
    hint: "nine times in ten",
  }),
  field("workload.partitions", "Partitions", NUMBER, { empty: "recommend" }),
  field("workload.producers", "Producers", NUMBER, { empty: "recommend" }),
  field("workload.connections", "Connections", NUMBER, { hint: "to all brokers", empty: "estimate" }),
  field("workload.maxMessageBytes", "Largest message", BYTES),
  field("workload.transactions", "Transactions", FLAG, { empty: "Not stated" }),
  field("workload.retentionBytes", "Retention by size", BYTES, { hint: "of one partition", empty: "off" }),
  field("workload.extraStoredBytes", "Stored besides", BYTES, { hint: "one copy, beyond retention" }),
  field("workload.standIn", "Stands in for observed topics", FLAG, { empty: "No" }),
  field("workload.batchBytes", "Batch size", BYTES, { hint: "batch.size" }),
  field("workload.lingerMs", "Linger", quantity("duration", "ms"), { hint: "linger.ms" }),
  field("workload.keyed", "Keyed messages", FLAG),
  field("workload.skew", "Skew", RATIO, { hint: "busiest broker ÷ mean" }),
  field("workload.laggingGroups", "Lagging groups", NUMBER, { hint: "they read from disk" }),
  field("workload.allowedLagSeconds", "Lag kept in cache", quantity("duration", "s")),
  field("workload.compaction.keys", "Compacted keys", NUMBER, { hint: "turns on compaction", empty: "off" }),
  field("workload.compaction.dirtyRatio", "Uncleaned share", { type: "share" }),
  field("workload.name", "Workload name", { type: "text" }, { param: "topic" }),
  field("workload.replicationFactor", "Own replication", NUMBER, {
    param: "topicReplication",
    hint: "this workload only",
  }),
  field("workload.localRetentionHours", "Own local retention", HOURS, {
    param: "topicLocalRetention",
    hint: "this workload only",
  }),
  field("workload.segmentBytes", "Own segment size", BYTES, {
    param: "topicSegmentBytes",
    hint: "this workload only",
  }),
  field("workload.segmentHours", "Own segment age", HOURS, {
    param: "topicSegmentHours",
    hint: "this workload only",
  }),
];

const KAFKA_FIELDS = [
  field("kafka.version", "Version", choice({ 4: "Kafka 4", 3: "Kafka 3" }), { param: "kafka" }),
  field(
    "kafka.jvm",
    "JVM",
    { type: "choice", options: SEARCHED_JVMS.map((jvm) => [jvm, jvmLabel(jvm)]) },
    { empty: "Best of all" },
  ),
  field("kafka.replicationFactor", "Replication factor", NUMBER),
  field("kafka.minInSyncReplicas", "Min. in-sync", NUMBER, { empty: "replicas − 1" }),
  field("kafka.acks", "Acks", choice({ all: "all", 1: "1", 0: "0" })),
  field("kafka.tls", "TLS", FLAG),
  field("kafka.fsync", "Fsync every batch", FLAG),
  field("kafka.followerFetching", "Follower fetching", FLAG, { empty: "Recommend" }),
  field("kafka.localRetentionHours", "Local retention", HOURS, {
    hint: "turns on tiering",
    empty: "recommend",
  }),
  field("kafka.segmentBytes", "Segment size", BYTES, { hint: "segment.bytes", empty: "recommend" }),
  field("kafka.segmentHours", "Segment age", HOURS, { hint: "segment.ms", empty: "recommend" }),
  field("kafka.fitSegments", "Fit segments", FLAG, { hint: "to each retention", empty: "In a plan" }),
  field("kafka.retentionCheckSeconds", "Retention check", quantity("duration", "s"), {
    hint: "every",
    empty: "recommend",
  }),
  field("kafka.controllers", "Controllers", NUMBER, { hint: "0: inside the brokers", empty: "recommend" }),
  field("kafka.controllerVcpu", "Controller vCPUs", NUMBER),
  field("kafka.controllerMemoryGiB", "Controller memory", GIB),
];

export const REGIONS_FIELD = field("placement.regions", "Region", LIST, { param: "region" });
export const STORAGE_FIELD = field("placement.storage", "Storage", LIST);
export const FAMILIES_FIELD = field("placement.families", "Instance families", LIST);
export const INSTANCES_FIELD = field("placement.instances", "Instances", LIST);

const PLACEMENT_FIELDS = [
  field("placement.zones", "Zones", NUMBER),
  field("placement.controllerZones", "Controller zones", NUMBER, { empty: "the same" }),
  field(
    "placement.survive",
    "Survive losing",
    choice({ none: "nothing", broker: "a broker", zone: "a zone" }),
  ),
  field("placement.outageMinutes", "Outage length", quantity("duration", "min")),
  field("placement.recoveryHours", "Recover within", HOURS),
  field("placement.rebuildHours", "Rebuild within", HOURS, { hint: "after losing disks", empty: "no limit" }),
  field("placement.minVcpu", "Min. vCPUs", NUMBER),
  field("placement.minMemoryGiB", "Min. memory", GIB),
  field("placement.maxBrokersPerCluster", "Max. brokers", NUMBER, { hint: "in one cluster" }),
  field("placement.maxVolumeGiBPerBroker", "Max. volume", GIB, { hint: "on one broker" }),
];

const TARGET_FIELDS = TARGET_IDS.map((id) =>
  field(`targets.${id}`, limitName(id), { type: "share" }, { param: `target.${id}` }),
);

const PRICING_FIELDS = [
  field(
    "pricing.commitment",
    "Commitment",
    choice({ "on-demand": "On demand", "one-year": "One year", "three-year": "Three years" }),
  ),
  field("pricing.discountPercent", "Discount", quantity("percent"), { hint: "off the cloud bill" }),
  field("pricing.sustainedUse", "Sustained use", FLAG, { hint: "Google Cloud only" }),
  field("pricing.electricityUsdPerKwh", "Electricity", USD, { hint: "per kWh, own servers" }),
  field("pricing.pue", "PUE", RATIO, { hint: "own servers" }),
  field("pricing.staffUsdPerMonth", "Staff, self-run", USD, { hint: "a month" }),
  field("pricing.managedStaffUsdPerMonth", "Staff, managed", USD, { hint: "a month" }),
];

const GOAL_FIELDS = [
  field("goals.monthlyUsd", "Budget", USD, { param: "budget", hint: "a month" }),
  field("goals.p99Ms", "Latency goal", quantity("duration", "ms"), { hint: "99th percentile" }),
  field("growth.monthlyPercent", "Growth", quantity("percent"), { param: "growth", hint: "a month" }),
  field("standby.region", "Standby region", { type: "region" }, { param: "standby", empty: "None" }),
  field(
    "standby.topics",
    "Mirrored topics",
    { type: "list" },
    { param: "standbyTopics", hint: "all, or payments.*" },
  ),
  field("growth.months", "Horizon", NUMBER, { hint: "months" }),
];

export const PROFILE_FIELD = field(
  "profile",
  "Profile",
  choice({ production: "Production", development: "Development", exact: "Exactly as typed" }),
  { hint: "fills empty fields" },
);

export const NAME_FIELD = field("name", "Scenario name", { type: "text" });

/** The folded sections of the form, in order. */
export const SECTIONS = {
  traffic: { title: "Traffic shape", fields: TRAFFIC_FIELDS },
  kafka: { title: "Kafka and JVM", fields: KAFKA_FIELDS },
  placement: { title: "Placement and failure", fields: PLACEMENT_FIELDS },
  targets: { title: "Highest use allowed", fields: TARGET_FIELDS },
  pricing: { title: "Pricing", fields: PRICING_FIELDS },
  goals: { title: "Budget, latency, growth and standby", fields: GOAL_FIELDS },
};

export const EVIDENCE_FIELD = field("evidence", "Benchmark runs", JSON_VALUE);

export const ALL_FIELDS: FieldSpec[] = [
  NAME_FIELD,
  PROFILE_FIELD,
  ...LOAD_FIELDS,
  PEAK_FIELD,
  REGIONS_FIELD,
  STORAGE_FIELD,
  FAMILIES_FIELD,
  INSTANCES_FIELD,
  ...Object.values(SECTIONS).flatMap(({ fields }) => fields),
  field("workloads", "Workloads", JSON_VALUE),
  field("servers", "Own servers", JSON_VALUE),
  field("offerings", "Offerings compared", JSON_VALUE),
  field("quotes", "Quotes", JSON_VALUE),
  field("pricing.overrides", "Own prices", JSON_VALUE, { param: "prices" }),
  field("pricing.familyDiscountPercent", "Family discounts", JSON_VALUE),
  field("growth.points", "Growth figures", JSON_VALUE, { param: "growthPoints" }),
  field("cluster", "Your cluster", JSON_VALUE),
  field("observedCluster", "Cluster observed", JSON_VALUE),
  field("observedCpu", "CPU observed", JSON_VALUE),
  field("owners", "Owners", JSON_VALUE),
  field("pricing.invoiceUsd", "Invoice", USD),
  EVIDENCE_FIELD,
  field("chosen", "Chosen cluster", { type: "text" }),
];

export const isWithin = (path: string, parent: string): boolean => `${path}.`.startsWith(`${parent}.`);

/** The field that an issue at `path` is about. */
export const fieldAt = (path: string): FieldSpec | undefined =>
  ALL_FIELDS.find((spec) => isWithin(path, spec.path));

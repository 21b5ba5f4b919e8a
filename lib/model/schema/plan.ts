/** What `plan` and `check` answer. Every sentence and line of arithmetic is written by the model. */
import * as z from "zod";
import { GRADES, PROFILE_IDS, STATE_IDS } from "../vocabulary";
import { budgetSchema } from "./budget";
import { calibrationSchema } from "./calibration";
import { clusterSchema, storageSchema } from "./hardware";
import { optionSchema, unavailableSchema } from "./option";
import { arithmetic, costRowSchema, limitId, SINCE_2, topicLayoutSchema, usd } from "./parts";
import { kafkaSchema } from "./scenario";

export const warningSchema = z
  .object({
    code: z.string(),
    message: z.string(),
    fields: z.array(z.string()).max(20).optional().describe("The scenario fields that the message speaks of"),
  })
  .meta({ id: "Warning" });
export type Warning = z.infer<typeof warningSchema>;

export const estimateSchema = z
  .object({
    id: z.string(),
    label: z.string(),
    value: z.number(),
    low: z.number(),
    high: z.number(),
    unit: z.string(),
    grade: z.enum(GRADES),
    source: z.string(),
    date: z.string().nullable(),
  })
  .meta({ id: "Figure", description: "`low` to `high` holds the true value four times in five" });
export type Estimate = z.infer<typeof estimateSchema>;

export const demandSchema = z.object({
  ingressBytesPerSecond: z.number(),
  diskWriteBytesPerSecond: z.number(),
  networkInBytesPerSecond: z.number(),
  networkOutBytesPerSecond: z.number(),
  storedBytes: z.number(),
  tieredBytes: z.number(),
  crossZoneBytesPerSecond: z.number(),
  arithmetic,
});
export type Demand = z.infer<typeof demandSchema>;

export const limitUseSchema = z
  .object({
    id: limitId,
    label: z.string(),
    utilization: z
      .number()
      .describe("Demand ÷ supply in the worst state planned for; above 1 when overloaded"),
    target: z.number(),
    brokersNeeded: z
      .number()
      .nullable()
      .describe(
        "For this limit alone: in a plan with the best volumes of the type, in a check with those given. null if no count is enough",
      ),
    state: z.enum(STATE_IDS).describe("The worst state"),
    states: z
      .record(z.enum(STATE_IDS), z.number().nullable())
      .describe("Use in each state; null if no broker is left"),
    grade: z.enum(GRADES),
    figures: z.array(z.string()).describe("Ids in the answer's `figures`"),
    arithmetic,
    remedy: z.string(),
  })
  .meta({ id: "LimitUse" });
export type LimitUse = z.infer<typeof limitUseSchema>;

export const baselineSchema = z.object({
  storage: z.enum(["pmem", "tmpfs"]),
  brokers: z.number(),
  bottleneck: limitId,
  purchasable: z.boolean(),
  brokersSaved: z.number(),
  storageUsd: usd.describe("Monthly cost that exists only because of storage: volumes and the extra brokers"),
  retentionMinutes: z.number().describe("What would really fit"),
  brokersToHold: z
    .number()
    .nullable()
    .optional()
    .describe(
      "With the whole retention on this storage; null if no count is enough. Missing from plans saved by 1.0.0",
    ),
  hotTier: z
    .object({
      brokers: z.number(),
      withoutPmemUsd: usd.describe("A month, with the plan's disks as billed"),
      monthlyUsd: usd.describe("null unless one of `servers` gives pmem a price"),
      breakEvenUsd: usd.describe("A month for one broker's pmem, below which it pays"),
      note: z.string(),
    })
    .optional()
    .describe("pmem in front of the plan's disks, which keep the retention"),
  note: z.string(),
});
export type Baseline = z.infer<typeof baselineSchema>;

const spread = z.object({ low: z.number(), likely: z.number(), high: z.number() });
export type Spread = z.infer<typeof spread>;

export const uncertaintySchema = z
  .object({
    samples: z.number(),
    brokers: spread.describe("10th, 50th and 90th percentile"),
    monthlyUsd: spread.nullable(),
    chanceSufficient: z
      .number()
      .describe("That this many brokers keep every target, on larger volumes if need be"),
    chanceNotSaturated: z.number().describe("That it carries the load, if with less headroom"),
    brokersUnrounded: z
      .number()
      .nullable()
      .optional()
      .describe("With every figure at its value. Missing from plans of model 1.0.0"),
    drivers: z
      .array(
        z.object({
          figure: z.string(),
          label: z.string(),
          limit: limitId.nullable(),
          brokersAtLow: z.number(),
          brokersAtHigh: z.number(),
        }),
      )
      .describe("Brokers, unrounded, with one figure at each end of its range; widest first"),
  })
  .meta({ id: "Uncertainty" });
export type Uncertainty = z.infer<typeof uncertaintySchema>;

const predictedLatencySchema = z
  .object({
    produceP50Ms: spread,
    produceP99Ms: spread,
    endToEndP99Ms: spread,
    runs: z.array(z.string()).describe("Names of your runs that moved it"),
    figures: z.array(z.string()).describe("Ids in the answer's `figures`"),
    arithmetic,
  })
  .meta({
    id: "PredictedLatency",
    description:
      "Of the slowest workload, at the peak load with every broker up. Ranges hold four times in five",
  });
export type PredictedLatency = z.infer<typeof predictedLatencySchema>;

const logsSchema = z
  .object({
    peakBytesPerBroker: z.number().describe("All log directories of the fullest broker, at their fullest"),
    internalTopicBytes: z.number().describe("The part of that in Kafka's own topics"),
    directories: z.number().describe("Log directories of a broker; striped disks are one"),
    peakBytesPerDirectory: z.number(),
    segments: z.number(),
    memoryMaps: z.number(),
    openFiles: z.number(),
    objectStoreOutageHours: z
      .number()
      .nullable()
      .describe("How long the disks last at the peak with the object store down; null without tiering"),
  })
  .meta({ id: "Logs" });
export type Logs = z.infer<typeof logsSchema>;

/** One cluster, evaluated. */
const evaluation = {
  headline: z.string(),
  region: z.string(),
  instance: z.string().describe('"aws/m7g.xlarge", or "own/" and the name of a server'),
  family: z.string(),
  processor: z.string(),
  architecture: z.enum(["x86_64", "arm64"]),
  vcpu: z.number(),
  memoryGiB: z.number(),
  storage: storageSchema,
  jvm: z.string(),
  brokers: z.number().describe("In all clusters"),
  clusters: z.number(),
  cluster: clusterSchema.describe("Ready for `check`, together with `kafka`"),
  kafka: kafkaSchema.optional().describe(`The settings that it assumes. ${SINCE_2}`),
  topics: z.array(topicLayoutSchema).optional().describe(`One for each workload. ${SINCE_2}`),
  logs: logsSchema.optional().describe(SINCE_2),
  controllers: z.object({ count: z.number().describe("Per cluster"), instance: z.string().nullable() }),
  bottleneck: limitId.describe(
    "What sets the broker count; in a check that fits, the limit that a growing rate reaches first",
  ),
  headroom: z
    .number()
    .describe(
      "How many times today's rate it takes before a target is passed; volumes whose size is not given grow on the way",
    ),
  headroomWorking: z
    .object({
      limit: limitId.describe("The first to reach its target"),
      asBought: z.number().nullable().describe("The headroom until volumes must grow; null if they need not"),
      arithmetic: z.array(z.string()),
    })
    .optional()
    .describe("Missing from plans of model 1.0.0"),
  maxIngressBytesPerSecond: z.number(),
  recoveryHours: z.number().nullable(),
  rebuildHours: z
    .number()
    .nullable()
    .optional()
    .describe(`To refill a broker's lost disks at the peak load; null if it cannot. ${SINCE_2}`),
  predictedLatency: predictedLatencySchema
    .nullable()
    .optional()
    .describe("null past saturation. Missing from plans saved by 1.0.0"),
  monthlyUsd: usd,
  comparableUsd: usd.describe("Without the rows that are the same for every candidate"),
  unitCosts: z.object({ usdPerGB: usd, usdPerMillionMessages: usd, millionMessagesPerCent: usd }),
  costs: z.array(costRowSchema),
  limits: z.array(limitUseSchema),
  baselines: z.array(baselineSchema),
  advice: z.object({
    heapGiB: z.number(),
    collector: z.string(),
    jvmOptions: z.array(z.string()),
    partitions: z.number().describe("As given, else recommended; in all clusters"),
    producers: z.number().describe("As given, else the fewest that carry the load"),
    effectiveBatchBytes: z.number(),
    notes: z.array(z.string()),
    sweep: z
      .object({ properties: z.array(z.string()), message: z.string() })
      .optional()
      .describe("The fastest producer settings in your runs, where they tried several"),
  }),
  uncertainty: uncertaintySchema.optional(),
};

export const recommendationSchema = z
  .object({
    id: z.string().describe("Region, instance and storage type"),
    ...evaluation,
    picks: z.array(z.enum(["cheapest", "fewest-brokers", "most-headroom"])),
    tied: z.boolean().describe("Cannot be told from the first, or for the first from another"),
    why: z.string().describe("Why it wins, or why it lost to the first"),
    warnings: z
      .array(warningSchema)
      .optional()
      .describe(
        "About this cluster: on the first row, whose are also among the plan's, and on the chosen one",
      ),
  })
  .meta({ id: "Recommendation" });
export type Recommendation = z.infer<typeof recommendationSchema>;

const context = {
  profile: z.enum(PROFILE_IDS).optional().describe(`${SINCE_2}, which count as "exact"`),
  modelVersion: z.string(),
  catalogDate: z.string(),
  demand: demandSchema,
  warnings: z.array(warningSchema),
  assumptions: z
    .array(z.object({ field: z.string(), value: z.string() }))
    .describe("Defaults that were used"),
  figures: z.array(estimateSchema),
  calibration: calibrationSchema.optional(),
  latency: z
    .object({
      goalP99Ms: z.number(),
      status: z
        .enum(["met", "missed", "unknown"])
        .describe("unknown where the goal lies inside the predicted range"),
      p99Ms: z.number().nullable().describe("The likely produce p99"),
      message: z.string(),
    })
    .optional(),
};

const standbySchema = z
  .object({
    region: z.string(),
    headline: z.string().describe("Its cluster, or why nothing fits there"),
    sized: recommendationSchema
      .pick({ instance: true, storage: true, jvm: true, brokers: true, cluster: true, kafka: true })
      .optional(),
    monthlyUsd: usd.describe("With MirrorMaker and the traffic between regions"),
    costs: z.array(costRowSchema),
    arithmetic,
  })
  .meta({ id: "Standby" });
export type Standby = z.infer<typeof standbySchema>;
const setting = z.union([z.number(), z.boolean()]);
const choiceSchema = z
  .object({
    field: z.string().describe('Such as "kafka.followerFetching"'),
    value: setting,
    off: setting.describe("The value of `field` that turns it off"),
    label: z.string(),
    savesMonthlyUsd: z
      .number()
      .nullable()
      .describe("How much more the plan costs with it off; null where that is unknown or nothing then fits"),
    without: z.string().describe("The plan with it off, as a sentence"),
    requires: z.string(),
  })
  .meta({ id: "Choice", description: "A setting that the plan chose where the scenario left it empty" });
export type Choice = z.infer<typeof choiceSchema>;

export const planSchema = z
  .object({
    headline: z.string().describe("The answer, or why nothing fits and the remedy"),
    recommendations: z
      .array(recommendationSchema)
      .describe("The recommended one first; then, by cost, the best of each family and the picks"),
    choices: z.array(choiceSchema).optional().describe(`Of the first recommendation. ${SINCE_2}`),
    rejections: z.array(
      z.object({
        reason: z.string(),
        limit: limitId.nullable(),
        remedy: z.string(),
        field: z
          .string()
          .optional()
          .describe('The scenario field to change, such as "workloads.3.partitions"'),
        candidates: z.number(),
        examples: z.array(z.string()),
      }),
    ),
    searched: z.number().describe("Combinations of instance, storage and JVM"),
    options: z
      .array(optionSchema)
      .optional()
      .describe("Cheapest first, then those with an unknown price. Missing from plans saved by 1.0.0"),
    unavailable: z.array(unavailableSchema).optional(),
    budget: budgetSchema.optional().describe(`Absent if nothing fits. ${SINCE_2}`),
    standby: standbySchema.optional(),
    today: z
      .object({ size: z.string(), monthlyUsd: usd, fits: z.boolean() })
      .optional()
      .describe("The scenario's `observedCluster`, else its `cluster`, under this load"),
    cheaperOption: z
      .string()
      .optional()
      .describe("Says so, where an option costs less than the first recommendation"),
    ...context,
  })
  .meta({ id: "Plan" });
export type Plan = z.infer<typeof planSchema>;

export const checkSchema = z
  .object({
    fits: z.boolean(),
    ...evaluation,
    saturatesOn: limitId,
    maxIngressRange: spread.optional(),
    ...context,
  })
  .meta({ id: "Check" });
export type Check = z.infer<typeof checkSchema>;

/** The part that a recommendation and a check have in common. */
export type Evaluation = Pick<Check, keyof typeof evaluation>;

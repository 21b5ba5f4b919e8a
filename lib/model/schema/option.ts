/** The ways to run a load that a plan compares. */
import * as z from "zod";
import { arithmetic, costRowSchema, topicLayoutSchema, usd, usdRange } from "./parts";
import { kafkaSchema } from "./scenario";

export const optionSchema = z
  .object({
    id: z.string(),
    offering: z.string(),
    name: z.string(),
    size: z.string().describe('Such as "6 × kafka.m7g.xlarge"'),
    headline: z.string(),
    region: z.string().nullable(),
    monthlyUsd: usd.describe("null where a price is unknown; the likely value of a range"),
    rangeUsd: usdRange.optional(),
    atLeastUsd: z.number().describe("The rows that have a price, at the low end of their ranges"),
    costs: z.array(costRowSchema),
    requires: z.array(z.string()),
    givesUp: z.array(z.string()),
    arithmetic,
    breakEvenUsd: usd.describe(
      "What it must save in people's time a month to cost less than the first recommendation",
    ),
    comparison: z.string().nullable().describe("With the first recommendation, as a sentence"),
    brokers: z.number().optional().describe("In all clusters"),
    clusters: z.number().optional(),
    instance: z.string().optional(),
    vcpu: z.number().optional().describe("Of one broker"),
    zones: z.number().optional(),
    volume: z
      .object({ sizeGiB: z.number(), throughputMiBps: z.number().optional() })
      .optional()
      .describe("Of one broker; the throughput only where more is bought"),
    kafka: kafkaSchema.optional().describe("Settings that it chose where the scenario left them empty"),
    topics: z.array(topicLayoutSchema).optional().describe("One for each workload"),
  })
  .meta({ id: "Option", description: "One way to run the load, sized and billed" });
export type Option = z.infer<typeof optionSchema>;

export const unavailableSchema = z.object({
  offering: z.string(),
  name: z.string(),
  code: z.enum(["not-sold", "no-price", "zones", "feature", "limit", "latency", "nothing-fits"]),
  reason: z.string(),
});
export type Unavailable = z.infer<typeof unavailableSchema>;

/** What a cluster of one's own and an offering both state. */
import * as z from "zod";
import { COST_GROUPS, LIMIT_IDS } from "../vocabulary";

export const limitId = z.enum(LIMIT_IDS);
export const arithmetic = z.array(z.string()).describe("Lines of working, with the numbers filled in");
export const usd = z.number().nullable().describe("null where a price is unknown");

export const usdRange = z.object({ low: z.number(), high: z.number() });

export const SINCE_2 = "Missing from plans that Brokerplan 1.0.0 saved";

export const costRowSchema = z
  .object({
    item: z.string(),
    group: z.enum(COST_GROUPS).optional().describe("Missing from plans saved by 1.0.0"),
    label: z.string(),
    quantity: z.number(),
    unit: z.string(),
    unitUsd: usd,
    monthlyUsd: usd,
    rangeUsd: usdRange
      .optional()
      .describe("A month, where the vendor gives a range; `monthlyUsd` is the likely value"),
    priceKey: z.string().nullable().describe("Its key in `pricing.overrides`"),
    source: z.string(),
    date: z.string().nullable(),
    arithmetic: z.string().describe("Where the quantity comes from"),
  })
  .meta({ id: "CostRow" });
export type CostRow = z.infer<typeof costRowSchema>;

export const topicLayoutSchema = z.object({
  name: z.string().optional(),
  partitions: z.number().describe("As given, else recommended; in all clusters"),
  segmentBytes: z.number(),
  segmentHours: z.number(),
});
export type TopicLayout = z.infer<typeof topicLayoutSchema>;

/** What a user's runs did to an answer. */
import * as z from "zod";
import { GRADES } from "../vocabulary";
import { limitId, SINCE_2, usd } from "./parts";

const effectSchema = z
  .object({
    factor: z.enum(["jvm", "machine", "storage", "size"]),
    first: z.string(),
    second: z.string(),
    ratio: z.number().describe("Bytes a second of the first ÷ the second"),
    pairs: z.number().describe("Of setups that differ in nothing else"),
    interval: z.object({ low: z.number(), high: z.number() }).nullable().describe("At 95%"),
    finding: z
      .enum(["higher", "lower", "tie", "open", "untested"])
      .describe(
        '"open" where a lower bound leaves the order unknown; "untested" where nothing shows the noise',
      ),
    message: z.string(),
  })
  .meta({ id: "Effect" });
export type Effect = z.infer<typeof effectSchema>;

export const calibrationSchema = z
  .object({
    effects: z.array(effectSchema).optional().describe(`Of each thing that the runs vary. ${SINCE_2}`),
    moves: z.array(
      z.object({
        runs: z.array(z.string()).describe("Names of the runs behind it"),
        limit: limitId,
        figure: z.string(),
        label: z.string(),
        unit: z.string(),
        before: z.number(),
        after: z.number(),
        grade: z.enum(GRADES),
        message: z.string(),
      }),
    ),
    unused: z.array(z.object({ run: z.string(), reason: z.string() })),
    before: z
      .object({ headline: z.string(), brokers: z.number(), monthlyUsd: usd })
      .nullable()
      .describe("The answer on published figures alone"),
  })
  .meta({ id: "Calibration" });
export type CalibrationReport = z.infer<typeof calibrationSchema>;

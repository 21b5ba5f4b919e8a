/** The whole scenario: what the model sizes, and the runs that calibrate it. */
import * as z from "zod";
import { validate } from "@/lib/model/input-error";
import { label } from "@/lib/model/schema/hardware";
import { sizingScenarioSchema } from "@/lib/model/schema/scenario";
import { workloadsOf } from "@/lib/model/workloads";
import { runContextSchema, runResultSchema } from "./result";

export const evidenceSchema = runContextSchema
  .extend({
    name: label.optional(),
    file: z.string().min(1).max(4096).optional().describe("Relative to the scenario; command line only"),
    runId: label.optional(),
    result: runResultSchema.partial().optional().describe("One of the `results` of `parse`"),
    saturated: z.boolean().optional().describe("Overrules the verdict"),
  })
  .refine(({ file, runId, result }) => file !== undefined || runId !== undefined || result !== undefined, {
    error: 'give "file", "runId" or "result"',
  })
  .meta({ id: "Evidence" });
export type Evidence = z.infer<typeof evidenceSchema>;

export const scenarioSchema = sizingScenarioSchema
  .extend({ evidence: z.array(evidenceSchema).max(500).optional() })
  .refine((scenario) => workloadsOf(scenario).length > 0, {
    path: ["workload"],
    error: "is required: expected messagesPerSecond and messageBytes",
  })
  .meta({ id: "Scenario" });
export type Scenario = z.infer<typeof scenarioSchema>;

export const validateScenario = (input: unknown): Scenario => validate(scenarioSchema, input);

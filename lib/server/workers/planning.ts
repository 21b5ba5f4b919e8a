/** The model as worker tasks. A catalogue crosses between threads as its data; null is the built-in one. */
import { type CatalogData, catalogFrom } from "@/lib/catalog";
import { checkScenario, planScenario } from "@/lib/planner";
import { checkObserved, planObserved } from "@/lib/planner/observed";
import type { Question } from "@/lib/planner/observed/schema";
import type { AnswerOptions } from "@/lib/model/answer";
import type { PlanOptions } from "@/lib/model/plan";
import type { Check, Plan } from "@/lib/model/schema/plan";

export const plan = (
  { observed, ...scenario }: Question,
  catalog: CatalogData | null,
  options: PlanOptions,
): Plan =>
  observed
    ? planObserved(scenario, observed, catalogFrom(catalog), options)
    : planScenario(scenario, catalogFrom(catalog), options);

export const check = (
  { observed, ...scenario }: Question,
  catalog: CatalogData | null,
  options: AnswerOptions,
): Check =>
  observed
    ? checkObserved(scenario, observed, catalogFrom(catalog), options)
    : checkScenario(scenario, catalogFrom(catalog), options);

/** A copy of a whole answer between threads takes longer than its text does, and holds up the server's own thread. */
export const planAsJson = (...question: Parameters<typeof plan>): Uint8Array =>
  Buffer.from(JSON.stringify(plan(...question)));

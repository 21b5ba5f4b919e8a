import type { CatalogData } from "@/lib/catalog";
import type { Question } from "@/lib/planner/observed/schema";
import type { Scenario } from "@/lib/planner/scenario";
import type { Check, Plan } from "@/lib/model/schema/plan";
import type { Actor } from "../auth/actor";
import { JsonBytes } from "../json-bytes";
import { inWorker } from "../workers/pool";
import { currentCatalogData } from "./catalog";
import { resolveEvidence } from "./runs/evidence";

interface Options {
  uncertainty?: boolean;
}

export async function planFor(
  actor: Actor,
  scenario: Question,
  options: Options & { limit?: number },
): Promise<JsonBytes<Plan>> {
  return new JsonBytes(
    await inWorker("planAsJson", await resolveEvidence(actor, scenario), await currentCatalogData(), options),
  );
}

/** For a scenario whose runs are in place already. It reads nothing stored, so it needs no actor. */
export const planResolved = (scenario: Scenario, prices: CatalogData | null): Promise<Plan> =>
  inWorker("plan", scenario, prices, {});

export async function checkFor(actor: Actor, scenario: Question, options: Options): Promise<Check> {
  return inWorker("check", await resolveEvidence(actor, scenario), await currentCatalogData(), options);
}

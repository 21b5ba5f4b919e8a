/** The only place where saving runs the model. */
import type { Scenario } from "@/lib/planner/scenario";
import { InputError, suggestion } from "@/lib/errors/input-error";
import type { Plan } from "@/lib/model/schema/plan";
import { withChosenBudget } from "@/lib/reports/pick";
import type { Actor } from "../../auth/actor";
import { inWorker } from "../../workers/pool";
import { currentCatalogData } from "../catalog";
import { resolveEvidence } from "../runs/evidence";
import { followedRun, type FrozenRevision } from "./frozen-revision";

/** What to store as the choice: nothing for the first, so that it follows the ranking when recomputed. */
function choose({ recommendations }: Plan, id: string | undefined): string | undefined {
  const ids = recommendations.map((each) => each.id);
  if (id === undefined || id === ids[0]) return undefined;
  if (ids.includes(id)) return id;
  throw new InputError([
    { path: "chosen", message: `the plan has no recommendation "${id}".${suggestion(id, ids)}` },
  ]);
}

/** With ranges, since they too must read the same for ever. */
export async function freeze(
  actor: Actor,
  given: Scenario,
  chosen: string | undefined,
): Promise<FrozenRevision> {
  const scenario = await resolveEvidence(actor, given);
  const plan = await inWorker("plan", { ...scenario, chosen }, await currentCatalogData(), {
    uncertainty: true,
  });
  return {
    scenario,
    plan,
    chosen: choose(plan, chosen),
    given: given.evidence?.some(followedRun) ? given.evidence : undefined,
  };
}

/** The same plan with another row chosen, and that row's budget if today's prices still give its bill. */
export async function withChoice(frozen: FrozenRevision, id: string | undefined): Promise<FrozenRevision> {
  const chosen = choose(frozen.plan, id);
  if (chosen === frozen.chosen) return frozen;
  const { plan } = await withChosenBudget({ ...frozen, chosen }, async (again) =>
    inWorker("plan", again, await currentCatalogData(), {}),
  );
  return { ...frozen, plan, chosen };
}

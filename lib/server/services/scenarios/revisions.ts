/** New revisions. One that was not made from the latest is refused, with the difference. */
import type { ScenarioEdit, ScenarioHead } from "@/lib/contracts/scenarios-shapes";
import { followingLoad } from "@/lib/planner/title";
import { type Actor, requireRole } from "../../auth/actor";
import { type Attempt, conflictWith, type Editable, editableOf } from "./conflict";
import { freeze, withChoice } from "./freeze";
import { renamed, type FrozenRevision } from "./frozen-revision";
import { loadRevision, storeRevision } from "./store";

function edited(base: Editable, edit: ScenarioEdit): Editable {
  const { name, chosen, ...scenario } = edit.scenario ?? { ...base.scenario, chosen: base.chosen };
  const kept = name ?? base.name;
  return {
    scenario,
    name: edit.name ?? (kept && followingLoad(kept, scenario)),
    description: edit.description ?? base.description,
    tags: [...new Set(edit.tags ?? base.tags)],
    chosen: edit.chosen === null ? undefined : (edit.chosen ?? chosen),
  };
}

async function append(
  actor: Actor,
  attempt: Attempt,
  frozenRevisionOf: () => Promise<FrozenRevision>,
): Promise<ScenarioHead> {
  const { base, mine, note } = attempt;
  if (base.head.revision === base.head.latestRevision) {
    const snapshot = renamed(await frozenRevisionOf(), mine.name);
    const { description, tags } = mine;
    const stored = await storeRevision(actor, base.head, { snapshot, description, tags, note });
    if (stored) return stored;
  }
  throw await conflictWith(actor, attempt);
}

export async function editScenario(actor: Actor, id: string, edit: ScenarioEdit): Promise<ScenarioHead> {
  requireRole(actor, "editor");
  const base = await loadRevision(actor, id, edit.baseRevision);
  const mine = edited(editableOf(base), edit);
  const replans = edit.scenario !== undefined;
  return append(actor, { base, mine, note: edit.note ?? "", replans }, async () =>
    replans ? freeze(actor, mine.scenario, mine.chosen) : withChoice(base.snapshot, mine.chosen),
  );
}

/** Brings back the inputs, the plan and the chosen row. The name, description and tags stay. */
export async function restoreRevision(
  actor: Actor,
  id: string,
  revision: number,
  baseRevision: number,
): Promise<ScenarioHead> {
  requireRole(actor, "editor");
  const [base, restored] = [
    await loadRevision(actor, id, baseRevision),
    await loadRevision(actor, id, revision),
  ];
  const { scenario, chosen } = editableOf(restored);
  const mine = { ...editableOf(base), scenario, chosen };
  const note = `Restored revision ${revision}`;
  return append(actor, { base, mine, note, replans: true }, async () => restored.snapshot);
}

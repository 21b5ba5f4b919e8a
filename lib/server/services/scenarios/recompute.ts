/** A saved revision against today's prices, runs and model. */
import type { Recomputation, ScenarioHead } from "@/lib/contracts/scenarios-shapes";
import type { Scenario } from "@/lib/planner/scenario";
import { fillEvidence } from "@/lib/runs/stored-evidence";
import { changeHeadline, explainChange } from "@/lib/planner/diff/causes";
import { sameValue } from "@/lib/planner/diff/merge";
import { chosenOf, diffPlans } from "@/lib/planner/diff/plans";
import type { CatalogData } from "@/lib/catalog";
import { InputError } from "@/lib/errors/input-error";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Actor } from "../../auth/actor";
import { inWorker } from "../../workers/pool";
import { currentCatalogData } from "../catalog";
import { storedEvidence } from "../runs/evidence";
import { followedRun, type FrozenRevision } from "./frozen-revision";
import { loadRevision } from "./store";
import { profileOfPlan } from "@/lib/model/profiles";

interface Today {
  /** With references to the stored runs that still exist. */
  given: Scenario;
  resolved: Scenario;
  changes: string[];
}

async function withTodaysRuns(actor: Actor, { scenario, given }: FrozenRevision): Promise<Today> {
  if (!given) return { given: scenario, resolved: scenario, changes: [] };
  const stored = await storedEvidence(
    actor,
    given.flatMap((entry) => followedRun(entry) ?? []),
  );
  const live = new Set(stored.map(({ runId }) => runId));
  const entries = given.map((entry, index) => ({
    entry,
    was: scenario.evidence?.[index],
    now: entry.result || live.has(entry.runId) ? fillEvidence([entry], stored)[0] : undefined,
  }));
  const kept = entries.filter(({ now }) => now);
  return {
    given: { ...scenario, evidence: kept.map(({ entry }) => entry) },
    resolved: { ...scenario, evidence: kept.flatMap(({ now }) => now ?? []) },
    changes: entries.flatMap(({ was, now }) => {
      if (!now) return `${was?.name} was deleted, and no longer counts.`;
      return sameValue(was, { ...now, name: was?.name }) ? [] : `${was?.name} was edited.`;
    }),
  };
}

/** The saved cluster's rows at today's prices; none if it is no longer sold. */
async function repriced(
  { scenario, plan, chosen }: FrozenRevision,
  catalog: CatalogData | null,
): Promise<CostRow[]> {
  const saved = chosenOf(plan, chosen);
  if (!saved) return [];
  const pinned = {
    ...scenario,
    cluster: saved.cluster,
    kafka: saved.kafka ?? scenario.kafka,
    placement: { ...scenario.placement, regions: [saved.region] },
  };
  try {
    return (await inWorker("check", pinned, catalog, {})).costs;
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export async function recomputeScenario(actor: Actor, id: string, revision?: number): Promise<Recomputation> {
  const { head, snapshot } = await loadRevision(actor, id, revision);
  const runs = await withTodaysRuns(actor, snapshot);
  const catalog = await currentCatalogData();
  const today = await inWorker("plan", runs.resolved, catalog, { uncertainty: true });
  const profile = profileOfPlan(snapshot.plan);
  const recomputed = {
    saved: snapshot.plan,
    chosen: snapshot.chosen,
    onSavedEvidence: runs.changes.length > 0 ? await inWorker("plan", snapshot.scenario, catalog, {}) : today,
    onSavedProfile:
      profile === today.profile
        ? undefined
        : await inWorker("plan", { ...snapshot.scenario, profile }, catalog, {}),
    today,
    repriced: await repriced(snapshot, catalog),
    evidenceChanges: runs.changes,
  };
  const chosen = today.recommendations.find((each) => each.id === snapshot.chosen)?.id;
  return {
    headline: changeHeadline(recomputed),
    causes: explainChange(recomputed),
    diff: diffPlans([snapshot, { scenario: runs.resolved, plan: today, chosen }]),
    edit: {
      baseRevision: head.latestRevision,
      scenario: { ...runs.given, name: undefined },
      chosen,
      note: `Recomputed revision ${head.revision} with prices of ${today.catalogDate}`,
    },
    plan: today,
  };
}

interface Opened {
  head: ScenarioHead;
  /** The revision that a save follows, and whose name, description and tags it keeps. */
  base: ScenarioHead;
  scenario: Scenario;
  /** The runs that are no longer as the revision froze them. */
  changes: string[];
}

/** What the editor opens on. `baseRevision` is the latest at the time that the edit began. */
export async function openForEditing(
  actor: Actor,
  id: string,
  revision: number,
  baseRevision?: number,
): Promise<Opened> {
  const { head, snapshot } = await loadRevision(actor, id, revision);
  const base = await loadRevision(actor, id, baseRevision);
  const { given, changes } = await withTodaysRuns(actor, snapshot);
  return { head, base: base.head, scenario: { ...given, name: base.snapshot.scenario.name }, changes };
}

import { describe, expect, test } from "vitest";
import { conflictSchema, type ScenarioEdit } from "@/lib/contracts/scenarios-shapes";
import { parseScenarioFile } from "@/lib/importers/scenario-file";
import { writeExport } from "@/lib/reports/registry";
import type { RunContext } from "@/lib/runs/result";
import { LOCAL_ACTOR as me } from "@/lib/server/auth/actor";
import { db } from "@/lib/server/db";
import { changeRuns } from "@/lib/server/services/runs/edit";
import * as library from "@/lib/server/services/scenarios/library";
import { openForEditing, recomputeScenario } from "@/lib/server/services/scenarios/recompute";
import { editScenario, restoreRevision } from "@/lib/server/services/scenarios/revisions";
import { withDatabase } from "../support/database";
import { at, names, open, raiseCrossZonePrice, refusalOf, save, SCENARIO, storeRun } from "./support";

withDatabase();

const conflictOf = async (id: string, edit: ScenarioEdit) =>
  conflictSchema.parse((await refusalOf(editScenario(me, id, edit))).details);

/** Revision 2 has a row other than the first, of another family. */
async function withChosenRow() {
  const { id } = await save();
  const [first, ...others] = (await open(id)).plan.recommendations;
  const family = first!.id.includes("m7g") ? "m7g" : "m6a";
  const other = others.find((row) => !row.id.includes(family))!;
  await editScenario(me, id, { baseRevision: 1, chosen: other.id });
  return { id, first: first!, other, family };
}

test.each(["yaml", "json"] as const)("the chosen row survives %s", async (format) => {
  const { id, other } = await withChosenRow();
  const file = parseScenarioFile((await writeExport(format, await open(id))).content);
  const imported = await library.createScenario(me, file);
  expect(imported.headline).toBe(other.headline);
  expect((await open(imported.id)).scenario).not.toHaveProperty("chosen");
  expect((await editScenario(me, id, { baseRevision: 2, scenario: file })).headline).toBe(other.headline);
});

test("choosing another row alone stores that row's budget", async () => {
  const { id, other } = await withChosenRow();
  expect((await open(id)).plan.budget).toMatchObject({
    recommendation: other.id,
    monthlyUsd: other.monthlyUsd,
  });
});

describe("a merge", () => {
  test("keeps a return to the recommended row, and says first what it will store", async () => {
    const { id, first } = await withChosenRow();
    await editScenario(me, id, { baseRevision: 2, description: "Theirs" });
    for (const edit of [{ chosen: null }, { scenario: SCENARIO }]) {
      const { merged, answer, clashes } = await conflictOf(id, { baseRevision: 2, ...edit });
      expect([answer.headline, clashes]).toEqual([first.headline, []]);
      expect(await editScenario(me, id, merged)).toMatchObject({ ...answer, description: "Theirs" });
    }
  });

  test("keeps today's prices when they are the only change", async () => {
    const { id, monthlyUsd } = await save();
    await raiseCrossZonePrice();
    const { edit, plan } = await recomputeScenario(me, id);
    await editScenario(me, id, { baseRevision: 1, name: "Theirs" });
    const stored = await editScenario(me, id, (await conflictOf(id, edit)).merged);
    expect(stored).toMatchObject({ name: "Theirs", monthlyUsd: plan.recommendations[0]!.monthlyUsd });
    expect(stored.monthlyUsd).toBeGreaterThan(monthlyUsd!);
  });

  test("notes that their chosen row no longer ranks", async () => {
    const { id, family } = await withChosenRow();
    const scenario = { ...SCENARIO, placement: { families: [family] } };
    const { merged, answer } = await conflictOf(id, { baseRevision: 1, scenario, note: "Mine." });
    expect(await editScenario(me, id, merged)).toMatchObject({
      ...answer,
      note: expect.stringMatching(/^Mine\. The chosen cluster, .* no longer ranks/),
    });
  });

  test.each([at(300_000), at(300_000, { messageBytes: 500 })])(
    "offers either load when they moved to several workloads, and never both",
    async (mine) => {
      const { id } = await save();
      const { workload, ...rest } = SCENARIO;
      const theirs = { ...rest, workloads: [workload, workload], kafka: { acks: "1" as const } };
      await editScenario(me, id, { baseRevision: 1, scenario: theirs });
      const { merged, clashes, keepingTheirs } = await conflictOf(id, { baseRevision: 1, scenario: mine });
      expect(clashes).toEqual(["workloads"]);
      expect(keepingTheirs!.merged.scenario).toEqual({ ...theirs, name: undefined });
      await editScenario(me, id, merged);
      expect((await open(id)).scenario).toEqual({ ...mine, kafka: theirs.kafka });
    },
  );

  test("of two valid edits that are invalid together keeps one side's section, and the rest of both", async () => {
    const cluster = { brokers: 3, instance: "aws/m7g.xlarge", storage: { type: "gp3" as const } };
    const { id } = await save({ cluster });
    await editScenario(me, id, { baseRevision: 1, scenario: at(200_000) });
    const mine = { ...SCENARIO, cluster: { ...cluster, brokers: 6 } };
    const { merged, notes, clashes } = await conflictOf(id, { baseRevision: 1, scenario: mine });
    expect(notes).toEqual([expect.stringMatching(/do not go together/)]);
    expect(notes[0]).not.toMatch(/cluster[.:]/);
    expect(clashes).toEqual(["cluster"]);
    await editScenario(me, id, merged);
    expect((await open(id)).scenario).toEqual({ ...at(200_000), cluster: mine.cluster });
  });
});

describe("an earlier revision", () => {
  const details = { name: "Renamed", description: "Approved", tags: ["prod"] };
  async function revised() {
    const first = await save();
    await editScenario(me, first.id, { baseRevision: 1, scenario: at(900_000), ...details });
    return first;
  }

  test("is restored under today's name, description and tags", async () => {
    const { id, headline } = await revised();
    expect(await restoreRevision(me, id, 1, 2)).toMatchObject({ ...details, headline, revision: 3 });
  });

  test("is edited or recomputed into the newest, without a conflict", async () => {
    const { id, headline } = await revised();
    const { base, scenario } = await openForEditing(me, id, 1);
    const edited = await editScenario(me, id, { baseRevision: base.revision, scenario });
    expect(edited).toMatchObject({ ...details, headline, revision: 3 });
    const { edit } = await recomputeScenario(me, id, 1);
    expect(await editScenario(me, id, edit)).toMatchObject({ ...details, headline, revision: 4 });
  });
});

describe("a retry", () => {
  test("of a first save or a copy makes one scenario, and keeps a correction", async () => {
    const again = (more = {}) => library.createScenario(me, { ...SCENARIO, ...more }, "key");
    const [one, two] = await Promise.all([again(), again()]);
    expect(two).toEqual(one);
    expect(await again({ name: "Corrected" })).toMatchObject({ id: one.id, revision: 2 });
    for (let attempt = 0; attempt < 2; attempt += 1)
      await library.duplicateScenario(me, one.id, undefined, "copy");
    expect(await names({})).toEqual(["Corrected (copy)", "Corrected"]);
  });

  test("of a revision is told apart from a conflict", async () => {
    const { id } = await save();
    const edit = { baseRevision: 1, scenario: at(200_000) };
    await editScenario(me, id, edit);
    expect((await conflictOf(id, edit)).alreadySaved).toBe(true);
    expect((await conflictOf(id, { ...edit, tags: ["new"] })).alreadySaved).toBe(false);
  });
});

describe("two edits of one run", () => {
  async function opened() {
    const id = await storeRun();
    const stored = async () => (await db().run.findUniqueOrThrow({ where: { id } })).context as RunContext;
    const baseContext = await stored();
    const edit = (cluster: RunContext["cluster"]) =>
      changeRuns(me, { ids: [id], baseContext, context: { ...baseContext, cluster } });
    return { stored, edit, cluster: baseContext.cluster! };
  }

  test("both stay, even within one section", async () => {
    const { stored, edit, cluster } = await opened();
    await edit({ ...cluster, brokers: 3, storage: { type: "gp3" } });
    await edit({ ...cluster, storage: { type: "tmpfs", sizeGiB: 4 } });
    expect((await stored()).cluster).toEqual({
      ...cluster,
      brokers: 3,
      storage: { type: "gp3", sizeGiB: 4 },
    });
  });

  test("that contradict each other store nothing the second time", async () => {
    const { stored, edit, cluster } = await opened();
    await edit({ hardware: { vcpu: 4 } });
    expect((await refusalOf(edit({ ...cluster, instance: "aws/m7g.xlarge" }))).code).toBe("conflict");
    expect((await stored()).cluster).toMatchObject({ hardware: { vcpu: 4 } });
  });
});

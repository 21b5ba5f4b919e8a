import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LOCAL_ACTOR as me } from "@/lib/server/auth/actor";
import { backUpTo } from "@/lib/server/backup";
import { backUp } from "@/lib/server/backup/backup";
import { restore } from "@/lib/server/backup/restore";
import { db, pool } from "@/lib/server/db";
import { MIGRATIONS } from "@/lib/server/db/generated/migrations";
import { storeUpload } from "@/lib/server/services/runs/store";
import { createScenario, openScenario } from "@/lib/server/services/scenarios/library";
import { createShare } from "@/lib/server/services/scenarios/shares";
import { clearDatabase, withDatabase } from "./support/database";

withDatabase({ keep: true });

const folder = mkdtempSync(join(tmpdir(), "brokerplan-backup-"));
const file = join(folder, "plans.backup");
const NAME = `=1+1 "q", (a\\b)\n'; DROP TABLE "Run"; -- \u2028 \\\u2029 ü 🎉`;
afterAll(() => rmSync(folder, { recursive: true }));

const upload = (name: string) =>
  storeUpload(me, [{ name, bytes: readFileSync(`tests/fixtures/runs/${name}`) }]);

async function everything() {
  const { rows } = await pool().query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' ORDER BY 1",
  );
  const tables: Record<string, unknown[]> = {};
  for (const { tablename } of rows)
    tables[tablename] = (await pool().query(`SELECT * FROM "${tablename}" whole ORDER BY whole::text`)).rows;
  return tables;
}

let stored: Awaited<ReturnType<typeof everything>>;
let id: string;
beforeAll(async () => {
  const { runs } = await upload("producer-tmpfs-jdk21-1024.txt");
  const workload = { messagesPerSecond: 1e5, messageBytes: 1000 };
  ({ id } = await createScenario(me, {
    name: "Clicks",
    workload,
    placement: { families: ["m7g"] },
    evidence: [{ runId: runs[0]!.id }],
  }));
  await createShare(me, id, {});
  await db().run.updateMany({ data: { name: NAME, tags: [NAME, "", "NULL"], p50Ms: 0.1 + 0.2 } });
  await db().user.create({
    data: {
      name: NAME,
      email: "a@example.com",
      memberships: { create: { workspaceId: me.workspaceId, role: "owner" } },
    },
  });
  stored = await everything();
  await backUp(pool(), MIGRATIONS, file);
});

function altered(change: (lines: string[]) => string[]) {
  const path = join(folder, "altered");
  writeFileSync(
    path,
    gzipSync(change(gunzipSync(readFileSync(file)).toString().trimEnd().split("\n")).join("\n")),
  );
  return path;
}

test("a backup is one private file", () => {
  expect(readdirSync(folder)).toEqual(["plans.backup"]);
  expect(statSync(file).mode & 0o077).toBe(0);
});

test("a database that holds data is not overwritten unasked", async () => {
  await expect(restore(pool(), MIGRATIONS, file, false)).rejects.toThrow(/already holds data.*--replace/);
});

test.each<[string, () => string, RegExp]>([
  [
    "cut short",
    () => (writeFileSync(join(folder, "cut"), readFileSync(file).subarray(0, -30)), join(folder, "cut")),
    /damaged or cut short/,
  ],
  ["without its last rows", () => altered((lines) => lines.slice(0, -2)), /rows are missing/],
  [
    "with a row that does not fit",
    () => altered((lines) => [...lines.slice(0, -1), '{"table":"Run","rows":["(1)"]}']),
    /row of Run does not fit/,
  ],
  [
    "with another's table",
    () => altered((lines) => [lines[0]!, '{"table":"pg_authid","rows":[]}']),
    /schema lacks/,
  ],
  [
    "of a newer format",
    () => altered(([header = ""]) => [header.replace('"version":1', '"version":2')]),
    /newer release/,
  ],
  [
    "of a newer schema",
    () => altered(([header = ""]) => [header.replace("}]", '},{"name":"later","checksum":"0"}]')]),
    /newer release/,
  ],
  ["that is no backup", () => "package.json", /not a file made by/],
  ["that does not exist", () => join(folder, "absent"), /Cannot read the backup/],
])("a backup %s is refused, and nothing changes", async (_, path, message) => {
  await expect(restore(pool(), MIGRATIONS, path(), true)).rejects.toThrow(message);
  expect(await everything()).toEqual(stored);
});

test("a backup makes no data folder where there was none", async () => {
  await expect(backUpTo(file, { dataDir: join(folder, "typo") })).rejects.toThrow(/no database in/);
  expect(existsSync(join(folder, "typo"))).toBe(false);
});

test("every value comes back, and new rows follow the restored ones", async () => {
  const opened = await openScenario(me, id);
  await clearDatabase();
  await restore(pool(), MIGRATIONS, file, false);
  expect(await everything()).toEqual(stored);
  expect(await openScenario(me, id)).toEqual(opened);
  await upload("consumer.txt");
  const sequences = (await db().run.findMany()).map(({ sequence }) => sequence);
  expect(new Set(sequences).size).toBe(2);
});

test("a later release migrates what it restores, and this one then leaves that database alone", async () => {
  const later = [
    ...MIGRATIONS,
    { name: "99990101000000_later", sql: 'ALTER TABLE "Run" RENAME COLUMN name TO title' },
  ];
  await restore(pool(), later, file, true);
  expect((await pool().query('SELECT title FROM "Run"')).rows).toEqual([{ title: NAME }]);
  await expect(restore(pool(), MIGRATIONS, file, true)).rejects.toThrow(/newer release/);
  await expect(backUp(pool(), MIGRATIONS, join(folder, "second"))).rejects.toThrow(/newer release/);
  expect(readdirSync(folder).filter((name) => name.startsWith("second"))).toEqual([]);
});

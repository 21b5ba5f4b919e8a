/** The tarball, installed outside the checkout with no registry, and run from elsewhere by an ordinary user. */
import { chmodSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "@/package.json";

const folder = mkdtempSync(join(tmpdir(), "brokerplan-package-"));
const home = join(folder, "home");
const NOBODY = 65_534;
const asUser = {
  cwd: home,
  env: { HOME: home, PATH: `${folder}/bin:/usr/bin:/bin` },
  extendEnv: false,
  ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }),
};
const brokerplan = (...args: string[]) => execa(join(folder, "bin/brokerplan"), args, asUser);

beforeAll(async () => {
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", folder]);
  await execa(
    "npm",
    ["install", "--global", "--offline", "--prefix", folder, join(folder, stdout.trim().split("\n").at(-1)!)],
    { cwd: folder },
  );
  // This Node may live in a folder that the user cannot enter.
  copyFileSync(process.execPath, join(folder, "bin/node"));
  mkdirSync(home);
  chmodSync(home, 0o777);
  chmodSync(folder, 0o755);
  copyFileSync("tests/fixtures/runs/producer-tmpfs-jdk21-1024.txt", join(home, "run.txt"));
  writeFileSync(join(home, "load.yaml"), "workload: { messagesPerSecond: 100000, messageBytes: 1000 }");
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

test("--version and --help answer, with examples", async () => {
  expect((await brokerplan("--version")).stdout).toBe(manifest.version);
  expect((await brokerplan("--help")).stdout).toMatch(/Examples:\n +brokerplan /);
});

test("plan and parse read files from the folder that they are run in", async () => {
  expect(
    JSON.parse((await brokerplan("plan", "load.yaml", "--json")).stdout).recommendations[0].brokers,
  ).toBeGreaterThanOrEqual(3);
  expect(
    JSON.parse((await brokerplan("parse", "run.txt", "--json")).stdout).results[0].recordsPerSecond,
  ).toBeCloseTo(102_065.5);
  await expect(brokerplan("plan", "run.txt")).rejects.toMatchObject({ exitCode: 2, stdout: "" });
});

test("serve plans, stores and draws, with its data in the usual folder and nobody reading its log", async () => {
  const env = { ...asUser.env, BROKERPLAN_LOG_LEVEL: "info" };
  const server = execa(join(folder, "bin/brokerplan"), ["serve", "--port", "0"], { ...asUser, env });
  const url = await new Promise<string>((ready, fail) => {
    server.stdout.on("data", (text) => /ready at (\S+)/.exec(String(text))?.slice(1).map(ready));
    server.catch(fail);
  });
  server.stderr.destroy();
  try {
    const page = await (await fetch(url)).text();
    expect(page).toMatch(/a month/);
    expect((await fetch(url + /\/_next\/static\/[^"]+\.js/.exec(page)![0])).status).toBe(200);
    const body = JSON.stringify({ workload: { messagesPerSecond: 1000, messageBytes: 100 } });
    expect(
      (
        await fetch(`${url}/api/v1/scenarios`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body,
        })
      ).status,
    ).toBe(201);
    expect((await brokerplan("upload", "run.txt", "--server", url)).exitCode).toBe(0);
    expect(existsSync(join(home, ".local/share/brokerplan/database"))).toBe(true);
  } finally {
    server.kill();
  }
  expect((await server).exitCode).toBe(0);
});

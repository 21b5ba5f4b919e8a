/**
 * Every page, route and command that takes a scenario, on a small one and on the largest, slowest first.
 * Runs, files and snapshots have benchmarks of their own.
 */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { range, sort } from "d3-array";
import { randomLcg } from "d3-random";
import { execaNode } from "execa";
import { median } from "simple-statistics";
import type { Scenario } from "@/lib/planner/scenario";
import { EXPORT_IDS } from "@/lib/reports/registry";
import { build, BUILT_CLI } from "@/scripts/build/dist";
import { launchOptions, obtainChromium } from "@/scripts/harness/chromium";
import { ServerProcess } from "@/scripts/harness/server";

const ROUNDS = 3;
const PAGES = [
  "/",
  "/scenarios",
  "/benchmarks",
  "/clusters",
  "/catalog",
  "/accuracy",
  "/studies/pafka",
  "/api-reference",
];
/** These refuse a plan on AWS. */
const OTHER_CLOUDS = ["terraform-gcp", "terraform-azure"];

const random = randomLcg(21);
const between = (low: number, high: number): number => Math.round(low * (high / low) ** random());
const workloadOf = (index: number, mostRate: number): NonNullable<Scenario["workload"]> => ({
  name: `topic-${index}`,
  messagesPerSecond: between(mostRate / 100, mostRate),
  messageBytes: between(100, 5000),
  retentionHours: between(6, 720),
  consumerGroups: between(1, 5),
});
const cluster = {
  brokers: 30,
  instance: "aws/m6i.4xlarge",
  storage: { type: "gp3" as const, sizeGiB: 16_000 },
};
const SCENARIOS: Record<string, Scenario> = {
  small: { workload: workloadOf(0, 200_000), kafka: { controllers: 3 }, cluster },
  large: {
    workloads: range(500).map((index) => ({
      ...workloadOf(index, 3000),
      partitions: between(3, 48),
      producers: between(1, 20),
    })),
    standby: { region: "aws/us-west-2" },
    growth: { monthlyPercent: 2 },
    cluster,
  },
};

const figures: Record<string, Record<string, number>> = {};

async function time(name: string, size: string, work: () => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  while (times.length < ROUNDS) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  figures[name] = { ...figures[name], [`${size}, ms`]: Math.round(median(times)) };
}

await build();
const folder = await mkdtemp(join(tmpdir(), "brokerplan-benchmark-"));
const server = await ServerProcess.launch();
const browser = await chromium.launch(launchOptions(await obtainChromium()));

async function call(path: string, body?: object): Promise<string> {
  const response = await fetch(
    `${server.url}/api/v1${path}`,
    body && { method: "POST", body: JSON.stringify(body) },
  );
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  return text;
}

/** From an empty cache, until it has loaded. */
async function open(path: string): Promise<void> {
  const page = await browser.newPage();
  const response = await page.goto(server.url + path, { timeout: 120_000 });
  if (!response?.ok()) throw new Error(`${path} answered ${response?.status()}.`);
  await page.close();
}

async function command(...args: string[]): Promise<void> {
  const { exitCode = 2, stderr } = await execaNode(BUILT_CLI, args, { reject: false });
  if (exitCode > 1) throw new Error(stderr);
}

try {
  for (const [size, scenario] of Object.entries(SCENARIOS)) {
    for (const path of [
      "/plans",
      "/plans?uncertainty=true",
      "/checks",
      "/checks?uncertainty=true",
      "/scenarios",
    ])
      await time(`POST ${path}`, size, () => call(path, scenario));
    const { id }: { id: string } = JSON.parse(await call("/scenarios", scenario));
    const { path: link }: { path: string } = JSON.parse(await call(`/scenarios/${id}/shares`, {}));
    await call(`/scenarios/${id}/revisions`, { baseRevision: 1, tags: ["approved"] });
    const filled = (path: string): string => path.replaceAll("ID", id).replace("/s/TOKEN", link);
    const exports = EXPORT_IDS.filter((format) => !OTHER_CLOUDS.includes(format)).map(
      (format) => `/scenarios/ID/exports/${format}?part=1`,
    );
    for (const path of [
      "/scenarios/ID",
      "/scenarios/ID/today",
      "/scenario-comparisons?of=ID@1&of=ID@2",
      ...exports,
    ])
      await time(`GET ${path}`, size, () => call(filled(path)));
    const saved = ["", "/history", "/today", "/edit/1"].map((part) => `/scenarios/ID${part}`);
    for (const path of [
      ...saved,
      "/scenarios/compare?of=ID@1&of=ID@2",
      "/s/TOKEN",
      "/s/TOKEN/full",
      "/s/TOKEN/what-if",
    ])
      await time(`page ${path}`, size, () => open(filled(path)));
    const file = join(folder, `${size}.json`);
    await writeFile(file, JSON.stringify(scenario));
    for (const args of [
      "plan",
      "plan --uncertainty",
      "check",
      "export -f brief",
      "export -f strimzi --part 1",
    ])
      await time(`brokerplan ${args}`, size, () => command(...args.split(" "), file));
  }
  for (const path of PAGES) await time(`page ${path}`, "small", () => open(path));
  await time("brokerplan --version", "small", () => command("--version"));
} finally {
  await browser.close();
  await server.dispose();
  await rm(folder, { recursive: true });
}
console.table(
  Object.fromEntries(sort(Object.entries(figures), ([, times]) => -Math.max(...Object.values(times)))),
);

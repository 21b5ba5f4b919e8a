import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { formatPercent, formatUsd } from "@/lib/units/format";
import { BUILT_CLI } from "@/scripts/build/dist";
import { isolatedEnv } from "@/scripts/harness/server";
import { expect, expectAccessible, test } from "../support";
import {
  expectOpens,
  field,
  headline,
  openPlanner,
  openView,
  planOf,
  ranking,
  row,
  view,
} from "./planner-page";

const LOAD = { messagesPerSecond: 100_000, messageBytes: 1000 };
/** Two families keep each analysis short. */
const placement = { families: ["m7g", "m6i"] };
const PLANNER_URL = "/?rate=100k&size=1KB&families=m7g,m6i";

test("each view answers its question with the API's figures", async ({ page, request }) => {
  const best = (await planOf(request, { workload: LOAD, placement })).recommendations[0]!;
  await openPlanner(page, PLANNER_URL);
  await expect(page.getByRole("tab")).toHaveText(["Answer", "Alternatives", "What if", "Risks", "Deploy"]);

  await openView(page, "Alternatives");
  await expect(page.getByRole("row", { name: /^Total/ })).toContainText(formatUsd(best.monthlyUsd));
  await expect(row(page, /^Cost a month/, "Floor: tmpfs")).toBeVisible();
  await expectAccessible(page);

  await openView(page, "What if");
  const workload = { ...LOAD, messagesPerSecond: 300_000 };
  const kept = await planOf(request, {
    workload,
    placement: { instances: [best.instance], storage: [best.storage.type] },
    kafka: { localRetentionHours: best.kafka!.localRetentionHours ?? 1e6 },
  });
  await expect(
    view(page)
      .getByRole("button", { name: formatUsd(kept.recommendations[0]!.monthlyUsd) })
      .first(),
  ).toBeVisible();
  await page.getByRole("checkbox", { name: /^Stay on/ }).uncheck();
  const tripled = await planOf(request, { workload, placement });
  const cost = formatUsd(tripled.recommendations[0]!.monthlyUsd);
  await expectOpens(view(page).getByRole("button", { name: cost }).first(), `Monthly cost: ${cost}`);
  await expect(page.getByText("40 × 40 plans around today, complete")).toBeVisible();
  await expect(row(page, "When to add brokers", "Today")).toContainText(formatUsd(best.monthlyUsd));
  await expectAccessible(page);
  await field(page, "Points").fill("201");
  await expect(view(page).getByRole("alert")).toHaveText("A sweep has at most 200 points.");
  await expect(view(page).getByText("Stale", { exact: true }).filter({ visible: true })).toHaveCount(1);
  await page.getByRole("application").press("ArrowRight");
  const [, rate] = /^([\d.]+k) messages/.exec(await page.locator("#winner-map [aria-live]").innerText())!;
  await page.getByRole("button", { name: "Plan for this load" }).click();
  await expect(page.getByRole("textbox", { name: "Message rate" })).toHaveValue(rate!);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(headline(page)).toHaveText(best.headline);

  await openView(page, "Risks");
  const { states } = best.limits.find(({ id }) => id === "cpu")!;
  await expectOpens(
    row(page, /^Use/, "CPU").getByRole("button").first(),
    `= ${formatPercent(states.healthy!)}`,
  );
  await expectOpens(
    view(page).getByText("Produce p99").locator("..").getByRole("button"),
    "Round trip between zones",
  );
  await expect(view(page).getByRole("group", { name: "Cost a month" })).toContainText(
    `planned ${formatUsd(best.monthlyUsd)}`,
  );
  await expectAccessible(page);

  await openView(page, "Deploy");
  await expect(view(page).locator("code")).toContainText(best.advice.jvmOptions[0]!);
  await expectAccessible(page);
});

test("the tabs of 1.0.0's URLs open on what they showed", async ({ page }) => {
  await openPlanner(page, PLANNER_URL);
  for (const [name, tab, text] of [
    ["overview", "Answer", "Three years"],
    ["managed", "Answer", "MSK Express"],
    ["savings", "Answer", "would save the most"],
    ["compare", "Alternatives", "Look up an instance"],
    ["storage-jvm", "Alternatives", "Best instance for each"],
    ["what-if", "What if", "Stay on"],
    ["growth", "What if", "Growth a month"],
    ["failure", "Risks", "A zone goes down"],
    ["confidence", "Risks", "chance that this cluster"],
  ] as const) {
    await page.evaluate((url) => history.pushState(null, "", url), `${PLANNER_URL}&view=${name}`);
    await expect(page.getByRole("tab", { selected: true })).toHaveText(tab);
    await expect(view(page).getByText(text).first()).toBeInViewport();
  }
});

test("growth ends on its last month's bill", async ({ page, request }) => {
  const best = (await planOf(request, { workload: LOAD, placement })).recommendations[0]!;
  const later = await planOf(request, {
    workload: { ...LOAD, messagesPerSecond: 100_000 * 1.001 ** 24 },
    kafka: { jvm: best.jvm, localRetentionHours: best.kafka!.localRetentionHours },
    placement: { instances: [best.instance], storage: [best.storage.type] },
  });
  await openPlanner(page, `${PLANNER_URL}&growth=0.1&months=24&view=growth`);
  const last = view(page).getByRole("table", { name: "When to add brokers" }).getByRole("row").last();
  await expect(last).toContainText("Month 24");
  await expect(last).toContainText(formatUsd(later.recommendations[0]!.monthlyUsd));
});

test("planning for a lost zone gives the plan that was offered, whatever row was chosen", async ({
  page,
  request,
}) => {
  const offered = await planOf(request, { profile: "exact", workload: LOAD, placement: { survive: "zone" } });
  await openPlanner(page, "/?rate=100k&size=1KB&profile=exact&survive=none");
  await ranking(page).getByRole("row").nth(3).getByRole("button").first().click();
  await expect(page.getByText("Ranked 3")).toBeVisible();
  const chosen = (await headline(page).textContent())!;
  await openView(page, "Risks");
  await page.getByRole("button", { name: "Plan for a lost zone" }).click();
  await expect(headline(page)).toHaveText(offered.headline);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(headline(page)).toHaveText(chosen);
});

test("an instance, a processor or another cloud's type can be looked up", async ({ page, request }) => {
  const winner = (await planOf(request, { workload: LOAD })).recommendations[0]!;
  const instances = [winner.instance, "aws/m6i.8xlarge"];
  const loser = (await planOf(request, { workload: LOAD, placement: { instances } })).recommendations[1]!;
  await openPlanner(page, "/?rate=100k&size=1KB&view=compare");
  const lookUp = field(page, "Look up an instance");
  const verdict = page.getByRole("status", { name: "Why it lost" });
  await lookUp.fill("m6i.8xlarge");
  await expect(verdict).toContainText(loser.why);
  await expect(page.getByRole("row", { name: /^Total/ })).toContainText(
    formatUsd(winner.monthlyUsd) + formatUsd(loser.monthlyUsd),
  );
  await lookUp.fill("Graviton 3");
  await expect(verdict).toContainText(/Families: .*m7g/);
  await lookUp.fill("n2-standard-8");
  await expect(verdict).toContainText(/Google Cloud, with prices in .*gcp\/us-central1/);
  await lookUp.fill("m6i.8xlrge");
  await expect(lookUp).toHaveAccessibleDescription(/Did you mean "m6i.8xlarge"/);

  await page.goto("/catalog?q=n2-standard-8", { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "gcp/us-central1" }).click();
  await expect(page.getByRole("button", { name: "n2-standard-8", exact: true })).toBeVisible();
});

test("a plan that 1.0.0 froze opens in every view that needs no model", async ({ page, startServer }) => {
  const release = "tests/fixtures/releases/1.0.0";
  const { answers } = JSON.parse(gunzipSync(readFileSync(`${release}/answers.json.gz`)).toString());
  const path = Object.keys(answers).find((each) => each.includes("/shared/"))!;
  const { plan } = JSON.parse(answers[path]);
  const dataDir = mkdtempSync(join(tmpdir(), "brokerplan-"));
  const restore = [BUILT_CLI, "restore", `${release}/brokerplan.backup`, "--data-dir", dataDir];
  execFileSync(process.execPath, restore, { env: isolatedEnv(), stdio: "pipe" });
  const server = await startServer({ dataDir });

  await page.goto(`${server.url}/s/${path.split("/").at(-1)}/full`, { waitUntil: "networkidle" });
  await expect(headline(page)).toHaveText(plan.headline);
  await expect(page.getByTestId("yearly")).toContainText(formatUsd(plan.recommendations[0].monthlyUsd * 12));
  for (const [tab, text] of [
    ["Answer", "Messages for one cent"],
    ["Alternatives", "First candidate"],
    ["Risks", "chance that this cluster"],
    ["Deploy", "GiB heap"],
  ] as const) {
    await openView(page, tab);
    await expect(view(page)).toContainText(text);
    await expect(view(page)).not.toContainText(/undefined|NaN|could not be shown/);
  }
  await server.dispose();
  rmSync(dataDir, { recursive: true });
});

import { expect, test } from "vitest";
import { builtInCatalog } from "@/lib/catalog";
import { checkScenario, planScenario } from "@/lib/planner";
import type { Scenario } from "@/lib/planner/scenario";
import { briefOf } from "@/lib/reports/brief";
import { reportOf } from "@/lib/reports/document";
import { withChosenBudget } from "@/lib/reports/pick";
import type { Subject } from "@/lib/reports/subject";
import { formatUsd } from "@/lib/units/format";
import { frozen } from "./frozen";
import { checkedSubject, hostileSubject, LOAD, subjectOf, textOf } from "./support";

const planned = (scenario: Scenario): Subject => ({
  scenario,
  plan: planScenario(scenario, builtInCatalog, { uncertainty: true }),
});
const subject = planned({
  workload: LOAD,
  placement: { families: ["m7g", "m6a"] },
  standby: { region: "aws/us-west-2" },
});
const [first, second] = subject.plan.recommendations;
const figures = (of: Subject) => briefOf(of).keyFigures.map(({ value }) => value);
const titles = (of: Subject) => briefOf(of).risks.map(({ title }) => title);
const again = (scenario: Scenario) => planScenario(scenario, builtInCatalog);

test("it gives a year, three years and ±30% with the standby, two alternatives and three risks", () => {
  const { budget, standby } = subject.plan;
  const monthly = first!.monthlyUsd! + standby!.monthlyUsd!;
  expect(figures(subject)).toEqual(
    [monthly * 12, monthly * 36, budget!.lowLoadMonthlyUsd! * 12, budget!.highLoadMonthlyUsd! * 12].map(
      formatUsd,
    ),
  );
  const brief = briefOf(subject);
  expect(brief.alternatives!.rows).toHaveLength(2);
  expect(brief.alternatives!.rows.map(([name]) => name!.split(":")[0])).toEqual([
    "Diskless Kafka",
    "MSK Standard",
  ]);
  const [name, , difference] = brief.alternatives!.rows[0]!;
  const option = subject.plan.options!.find((each) => name!.startsWith(`${each.name}:`))!;
  expect(difference).toContain(formatUsd((option.monthlyUsd! - first!.monthlyUsd!) * 12));
  expect(brief.risks).toHaveLength(3);
  expect(brief.basis[0]!.text).toMatch(/^Nothing of/);
  expect(brief.basis[2]!.text).toContain("peak ÷ average 2×; retention 24 h; consumer groups 2;");
  expect(reportOf(subject).keyFigures[0]).toMatchObject({
    label: "Cost a year",
    value: formatUsd(monthly * 12),
  });
});

test("another row is budgeted as if it had been chosen, and the recommendation is an alternative", async () => {
  const picked = await withChosenBudget({ ...subject, chosen: second!.id }, again);
  expect(picked.plan.budget).toEqual(again({ ...subject.scenario, chosen: second!.id }).budget);
  expect(figures(picked)[0]).toBe(formatUsd((second!.monthlyUsd! + picked.plan.standby!.monthlyUsd!) * 12));
  expect(briefOf(picked).alternatives!.rows[0]![3]).toMatch(/recommends/);
});

test("after a change of prices it borrows no budget, and says what is missing", async () => {
  const picked = await withChosenBudget({ ...subject, chosen: second!.id }, (scenario) =>
    again({ ...scenario, pricing: { discountPercent: 1 } }),
  );
  expect(figures(picked)).toEqual([
    formatUsd(second!.monthlyUsd! * 12),
    formatUsd(second!.monthlyUsd! * 36),
    "–",
    "–",
  ]);
  expect(briefOf(picked).costNotes).toContain("The standby in aws/us-west-2 is not in these figures.");
});

test("a revision of 1.0.0 keeps its own bill and defaults", () => {
  const old = frozen();
  const usd = old.plan.recommendations.find(({ id }) => id === old.chosen) ?? old.plan.recommendations[0]!;
  expect(figures(old)).toEqual([formatUsd(usd.monthlyUsd! * 12), formatUsd(usd.monthlyUsd! * 36), "–", "–"]);
  expect(titles(old)).toContain("It is not sized to lose a zone");
  expect(briefOf(old).basis[2]!.text).toContain("peak ÷ average 1×");
  expect(briefOf(old).alternatives?.rows ?? []).toHaveLength(
    Math.min(2, old.plan.recommendations.length - 1),
  );
});

test("the gravest risk comes first", () => {
  const budgetUsd = first!.monthlyUsd! + 1;
  expect(titles({ ...subject, scenario: { ...subject.scenario, goals: { monthlyUsd: budgetUsd } } })[0]).toBe(
    "It is over budget",
  );
  const cluster = { brokers: 3, instance: "aws/m7g.large", storage: { type: "gp3" as const, sizeGiB: 100 } };
  expect(titles(checkedSubject({ workload: LOAD, cluster }))[0]).toBe("It does not meet its targets");
});

test("names stay text, and a plan where nothing fits says why", async () => {
  expect(await textOf("brief", hostileSubject())).not.toMatch(/<script|<\/script|<img/);
  const none = subjectOf({ workload: { messagesPerSecond: 1e7, messageBytes: 1000, partitions: 1 } });
  expect(await textOf("brief", none)).toMatch(/Nothing fits.*Raise its partitions/);
});

test("it states the peak that was sized for, and a latency goal that is in doubt", () => {
  expect(briefOf(subject).purpose).toContain("at a peak of 200 MB/s with a zone down");
  const { likely } = first!.predictedLatency!.produceP99Ms;
  const timed = planned({ ...subject.scenario, goals: { p99Ms: likely } });
  expect(titles(timed)).toContain("It may miss the latency goal");
});

test("it sets a right-sized cluster against today's, which never stops a plan", () => {
  const cluster = {
    brokers: 30,
    instance: "aws/m5.2xlarge",
    storage: { type: "gp3" as const, sizeGiB: 8000 },
  };
  const scenario = { workload: LOAD, placement: { families: ["m7g"] }, cluster };
  const moved = planned(scenario);
  const todayUsd = checkScenario(scenario, builtInCatalog).monthlyUsd!;
  const savedUsd = 12 * (todayUsd - moved.plan.recommendations[0]!.monthlyUsd!);
  expect(briefOf(moved).costNotes[0]).toBe(
    `Your cluster, 30 × m5.2xlarge on gp3, costs ${formatUsd(todayUsd)} a month. This plan costs ${formatUsd(savedUsd)} a year less, before any cost of moving.`,
  );
  const other = again({ ...scenario, observedCluster: cluster, cluster: { ...cluster, brokers: 6 } });
  expect(other.today).toEqual(moved.plan.today);
  const unknown = again({ ...scenario, cluster: { ...cluster, instance: "aws/gone" } });
  expect([unknown.today, unknown.headline]).toEqual([undefined, moved.plan.headline]);
});

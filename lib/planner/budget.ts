/** One recommendation and its standby over a month, a year and three years, and at the ends of the load's range. */
import { leftOutOfBill } from "@/lib/model/cost/left-out";
import { purchaseUsdOf } from "@/lib/model/cost/owned";
import type { Planner } from "@/lib/model/planner";
import type { Budget } from "@/lib/model/schema/budget";
import type { Plan, Recommendation, Standby, Warning } from "@/lib/model/schema/plan";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import { OWN_REGION } from "@/lib/model/vocabulary";
import { rateRangeOf, workloadsOf } from "@/lib/model/workloads";
import { MONTHS_A_YEAR } from "@/lib/units/constants";
import { formatCount, formatUsd } from "@/lib/units/format";
import { usdIfKnown } from "@/lib/units/totals";
import { growthPath } from "./analysis/growth-path";
import { mapWorkloads, onConfiguration, totalRate, withKafka, withTotalRate } from "./analysis/variation";
import type { Scenario } from "./scenario";
import { standbyOf } from "./standby";

const BUDGETED_MONTHS = 36;

type Usd = number | null;
type Sized = Pick<Recommendation, "region" | "instance" | "storage" | "jvm" | "kafka">;

/** A scenario, held to what was chosen for one of its clusters. */
type Keep = (scenario: SizingScenario, sized: Sized) => SizingScenario;

/** Follower fetching is chosen by what it saves, so at one end of a range alone it would turn the range round. */
const withItsFetching: Keep = (scenario, sized) =>
  withKafka(onConfiguration(scenario, sized), { followerFetching: sized.kafka?.followerFetching });

function billAt(
  planner: Planner,
  scenario: SizingScenario,
  chosen: Sized,
  standby: Standby | undefined,
  keep: Keep,
): Usd {
  const primaryUsd = planner.cheapest(keep(scenario, chosen))?.monthlyUsd ?? null;
  if (!standby) return primaryUsd;
  const { region, sized } = standby;
  const resized = sized && standbyOf(planner, scenario, chosen, (each) => keep(each, { ...sized, region }));
  return usdIfKnown([primaryUsd, resized?.monthlyUsd ?? null]);
}

const atEnd = (scenario: SizingScenario, end: "low" | "high"): SizingScenario =>
  mapWorkloads(scenario, (workload) => ({
    ...workload,
    messagesPerSecond: rateRangeOf(workload)[end],
    messagesPerSecondRange: undefined,
  }));

function threeYears(
  scenario: SizingScenario,
  monthlyUsd: Usd,
  bill: (scenario: SizingScenario) => Usd,
): { usd: Usd; line: string } {
  const { monthlyPercent, points } = scenario.growth ?? {};
  if (monthlyPercent === undefined && !points?.length) {
    const usd = monthlyUsd && monthlyUsd * BUDGETED_MONTHS;
    return { usd, line: `${BUDGETED_MONTHS} of them, as no growth is given` };
  }
  const { rates, basis } = growthPath({
    ...scenario,
    growth: { ...scenario.growth, months: BUDGETED_MONTHS - 1 },
  });
  const bills = rates.map((rate) => (rate === rates[0] ? monthlyUsd : bill(withTotalRate(scenario, rate))));
  const usd = usdIfKnown(bills);
  const outgrown = bills.indexOf(null);
  return {
    usd,
    line:
      outgrown > 0
        ? `unknown: with growth of ${basis}, no count of these brokers is enough from month ${outgrown}`
        : `${BUDGETED_MONTHS} bills that go from ${formatUsd(monthlyUsd)} to ${formatUsd(bills.at(-1) ?? null)} with growth of ${basis}, each sized again`,
  };
}

function budgetOf(
  planner: Planner,
  scenario: SizingScenario,
  chosen: Recommendation,
  standby: Standby | undefined,
): Budget {
  const bill = (changed: SizingScenario): Usd => billAt(planner, changed, chosen, standby, onConfiguration);
  const standbyMonthlyUsd = standby ? standby.monthlyUsd : 0;
  const monthlyUsd = usdIfKnown([chosen.monthlyUsd, standbyMonthlyUsd]);
  const annualUsd = monthlyUsd && monthlyUsd * MONTHS_A_YEAR;
  const grown = threeYears(scenario, monthlyUsd, bill);
  const [low, high] = [atEnd(scenario, "low"), atEnd(scenario, "high")];
  const asChosen = (each: SizingScenario): Usd => billAt(planner, each, chosen, standby, withItsFetching);
  const [lowLoadMonthlyUsd, highLoadMonthlyUsd] = [asChosen(low), asChosen(high)];
  const ranged = workloadsOf(scenario).every(
    (each) => each.messagesPerSecondRange || !each.messagesPerSecond,
  );
  const purchaseUsd = usdIfKnown([
    purchaseUsdOf(chosen.costs, chosen.cluster),
    standby?.sized ? purchaseUsdOf(standby.costs, standby.sized.cluster) : 0,
  ]);
  return {
    recommendation: chosen.id,
    monthlyUsd,
    standbyMonthlyUsd,
    annualUsd,
    threeYearUsd: grown.usd,
    purchaseUsd,
    lowLoadMonthlyUsd,
    highLoadMonthlyUsd,
    arithmetic: [
      ...(standby
        ? [
            `A month: ${formatUsd(chosen.monthlyUsd)} + ${formatUsd(standbyMonthlyUsd)} for the standby = ${formatUsd(monthlyUsd)}`,
          ]
        : []),
      `A year is ${MONTHS_A_YEAR} of today's bills. Three years are ${grown.line}`,
      `Sized again for ${formatCount(totalRate(low))} and ${formatCount(totalRate(high))} messages/s (${ranged ? "your range" : "±30% where no range is given, assumed"}): ${formatUsd(lowLoadMonthlyUsd)} and ${formatUsd(highLoadMonthlyUsd)} a month${monthlyUsd !== null && highLoadMonthlyUsd === null ? ", as no count of these brokers is enough for the higher" : ""}`,
      ...([chosen.region, standby?.region].includes(OWN_REGION)
        ? [
            `Servers and disks to buy: ${formatUsd(purchaseUsd)}, which the figures above spread over their life`,
          ]
        : []),
      leftOutOfBill(chosen.costs),
    ],
  };
}

/** The model warns of a cluster that is over the budget by itself. */
function overBudget({ goals }: SizingScenario, { monthlyUsd, standbyMonthlyUsd }: Budget): Warning[] {
  const goalUsd = goals?.monthlyUsd ?? Infinity;
  if (!standbyMonthlyUsd || monthlyUsd === null || monthlyUsd <= goalUsd) return [];
  const message = `With the standby, it is ${formatUsd(monthlyUsd - goalUsd)} a month over the budget of ${formatUsd(goalUsd)}.`;
  return [{ code: "standby-over-budget", message }];
}

/** For the recommendation that the scenario has chosen, else the first. */
export function withBudget(plan: Plan, scenario: Scenario, planner: Planner): Plan {
  const chosen = plan.recommendations.find(({ id }) => id === scenario.chosen) ?? plan.recommendations[0];
  if (!chosen) return plan;
  const standby = standbyOf(planner, scenario, chosen);
  const budget = budgetOf(planner, scenario, chosen, standby);
  const over = overBudget(scenario, budget);
  return {
    ...plan,
    ...(standby && { standby }),
    budget,
    ...(over.length > 0 && {
      warnings: [...plan.warnings, ...(chosen === plan.recommendations[0] ? over : [])],
      recommendations: plan.recommendations.map((each) =>
        each === chosen ? { ...each, warnings: [...(each.warnings ?? []), ...over] } : each,
      ),
    }),
  };
}

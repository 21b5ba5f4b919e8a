/** The cluster that the user runs today, beside a plan. Its sentence is in `today-text.ts`, which pages load. */
import { InputError } from "@/lib/errors/input-error";
import type { Planner } from "@/lib/model/planner";
import type { Plan } from "@/lib/model/schema/plan";
import { formatNumber } from "@/lib/units/format";
import { configurationLabel } from "./analysis/variation";
import type { Scenario } from "./scenario";

/** A plan does not depend on that cluster, so one that `check` refuses is only left out. */
export function todayOf(planner: Planner, scenario: Scenario): Pick<Plan, "today"> {
  const cluster = scenario.observedCluster ?? scenario.cluster;
  if (!cluster) return {};
  try {
    const check = planner.check({ ...scenario, cluster });
    const size = `${formatNumber(check.brokers)} × ${configurationLabel(check)}`;
    return { today: { size, monthlyUsd: check.monthlyUsd, fits: check.fits } };
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

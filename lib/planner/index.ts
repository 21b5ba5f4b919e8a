/** The way in to the model: a whole scenario, evidence included, and a catalogue. */
import { finish, type Task } from "@/lib/model/task";
import type { AnswerOptions } from "@/lib/model/answer";
import type { Catalog } from "@/lib/model/catalog";
import { judgeLatency } from "@/lib/model/latency/goal";
import { type PlanOptions, planSteps } from "@/lib/model/plan";
import { type Planner, plannerOf } from "@/lib/model/planner";
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { Check, Evaluation, Plan } from "@/lib/model/schema/plan";
import { calibrate, type Calibration } from "@/lib/calibration";
import { advisedBy, reportOf, withJvmReason } from "@/lib/calibration/report";
import { publishedParameters } from "@/lib/calibration/published";
import { withObservedCpu } from "@/lib/observe/cpu";
import { withBudget } from "./budget";
import { withOptions } from "./options";
import type { Scenario } from "./scenario";
import { todayOf } from "./today";

const today = (): string => new Date().toISOString().slice(0, 10);

const calibrationOf = (scenario: Scenario, catalog: Catalog): Calibration | null =>
  scenario.evidence?.length ? calibrate(scenario, publishedParameters(catalog)) : null;

const plannerWith = (calibration: Calibration | null, catalog: Catalog, scenario?: Scenario): Planner =>
  plannerOf(withObservedCpu(calibration?.parameters ?? publishedParameters(catalog), scenario?.observedCpu));

/** Calibrated once by this scenario's evidence, for many variations of it. */
export const plannerFor = (scenario: Scenario, catalog: Catalog): Planner =>
  plannerWith(calibrationOf({ ...scenario, cluster: undefined }, catalog), catalog, scenario);

function withEvidence<Answer extends Plan | Check>(
  answer: Answer,
  cluster: Evaluation | undefined,
  scenario: Scenario,
  calibration: Calibration | null,
  unaided: () => CalibrationReport["before"],
): Answer {
  const goal = scenario.goals?.p99Ms;
  const before = calibration && unaided();
  return {
    ...answer,
    ...(calibration && {
      warnings: [...calibration.warnings, ...answer.warnings],
      calibration: {
        ...reportOf(calibration, cluster),
        before: before && {
          headline: before.headline,
          brokers: before.brokers,
          monthlyUsd: before.monthlyUsd,
        },
      },
    }),
    ...(goal !== undefined && { latency: judgeLatency(goal, cluster?.predictedLatency) }),
  };
}

export function* planScenarioSteps(scenario: Scenario, catalog: Catalog, options: PlanOptions): Task<Plan> {
  // Only a check is calibrated for the scenario's cluster.
  const calibration = calibrationOf({ ...scenario, cluster: undefined }, catalog);
  const planner = plannerWith(calibration, catalog, scenario);
  const selfRun = yield* planSteps(scenario, planner.parameters, {
    today: today(),
    chosen: scenario.chosen,
    ...options,
  });
  const plan = {
    ...withBudget(withOptions(selfRun, scenario, planner), scenario, planner),
    ...todayOf(planner, scenario),
  };
  if (calibration) {
    plan.recommendations = plan.recommendations.map((each, index) =>
      advisedBy(calibration, index === 0 ? withJvmReason(calibration, each) : each),
    );
  }
  return withEvidence(plan, plan.recommendations[0], scenario, calibration, () =>
    plannerWith(null, catalog).cheapest(scenario),
  );
}

export const planScenario = (scenario: Scenario, catalog: Catalog, options: PlanOptions = {}): Plan =>
  finish(planScenarioSteps(scenario, catalog, options));

export function checkScenario(scenario: Scenario, catalog: Catalog, options: AnswerOptions = {}): Check {
  const calibration = calibrationOf(scenario, catalog);
  const check = plannerWith(calibration, catalog, scenario).check(scenario, { today: today(), ...options });
  return withEvidence(calibration ? advisedBy(calibration, check) : check, check, scenario, calibration, () =>
    plannerWith(null, catalog).check(scenario),
  );
}

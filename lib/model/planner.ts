/** The model bound to one catalogue and one body of evidence. */
import { finish } from "./task";
import type { AnswerOptions } from "./answer";
import type { Catalog } from "./catalog";
import { check } from "./check";
import type { ModelParameters } from "./parameters";
import { headlineOf } from "./headline";
import { clusterCount } from "./load";
import { type PlanOptions, planSteps } from "./plan";
import type { Check, Plan, Recommendation } from "./schema/plan";
import type { SizingScenario } from "./schema/scenario";
import { bottleneckIn, clusterOf } from "./search/candidate";
import { winnerOf } from "./search/decide";
import { designsOf } from "./search/designs";

export type Brief = Pick<
  Recommendation,
  | "headline"
  | "region"
  | "instance"
  | "family"
  | "storage"
  | "jvm"
  | "kafka"
  | "brokers"
  | "clusters"
  | "cluster"
  | "bottleneck"
  | "monthlyUsd"
>;

export interface Planner {
  catalog: Catalog;
  parameters: ModelParameters;
  plan(scenario: SizingScenario, options?: PlanOptions): Plan;
  check(scenario: SizingScenario, options?: AnswerOptions): Check;
  /** The plan's first recommendation without its explanations, for sweeps. Null if nothing fits. */
  cheapest(scenario: SizingScenario): Brief | null;
}

function cheapest(scenario: SizingScenario, parameters: ModelParameters): Brief | null {
  const winner = winnerOf(designsOf(scenario, parameters), parameters);
  if (!winner) return null;
  const { broker, brokers } = winner;
  const { settings } = winner.traffic;
  const clusters = clusterCount(brokers, settings);
  const bottleneck = bottleneckIn(winner);
  return {
    headline: headlineOf(winner, clusters, bottleneck),
    region: winner.tariff.id,
    instance: broker.machine.id,
    family: broker.machine.family,
    storage: { ...broker.disk.storage },
    jvm: broker.jvm,
    kafka: { ...settings.kafka, jvm: broker.jvm },
    brokers,
    clusters,
    cluster: clusterOf(winner),
    bottleneck,
    monthlyUsd: winner.usd,
  };
}

export const plannerOf = (parameters: ModelParameters): Planner => ({
  catalog: parameters.catalog,
  parameters,
  plan: (scenario, options) => finish(planSteps(scenario, parameters, options)),
  check: (scenario, options) => check(scenario, parameters, options),
  cheapest: (scenario) => cheapest(scenario, parameters),
});

/** What `plan` and `check` have in common: how they start, and what they say besides the clusters. */
import { assumptionsOf } from "./assumptions";
import type { Region } from "./catalog";
import { demandOf } from "./demand";
import { withFittedSegments } from "./logs/segments";
import type { ModelParameters } from "./parameters";
import { type Adjustment, commonTerms, realZones } from "./regional";
import type { Estimate, Plan, Warning } from "./schema/plan";
import type { SizingScenario } from "./schema/scenario";
import { regionsOf, requireKnownNames } from "./search/places";
import { filledSettings, resolveSettings, type Settings } from "./settings";
import { type Traffic, trafficOf } from "./traffic";
import { scenarioWarnings } from "./warnings";

/** Raised whenever the same inputs and prices can give another answer. Saved revisions record it. */
export const MODEL_VERSION = "2.0.0";

export interface AnswerOptions {
  uncertainty?: boolean;
  /** An ISO date, against which prices are called old. */
  today?: string;
}

export function knownSettings(scenario: SizingScenario, { catalog }: ModelParameters): Settings {
  const settings = resolveSettings(scenario);
  requireKnownNames(settings, catalog);
  return settings;
}

function adjusted(settings: Settings, adjustment: Adjustment | null): Settings {
  if (!adjustment) return settings;
  const { scenario, adjustments = [] } = settings;
  const placement = { ...scenario.placement, ...adjustment.placement };
  const pricing = { ...scenario.pricing, ...adjustment.pricing };
  return Object.assign(resolveSettings({ ...scenario, placement, pricing }), {
    adjustments: [...adjustments, adjustment.warning],
  });
}

/** On the zones and terms that the regions have. `regions` are those searched unless given. */
export function trafficIn(
  asked: Settings,
  { catalog, common }: ModelParameters,
  regions?: Region[],
): Traffic {
  const placed = adjusted(asked, realZones(asked, regions ?? regionsOf(asked, catalog), catalog));
  return trafficOf(adjusted(placed, commonTerms(placed, catalog)), common);
}

export const trafficFor = (scenario: SizingScenario, parameters: ModelParameters): Traffic =>
  trafficIn(knownSettings(scenario, parameters), parameters);

/** The scenario with the segment settings that a plan chooses. `check` of it sees what the plan saw. */
export const withPlannedSegments = <Scenario extends SizingScenario>(scenario: Scenario): Scenario => ({
  ...scenario,
  kafka: withFittedSegments(scenario.kafka, filledSettings(scenario).workloads),
});

type Context = Pick<
  Plan,
  "profile" | "modelVersion" | "catalogDate" | "demand" | "warnings" | "assumptions" | "figures"
>;

export function contextOf(
  parameters: ModelParameters,
  traffic: Traffic,
  warnings: Warning[],
  cited: Map<string, Estimate>,
): Context {
  return {
    profile: traffic.settings.profile,
    modelVersion: MODEL_VERSION,
    catalogDate: parameters.catalog.date,
    demand: demandOf(traffic.topics, traffic.settings),
    warnings: [...(traffic.settings.adjustments ?? []), ...scenarioWarnings(traffic), ...warnings],
    assumptions: assumptionsOf(traffic.settings),
    figures: [...cited.values()],
  };
}

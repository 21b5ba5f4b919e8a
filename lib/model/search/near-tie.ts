/** The pick: the cheapest, unless another that costs nearly the same is better to own. */
import { searchedJvms, withFastestJvm } from "../broker";
import { clusterCount } from "../load";
import type { ModelParameters } from "../parameters";
import { PROFILES } from "../profiles";
import { NEAR_TIE_BAND } from "./bands";
import { built } from "./build";
import { byCost, type Candidate, sharedOf } from "./candidate";
import type { Found } from "./search";

type Sized = Pick<Found, "listed" | "drafts" | "finish" | "designAt">;

interface Preference {
  /** Completes "preferred for …". */
  reason: string;
  /** Lower is better. */
  score(candidate: Candidate, parameters: ModelParameters): number;
}

const PREFERENCES: Preference[] = [
  {
    reason: "needing fewer clusters",
    score: ({ brokers, traffic }) => clusterCount(brokers, traffic.settings),
  },
  {
    reason: "being what you measured",
    score({ best }, { measuredJvms }): number {
      const jvms = measuredJvms?.(best.machine);
      return !jvms ? 2 : jvms.length === 0 || jvms.includes(best.jvm) ? 0 : 1;
    },
  },
  { reason: "its current processor", score: ({ best }, { isDated }) => Number(isDated(best.machine)) },
  { reason: "needing fewer brokers", score: ({ brokers }) => brokers },
];

const deciding = (a: Candidate, b: Candidate, parameters: ModelParameters): Preference | undefined =>
  PREFERENCES.find(({ score }) => score(a, parameters) !== score(b, parameters));

function byPreference(a: Candidate, b: Candidate, parameters: ModelParameters): number {
  const { score } = deciding(a, b, parameters) ?? {};
  return score ? score(a, parameters) - score(b, parameters) : 0;
}

export const preferredFor = (pick: Candidate, other: Candidate, parameters: ModelParameters): string =>
  deciding(pick, other, parameters)?.reason ?? "its cost";

/** The search sizes only a machine's fastest JVM, which may not be the one that the user ran on it. */
function onMeasuredJvm({ best, tariff }: Candidate, found: Sized, parameters: ModelParameters): Candidate[] {
  const design = found.designAt(tariff.region);
  const measured = parameters.measuredJvms?.(best.machine) ?? [];
  const jvms = searchedJvms(design.traffic.settings).filter((jvm) => measured.includes(jvm));
  if (jvms.length === 0 || jvms.includes(best.jvm)) return [];
  const candidate = built(withFastestJvm(best.machine, best.disk, jvms, parameters), tariff, design);
  return candidate ? [candidate] : [];
}

/** Of those candidates that are `eligible`. Undefined if none fits. */
export function pickOf(
  found: Sized,
  parameters: ModelParameters,
  eligible: (candidate: Candidate) => boolean = () => true,
): Candidate | undefined {
  const cheapest = found.listed.find(eligible);
  if (cheapest?.usd == null || !PROFILES[cheapest.traffic.settings.profile].designs) return cheapest;
  const sharedUsd = sharedOf(cheapest);
  const mostUsd = sharedUsd + (cheapest.usd - sharedUsd) * (1 + NEAR_TIE_BAND);
  const isNear = (each: Candidate): boolean => eligible(each) && (each.usd ?? Infinity) <= mostUsd;
  const near = found.drafts.filter(isNear).sort((a, b) => byPreference(a, b, parameters));
  let pick = cheapest;
  for (const draft of near) {
    // Finishing is slow, and wins a draft no preference. Another JVM can.
    if (byPreference(draft, pick, parameters) > 0 && !parameters.measuredJvms?.(draft.best.machine)) continue;
    const candidate = found.finish(draft);
    if (!isNear(candidate)) continue;
    for (const each of [candidate, ...onMeasuredJvm(candidate, found, parameters).filter(isNear)])
      if ((byPreference(each, pick, parameters) || byCost(each, pick)) < 0) pick = each;
  }
  return pick;
}

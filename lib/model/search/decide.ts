/** The design and the cluster together: each tiering gets its own best instance, storage and JVM. */
import { obstacle } from "../limits/minimum";
import type { Machine } from "../machine";
import { getOrSet } from "../memo";
import type { ModelParameters } from "../parameters";
import { PROFILES } from "../profiles";
import { NEAR_TIE_BAND } from "./bands";
import { built } from "./build";
import type { Candidate } from "./candidate";
import type { Designs, Tiering } from "./designs";
import { pickOf } from "./near-tie";
import { meetsFloor } from "./options";
import { type Search, search } from "./search";
import { OWN_REGION } from "../vocabulary";

/** Judgements. Tiering needs a plug-in and an object store to run, so it must save both of these a month. */
const TIERING_EARNS = { share: 0.1, usd: 1000 };
/** More hours on the brokers spare readers the object store, and are worth this share of the bill. */
const LONGER_LOCAL_SHARE = 0.01;

export const searchOf = (
  designs: Designs,
  tiering: Tiering,
  parameters: ModelParameters,
  wanted: (machine: Machine) => boolean,
): Search => search(parameters, designs.plain.settings, (region) => designs.at(region, tiering), wanted);

export type Searches = (tiering: Tiering) => Search;

/** One for each tiering, among the machines that the floor allows. */
export function searchesOf(designs: Designs, parameters: ModelParameters): Searches {
  const known = new Map<string, Search>();
  const wanted = (machine: Machine): boolean => meetsFloor(machine, designs.plain.settings.placement);
  return (tiering) =>
    getOrSet(known, JSON.stringify(tiering), () => searchOf(designs, tiering, parameters, wanted));
}

/** The least bill without tiering against which this one earns it. */
const earnsAgainst = (tieredUsd: number): number =>
  Math.max(tieredUsd + TIERING_EARNS.usd, tieredUsd / (1 - TIERING_EARNS.share));

type Side = keyof Tiering;

/**
 * The pick with a tiering: of all, or of the clouds or one's own servers alone. It may give up, and return nothing,
 * once it knows that the pick costs more than `belowUsd`.
 */
export type Picker = (tiering: Tiering, side?: Side, belowUsd?: number) => Candidate | undefined;

export function pickerOf(
  designs: Designs,
  parameters: ModelParameters,
  searches: Searches = searchesOf(designs, parameters),
): Picker {
  const goal = { listed: 1, band: PROFILES[designs.plain.settings.profile].designs ? NEAR_TIE_BAND : 0 };
  return (tiering, side, belowUsd) => {
    const find = searches(tiering);
    const eligible = ({ tariff }: Candidate): boolean => !side || (tariff.region ? "cloud" : "own") === side;
    const isBelow = (each: Candidate): boolean =>
      eligible(each) && (each.usd ?? Infinity) <= (belowUsd ?? Infinity);
    if (belowUsd !== undefined && !find({ listed: 1, band: 0, belowUsd }).listed.some(isBelow))
      return undefined;
    return pickOf(find(goal), parameters, eligible);
  };
}

/** A cloud and one's own servers are judged apart, so that each is compared at its own best. */
export function tieringOf(designs: Designs, pickWith: Picker): Tiering {
  const [shortest, ...longer] = designs.open.localHours;
  const { servers, placement } = designs.plain.settings;
  const inCloud = placement.regions.some((id) => id !== OWN_REGION);

  function hoursFor(side: Side): number | undefined {
    if (shortest === undefined || (side === "own" ? servers.length === 0 : !inCloud)) return undefined;
    // A missing price never wins.
    const plainCosts = (leastUsd: number): boolean =>
      (pickWith({}, side, leastUsd)?.usd ?? Infinity) >= leastUsd;
    // Not even a free cluster would earn it.
    if (!plainCosts(earnsAgainst(0))) return undefined;
    const tiered = pickWith({ [side]: shortest }, side);
    if (tiered?.usd == null || !plainCosts(earnsAgainst(tiered.usd))) return undefined;
    const mostUsd = tiered.usd * (1 + LONGER_LOCAL_SHARE);
    const affordable = (candidate: Candidate | null | undefined): boolean =>
      candidate?.usd != null && candidate.usd <= mostUsd && plainCosts(earnsAgainst(candidate.usd));
    let kept = shortest;
    for (const hours of longer) {
      // The same machine is quick to try, and rules out most.
      const same = built(tiered.best, tiered.tariff, designs.at(tiered.tariff.region, { [side]: hours }));
      if (!affordable(same) || !affordable(pickWith({ [side]: hours }, side))) break;
      kept = hours;
    }
    return kept;
  }
  return { cloud: hoursFor("cloud"), own: hoursFor("own") };
}

/** What a plan recommends first. Undefined if nothing fits. */
export function winnerOf(
  designs: Designs,
  parameters: ModelParameters,
  pickWith: Picker = pickerOf(designs, parameters),
): Candidate | undefined {
  return obstacle(designs.plain.settings) ? undefined : pickWith(tieringOf(designs, pickWith));
}

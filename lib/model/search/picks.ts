/** The three picks, measured on the cost that differs between candidates. */
import { THROUGHPUT_LIMITS } from "../limits";
import { storage } from "../limits/storage";
import { getOrSet } from "../memo";
import type { Recommendation } from "../schema/plan";
import { headroomOf, highestBy, pressure } from "../sizing";
import { FEWEST_BAND, HEADROOM_BAND } from "./bands";
import { byCost, type Candidate } from "./candidate";
import type { Found } from "./search";

/** Headroom is estimated for the whole band, and solved exactly for this many and for those listed anyway. */
const FINALISTS = 3;
const GROWING_LIMITS = [...THROUGHPUT_LIMITS, storage];

export type Pick = Recommendation["picks"][number];

export function picksOf(
  { listed, drafts, finish, sharedUsd }: Found,
  headroom: (candidate: Candidate) => number,
): [Pick, Candidate][] {
  const [cheapest] = listed;
  if (!cheapest || cheapest.usd === null) return [];
  const leastUsd = cheapest.usd - sharedUsd;
  const within = (band: number, candidates: Candidate[]): Candidate[] =>
    candidates
      .filter(
        (each) => each === cheapest || (each.usd !== null && each.usd - sharedUsd <= leastUsd * (1 + band)),
      )
      .sort(byCost);
  const finalists = within(HEADROOM_BAND, drafts)
    .map((draft) => ({ draft, use: pressure(draft.best, draft.traffic, draft.brokers, GROWING_LIMITS) }))
    .sort((a, b) => a.use - b.use)
    .slice(0, FINALISTS)
    .map(({ draft }) => finish(draft));
  const fewer = within(FEWEST_BAND, drafts).filter(({ brokers }) => brokers < cheapest.brokers);
  const fewest = highestBy(within(FEWEST_BAND, [cheapest, ...fewer.map(finish)]), ({ brokers }) => -brokers);
  return [
    ["cheapest", cheapest],
    ["fewest-brokers", fewest],
    ["most-headroom", highestBy(within(HEADROOM_BAND, [fewest, ...finalists, ...listed]), headroom)],
  ];
}

/** Solved once for each candidate. */
export function headroomSolver(): (candidate: Candidate) => number {
  const known = new Map<Candidate, number>();
  return (candidate) =>
    getOrSet(known, candidate, () => headroomOf(candidate.best, candidate.traffic, candidate.brokers));
}

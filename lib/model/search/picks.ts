/** The three picks, measured on the cost that differs between candidates. */
import { THROUGHPUT_LIMITS } from "../limits";
import { storage } from "../limits/storage";
import type { Recommendation } from "../schema/plan";
import { headroomOf, highestBy, pressure } from "../sizing";
import type { Traffic } from "../traffic";
import { FEWEST_BAND, HEADROOM_BAND } from "./bands";
import { byCost, type Candidate } from "./candidate";
import type { Found } from "./search";

/** Headroom is estimated for the whole band, and solved exactly for this many and for those listed anyway. */
const FINALISTS = 3;
const GROWING_LIMITS = [...THROUGHPUT_LIMITS, storage];

export type Pick = Recommendation["picks"][number];

export function picksOf(
  { listed, sized, sharedUsd }: Found,
  traffic: Traffic,
  headroom: (candidate: Candidate) => number,
): [Pick, Candidate][] {
  const [cheapest] = listed;
  if (!cheapest || cheapest.usd === null) return [];
  const leastUsd = cheapest.usd - sharedUsd;
  const within = (band: number): Candidate[] =>
    sized
      .filter(
        (each) => each === cheapest || (each.usd !== null && each.usd - sharedUsd <= leastUsd * (1 + band)),
      )
      .sort(byCost);
  const wide = within(HEADROOM_BAND);
  const finalists = wide
    .map((candidate) => ({
      candidate,
      use: pressure(candidate.best, traffic, candidate.brokers, GROWING_LIMITS),
    }))
    .sort((a, b) => a.use - b.use)
    .slice(0, FINALISTS)
    .map(({ candidate }) => candidate);
  const fewest = highestBy(within(FEWEST_BAND), ({ brokers }) => -brokers);
  const solved = wide.filter((each) => each === fewest || finalists.includes(each) || listed.includes(each));
  return [
    ["cheapest", cheapest],
    ["fewest-brokers", fewest],
    ["most-headroom", highestBy(solved, headroom)],
  ];
}

/** Solved once for each candidate. */
export function headroomSolver(traffic: Traffic): (candidate: Candidate) => number {
  const known = new Map<Candidate, number>();
  return (candidate) => {
    const headroom = known.get(candidate) ?? headroomOf(candidate.best, traffic, candidate.brokers);
    known.set(candidate, headroom);
    return headroom;
  };
}

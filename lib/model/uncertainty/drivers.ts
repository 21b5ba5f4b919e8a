/** Which figures move the broker count most: each alone, at the two ends of its range. */
import type { Broker } from "../broker";
import { estimatesBehind } from "../evaluation";
import { SCALING_LIMITS } from "../limits";
import type { Limit } from "../limits/limit";
import { getOrSet } from "../memo";
import type { Uncertainty } from "../schema/plan";
import type { Candidate } from "../search/candidate";
import { fewestToCount, healthyLoad, pressure } from "../sizing";
import { smallestCount } from "../solve";
import { inEvenZones, type Traffic } from "../traffic";
import type { LimitId } from "../vocabulary";
import { drawName, LOAD_ID, RANGE_DEVIATE, type Sample, sampleOf } from "./samples";

const PARTS_OF_A_BROKER = 100;
const MOST_DRIVERS = 8;
/** No range is so wide that a limit with this share of the highest pressure could set the count. */
const FAR_FROM_BINDING = 0.25;

/** Null if no count is enough. The `tightest` limits mostly set it, and then the others need only confirm it. */
export function unroundedBrokers(
  broker: Broker,
  traffic: Traffic,
  hint: number,
  tightest: Limit[],
): number | null {
  const even = inEvenZones(traffic);
  const partsFor = (least: number, from: number, limits?: Limit[]): number | null =>
    smallestCount((parts) => pressure(broker, even, parts / PARTS_OF_A_BROKER, limits), least, 1, from);
  const atLeast = partsFor(fewestToCount(traffic) * PARTS_OF_A_BROKER, hint * PARTS_OF_A_BROKER, tightest);
  const parts = atLeast && partsFor(atLeast, atLeast);
  return parts === null ? null : parts / PARTS_OF_A_BROKER;
}

export function driverFinder(traffic: Traffic): (candidate: Candidate) => Uncertainty["drivers"] {
  const ends = new Map<string, Sample[]>();
  function endsOf(id: string): Sample[] {
    const name = drawName(id);
    return getOrSet(ends, name, () =>
      [-RANGE_DEVIATE, RANGE_DEVIATE].map((deviate) =>
        sampleOf(traffic, (each) => (drawName(each) === name ? deviate : 0)),
      ),
    );
  }
  return ({ best, brokers }) => {
    const inputs = new Map<string, { label: string; limit: LimitId | null }>();
    inputs.set(LOAD_ID, { label: "Your message rate", limit: null });
    const load = healthyLoad(traffic, brokers);
    const drawn = new Set<string>();
    // A figure that several limits share is named after the one that is nearest to binding.
    const byPressure = SCALING_LIMITS.map((limit) => ({
      limit,
      use: pressure(best, traffic, brokers, [limit]),
    })).sort((a, b) => b.use - a.use);
    for (const { limit } of byPressure.filter(
      ({ use }) => use > FAR_FROM_BINDING * (byPressure[0]?.use ?? 0),
    )) {
      for (const { id, label, low, high } of estimatesBehind(limit, best, load)) {
        if (low < high && !drawn.has(drawName(id))) inputs.set(id, { label, limit: limit.id });
        if (low < high) drawn.add(drawName(id));
      }
    }
    const tightest = byPressure.slice(0, 1).map(({ limit }) => limit);
    const unrounded = (sample: Sample): number | null =>
      unroundedBrokers(sample.broker(best), sample.traffic, brokers, tightest);
    const swing = ({ brokersAtLow, brokersAtHigh }: Uncertainty["drivers"][number]): number =>
      Math.abs(brokersAtHigh - brokersAtLow);
    return [...inputs]
      .flatMap(([estimate, input]) => {
        const [brokersAtLow = null, brokersAtHigh = null] = endsOf(estimate).map(unrounded);
        return brokersAtLow === null || brokersAtHigh === null
          ? []
          : { figure: estimate, ...input, brokersAtLow, brokersAtHigh };
      })
      .filter((driver) => swing(driver) > 0)
      .sort((a, b) => swing(b) - swing(a))
      .slice(0, MOST_DRIVERS);
  };
}

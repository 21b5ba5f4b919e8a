/** Seeded samples of every figure. A figure has the same draw for every candidate, so that they compare fairly. */
import { randomLcg } from "d3-random";
import { probit, shuffleInPlace } from "simple-statistics";
import type { Broker } from "../broker";
import { type CommonEstimates, estimatesOf, withValue } from "../parameters";
import type { Estimate } from "../schema/plan";
import type { FilledWorkload } from "../filled-workload";
import { type Traffic, trafficOf } from "../traffic";
import { rateRangeOf } from "../workloads";

export const SAMPLES = 200;
/** The normal deviate of the 90th percentile, where a figure's range ends. */
export const RANGE_DEVIATE = 1.2816;
export const LOAD_ID = "load";

/** One way that things could be. */
export interface Sample {
  /** With every rate somewhere in its range, the assumed one included. */
  traffic: Traffic;
  /** With only the ranges that the user gave: a cluster is judged on the load that it was asked to carry. */
  asked: Traffic;
  broker(nominal: Broker): Broker;
}

/** Log-normal on each side of the value, through the two ends of the range. */
const valueAt = (value: number, low: number, high: number, deviate: number): number =>
  value === 0 || deviate === 0
    ? value
    : value * ((deviate < 0 ? low : high) / value) ** (Math.abs(deviate) / RANGE_DEVIATE);

/** Figures whose ids agree up to an "@" err together: one error seen in two places, or a figure and its calibration. */
export const drawName = (id: string): string => (id.includes("@") ? id.slice(0, id.indexOf("@")) : id);

export function sampleOf(nominal: Traffic, deviateOf: (id: string) => number): Sample {
  const moved = new Map<Estimate, Estimate>();
  function move(estimate: Estimate): Estimate {
    let found = moved.get(estimate);
    if (!found) {
      const deviate = estimate.low === estimate.high ? 0 : deviateOf(estimate.id);
      found =
        deviate === 0
          ? estimate
          : withValue(estimate, valueAt(estimate.value, estimate.low, estimate.high, deviate));
      moved.set(estimate, found);
    }
    return found;
  }

  const common = { ...nominal.common };
  for (const key of Object.keys(common) as (keyof CommonEstimates)[]) common[key] = move(common[key]);
  function scale(workload: FilledWorkload): number {
    const { low, high } = rateRangeOf(workload);
    const rate = workload.messagesPerSecond;
    return rate > 0 ? valueAt(rate, low, high, deviateOf(LOAD_ID)) / rate : 1;
  }
  let traffic: Traffic | undefined;
  let asked: Traffic | undefined;
  return {
    get traffic(): Traffic {
      return (traffic ??= trafficOf(nominal.settings, common, scale));
    },
    get asked(): Traffic {
      return (asked ??= trafficOf(nominal.settings, common, (each) =>
        each.messagesPerSecondRange ? scale(each) : 1,
      ));
    },
    broker: ({ machine, disk, jvm, estimates }) => ({
      machine,
      disk,
      jvm,
      estimates: estimatesOf(estimates, estimates, move),
    }),
  };
}

const seedOf = (name: string): number =>
  [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 31, 7);

/** A Latin hypercube: each figure takes every one of the evenly spaced quantiles once, in an order of its own. */
export function drawSamples(nominal: Traffic): Sample[] {
  const deviates = Array.from({ length: SAMPLES }, (_, index) => probit((index + 0.5) / SAMPLES));
  const orders = new Map<string, number[]>();
  function orderOf(id: string): number[] {
    let order = orders.get(id);
    if (!order) orders.set(id, (order = shuffleInPlace([...deviates], randomLcg(seedOf(drawName(id))))));
    return order;
  }
  return deviates.map((_, index) => sampleOf(nominal, (id) => orderOf(id)[index] ?? 0));
}

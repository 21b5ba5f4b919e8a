/** Each candidate sized and priced again in every sample. */
import { group, sum } from "d3-array";
import { quantileSorted } from "simple-statistics";
import { fewestBrokers } from "../limits/minimum";
import type { Spread, Uncertainty } from "../schema/plan";
import { type Candidate, candidateOf, priced } from "../search/candidate";
import { brokersFor, mostPressed, pressure, saturationOf } from "../sizing";
import type { Task } from "../task";
import type { Traffic } from "../traffic";
import { driverFinder, unroundedBrokers } from "./drivers";
import { drawSamples, type Sample, SAMPLES } from "./samples";
import { chanceNotSaturated, drawsOf } from "./saturation";

export interface Sampled {
  uncertainty: Uncertainty;
  /** By sample; Infinity where no count is enough or a price is unknown. */
  costsUsd: number[];
}

/** Of the finite values, as values that occurred: half a broker is no answer. */
function spreadOf(values: number[]): Spread | null {
  const sorted = Array.from(new Float64Array(values.filter(Number.isFinite)).sort());
  if (sorted.length === 0) return null;
  const odd = sorted.length % 2 === 1 ? sorted : [...sorted, sorted.at(-1) ?? 0];
  return { low: quantileSorted(odd, 0.1), likely: quantileSorted(odd, 0.5), high: quantileSorted(odd, 0.9) };
}

const rateOf = ({ topics }: Traffic): number => sum(topics, (topic) => topic.messagesPerSecond);

interface Tally {
  add(sample: Sample, index: number): void;
  result(drivers: Uncertainty["drivers"]): Sampled;
}

function tallyOf(candidate: Candidate): Tally {
  const { tariff, brokers, traffic: nominal } = candidate;
  const resizable = candidate.best !== candidate.broker;
  const limits = [mostPressed(candidate.best, nominal, brokers)];
  const smallest = brokers === fewestBrokers(nominal.settings);
  const { machine, disk, jvm } = candidate.best;
  const { estimates } = drawsOf(candidate.best, nominal);
  const counts: number[] = [];
  const costsUsd: number[] = [];
  let sufficient = 0;
  return {
    add({ traffic, asked }, index): void {
      const best = { machine, disk, jvm, estimates: estimates[index]! };
      // The tightest limit mostly sets the count, and then the others need only confirm it.
      const atLeast = smallest ? brokers : brokersFor(best, traffic, { hint: brokers, limits });
      const needed = (atLeast && brokersFor(best, traffic, { atLeast })) ?? Infinity;
      counts.push(needed);
      const sized =
        needed === Infinity
          ? null
          : resizable
            ? candidateOf(best, needed, tariff, traffic)
            : priced(best, best, needed, tariff, traffic);
      costsUsd.push(sized?.usd ?? Infinity);
      // What carries more load carries less, so half of the samples need no second look.
      const settled = needed <= brokers ? rateOf(traffic) >= rateOf(asked) : rateOf(traffic) <= rateOf(asked);
      if (settled ? needed <= brokers : pressure(best, asked, brokers) <= 1) sufficient += 1;
    },
    result(drivers): Sampled {
      const carried = chanceNotSaturated(candidate.broker, nominal, brokers);
      const uncertainty = {
        samples: SAMPLES,
        brokers: spreadOf(counts) ?? { low: brokers, likely: brokers, high: brokers },
        monthlyUsd: spreadOf(costsUsd),
        chanceSufficient: Math.min(sufficient / SAMPLES, carried),
        chanceNotSaturated: carried,
        brokersUnrounded: unroundedBrokers(candidate.best, nominal, brokers, limits),
        drivers,
      };
      return { uncertainty, costsUsd };
    },
  };
}

/** One sample at a time for all candidates, which share its loads; the loads of every sample at once are 30 MB. */
export function* rangesOf(candidates: readonly Candidate[]): Task<Map<Candidate, Sampled>> {
  const ranges = new Map<Candidate, Sampled>();
  for (const [nominal, alike] of group(candidates, ({ traffic }) => traffic)) {
    const tallies = alike.map(tallyOf);
    const samples = drawSamples(nominal);
    for (let index = 0; index < SAMPLES; index += 1) {
      const sample = samples.shift()!;
      for (const tally of tallies) tally.add(sample, index);
      yield;
    }
    const driversOf = driverFinder(nominal);
    for (const [index, candidate] of alike.entries()) {
      ranges.set(candidate, tallies[index]!.result(driversOf(candidate)));
      yield;
    }
  }
  return ranges;
}

export function maxIngressRange({ broker, brokers, traffic }: Candidate): Spread {
  const rates = drawSamples(traffic).map(
    (sample) => saturationOf(sample.broker(broker), traffic, brokers, sample.asked.common).bytesPerSecond,
  );
  return spreadOf(rates) ?? { low: 0, likely: 0, high: 0 };
}

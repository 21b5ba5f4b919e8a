/** The chance that a cluster carries its load, and the brokers that a profile's least chance asks for. */
import { sum } from "d3-array";
import { type Broker, withDisk } from "../broker";
import { THROUGHPUT_LIMITS } from "../limits";
import type { Limit } from "../limits/limit";
import { memory } from "../limits/memory";
import { partitions } from "../limits/partitions";
import { storage } from "../limits/storage";
import type { Load } from "../load";
import { getOrSet, oncePer } from "../memo";
import type { EstimateKey, Estimates } from "../parameters";
import { PROFILES } from "../profiles";
import { highestBy } from "../sizing";
import { smallestCount } from "../solve";
import { type Traffic, trafficOf } from "../traffic";
import { drawSamples, SAMPLES } from "./samples";

/** These move with the figures and the rate. Of the others, a late recovery or rebuild stops no traffic. */
const SAMPLED = [...THROUGHPUT_LIMITS, storage];
const CERTAIN = [memory, partitions];
/** No ranges together are so wide that they raise a use by more than this. */
const WIDEST_REACH = 4;
/** Twice the brokers must leave at most this share of a limit's use, or brokers are not its cure. */
const RELIEVED = 0.9;

/** By sample, and the highest of them or 1. */
interface Factors {
  each: Float64Array;
  most: number;
}

function factorsOf(at: (index: number) => number): Factors {
  const each = new Float64Array(SAMPLES).map((_, index) => at(index));
  return { each, most: Math.max(1, ...each) };
}

const UNMOVED = factorsOf(() => 1);

/** What the user's ranges multiply the bytes by, in each sample. */
const growthOf = oncePer(({ settings, common }: Traffic): Factors => {
  const workload = settings.workloads.find((each) => each.messagesPerSecondRange);
  const bytesAt = (end?: "low" | "high"): number =>
    sum(
      settings.workloads,
      (each) =>
        (((end && each.messagesPerSecondRange?.[end]) ?? each.messagesPerSecond) * each.messageBytes) /
        each.compressionRatio,
    );
  // Every rate takes the same draw, so one workload with the range of their sum stands for all.
  const whole = workload && {
    ...workload,
    messagesPerSecond: 1,
    messagesPerSecondRange: { low: bytesAt("low") / bytesAt(), high: bytesAt("high") / bytesAt() },
  };
  const samples = whole && drawSamples(trafficOf({ ...settings, workloads: [whole] }, common));
  return samples
    ? factorsOf((index) => samples[index]?.asked.topics[0]?.averageMessagesPerSecond ?? 1)
    : UNMOVED;
});

interface Draws {
  estimates: Estimates[];
  /** What each sample multiplies a use by that is in inverse proportion to these figures. Null if they move apart. */
  inverses: Map<string, Factors | null>;
}

/** A figure's draws do not depend on the load, so they last from one plan to the next. */
const drawn = new WeakMap<Estimates, Draws>();
const sampleSets = new WeakMap<Traffic["common"], ReturnType<typeof drawSamples>>();

export const drawsOf = (broker: Broker, traffic: Traffic): Draws =>
  getOrSet(drawn, broker.estimates, () => {
    const samples = getOrSet(sampleSets, traffic.common, () => drawSamples(traffic));
    return { estimates: samples.map((each) => each.broker(broker).estimates), inverses: new Map() };
  });

/** A limit with one figure is in inverse proportion to it: the share of a rating that is delivered. */
function inverseOf(limit: Limit, broker: Broker, load: Load, draws: Draws): Factors | null {
  const own = limit.estimates(broker, load);
  if (own.length > 1) return null;
  // Reads share their disks with writes, and the two shares add up.
  const keys: EstimateKey[] = limit.id === "disk-read" ? [...own, "writeEfficiency"] : own;
  return getOrSet(draws.inverses, keys.join(), () => {
    const [first = UNMOVED, ...others] = keys.map((key) =>
      factorsOf((index) => broker.estimates[key]!.value / draws.estimates[index]![key]!.value),
    );
    return others.every(({ each }) => each.every((factor, index) => factor === first.each[index]))
      ? first
      : null;
  });
}

/** The state that presses a limit most. */
function worstLoad(limit: Limit, broker: Broker, loads: Load[]): Load | undefined {
  const last = loads.at(-1);
  return limit.worstCatchingUp && last?.state === "catching-up"
    ? last
    : highestBy(loads, (load) => limit.utilization(broker, load));
}

function worstUse(limit: Limit, broker: Broker, loads: Load[]): number {
  const load = worstLoad(limit, broker, loads);
  return load ? limit.utilization(broker, load) : 0;
}

const [uses, ranked] = [new Float64Array(SAMPLES), new Float64Array(SAMPLES)];

function raiseTo(use: number, { each }: Factors): void {
  for (let index = 0; index < SAMPLES; index += 1) {
    const moved = use * each[index]!;
    if (moved > uses[index]!) uses[index] = moved;
  }
}

function raiseToEach(limit: Limit, broker: Broker, load: Load, { estimates }: Draws): void {
  const sampled = withDisk(broker, broker.disk);
  for (let index = 0; index < SAMPLES; index += 1) {
    sampled.estimates = estimates[index]!;
    uses[index] = Math.max(uses[index]!, limit.utilization(sampled, load));
  }
}

function fullSamples({ each }: Factors): number {
  let full = 0;
  for (let index = 0; index < SAMPLES; index += 1) if (uses[index]! * each[index]! > 1) full += 1;
  return full;
}

/**
 * The use of the fullest of these limits in each sample, taken to be in proportion to the rate. Good until the next call.
 * A use that cannot pass 1 is left at its usual value, and the slow limits are left out once over `allowed` samples are full.
 */
function sampledUses(
  broker: Broker,
  traffic: Traffic,
  brokers: number,
  limits: Limit[],
  allowed: number,
): Float64Array {
  const growth = growthOf(traffic);
  const draws = drawsOf(broker, traffic);
  const loads = traffic.loads(brokers);
  let usual = 0;
  uses.fill(0);
  for (const limit of limits) {
    const load = worstLoad(limit, broker, loads);
    if (!load) continue;
    const use = limit.utilization(broker, load);
    const inverse = inverseOf(limit, broker, load, draws);
    if (use * growth.most * (inverse?.most ?? WIDEST_REACH) <= 1) usual = Math.max(usual, use);
    else if (inverse) raiseTo(use, inverse);
    else if (fullSamples(growth) <= allowed) raiseToEach(limit, broker, load, draws);
  }
  raiseTo(usual, UNMOVED);
  if (growth !== UNMOVED) growth.each.forEach((factor, index) => (uses[index]! *= factor));
  return uses;
}

export function chanceNotSaturated(broker: Broker, traffic: Traffic, brokers: number): number {
  if (CERTAIN.some((limit) => worstUse(limit, broker, traffic.loads(brokers)) > 1)) return 0;
  return sampledUses(broker, traffic, brokers, SAMPLED, SAMPLES).filter((use) => use <= 1).length / SAMPLES;
}

/** The limits that could fill up, and that a larger cluster would relieve. None under a profile that sets no chance. */
export function limitsAtRisk(broker: Broker, traffic: Traffic, brokers: number): Limit[] {
  if (PROFILES[traffic.settings.profile].leastChance === null) return [];
  const reach = WIDEST_REACH * growthOf(traffic).most;
  const [loads, doubled] = [traffic.loads(brokers), traffic.loads(2 * brokers)];
  return SAMPLED.filter((limit) => {
    const use = worstUse(limit, broker, loads);
    return use * reach > 1 && worstUse(limit, broker, doubled) <= RELIEVED * use;
  });
}

/** The use that these limits stay under with the profile's chance. At most 1 meets the profile; above that it is a lower bound. */
export function cautiousUse(broker: Broker, traffic: Traffic, brokers: number, limits: Limit[]): number {
  if (limits.length === 0) return 0;
  const allowed = Math.round(SAMPLES * (1 - (PROFILES[traffic.settings.profile].leastChance ?? 1)));
  // The highest few, in order. Most uses are equal, which is the worst case of a general selection.
  const highest = ranked.fill(0, 0, allowed + 1);
  const sampled = sampledUses(broker, traffic, brokers, limits, allowed);
  for (let index = 0; index < SAMPLES; index += 1) {
    const use = sampled[index]!;
    let at = allowed;
    if (use <= highest[at]!) continue;
    for (; at > 0 && highest[at - 1]! < use; at -= 1) highest[at] = highest[at - 1]!;
    highest[at] = use;
  }
  return highest[allowed]!;
}

/** From a count that keeps every target. Where no count reaches the chance, that one stays, and the answer warns. */
export function cautiousCount(broker: Broker, traffic: Traffic, brokers: number): number {
  const limits = limitsAtRisk(broker, traffic, brokers);
  const { zones } = traffic.settings.placement;
  return smallestCount((count) => cautiousUse(broker, traffic, count, limits), brokers, zones) ?? brokers;
}

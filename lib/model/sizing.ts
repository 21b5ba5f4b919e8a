/** How many brokers a load needs, and how much load some brokers take. */
import { maxIndex, sum } from "d3-array";
import type { Broker } from "./broker";
import { SCALING_LIMITS, THROUGHPUT_LIMITS } from "./limits";
import type { Limit } from "./limits/limit";
import { fewestBrokers, minimum } from "./limits/minimum";
import { type Load, loadOf } from "./load";
import { oncePer } from "./memo";
import { scaleAtLimit, smallestCount } from "./solve";
import { inEvenZones, type Traffic, trafficOf } from "./traffic";
import { filledSettings, type Settings } from "./settings";

/** The highest use ÷ target, over these limits and every state planned for. At most 1 fits. */
export function pressure(
  broker: Broker,
  traffic: Traffic,
  brokers: number,
  limits: readonly Limit[] = SCALING_LIMITS,
): number {
  const loads = traffic.loads(brokers);
  const { targets } = traffic.settings;
  const last = loads[loads.length - 1];
  const catchingUp = last?.state === "catching-up" ? last : undefined;
  let highest = 0;
  for (const limit of limits) {
    let use = 0;
    if (catchingUp && limit.worstCatchingUp) use = limit.utilization(broker, catchingUp);
    // Catching up has the same zone down, and more to serve.
    else
      for (const load of loads)
        if (load.state !== "zone-down") use = Math.max(use, limit.utilization(broker, load));
    highest = Math.max(highest, use / targets[limit.id]);
  }
  return highest;
}

/** The first of equals. */
export const highestBy = <Item>(items: readonly Item[], score: (item: Item) => number): Item =>
  items[Math.max(0, maxIndex(items, score))] as Item;

export const mostPressed = (
  broker: Broker,
  traffic: Traffic,
  brokers: number,
  limits: readonly Limit[] = SCALING_LIMITS,
): Limit => highestBy(limits, (limit) => pressure(broker, traffic, brokers, [limit]));

/** Null if no count is enough. `atLeast` is known to be needed, and `hint` is a guess. */
export function brokersFor(
  broker: Broker,
  traffic: Traffic,
  { atLeast = 0, hint, limits }: { atLeast?: number; hint?: number; limits?: readonly Limit[] } = {},
): number | null {
  const { settings } = traffic;
  return smallestCount(
    (count) => pressure(broker, traffic, count, limits),
    Math.max(atLeast, fewestBrokers(settings)),
    settings.placement.zones,
    hint,
  );
}

/** A failure needs a survivor. */
export const fewestToCount = ({ settings }: Traffic): number =>
  settings.placement.survive === "none" ? 1 : 2;

/** For one limit, before rounding up to whole zones. */
export function brokersNeeded(limit: Limit, broker: Broker, traffic: Traffic): number | null {
  if (limit === minimum) return fewestBrokers(traffic.settings);
  const even = inEvenZones(traffic);
  return smallestCount((count) => pressure(broker, even, count, [limit]), fewestToCount(traffic), 1);
}

/** The limit that forces a cluster to have this many brokers. */
export function bottleneckOf(broker: Broker, traffic: Traffic, brokers: number): Limit {
  const { settings } = traffic;
  const fewer = brokers - (brokers > fewestBrokers(settings) ? settings.placement.zones : 1);
  if (fewer < fewestToCount(traffic)) return minimum;
  const even = inEvenZones(traffic);
  const failing = SCALING_LIMITS.filter((limit) => pressure(broker, even, fewer, [limit]) > 1);
  // The profile's chance of not saturating can ask for more brokers than any target does.
  if (failing.length === 0 && settings.profile !== "exact" && brokers > fewestBrokers(settings))
    return mostPressed(broker, traffic, brokers, THROUGHPUT_LIMITS);
  if (failing.length <= 1) return failing[0] ?? minimum;
  const needs = failing.map((limit) => brokersNeeded(limit, broker, traffic) ?? Infinity);
  const most = Math.max(...needs);
  return mostPressed(
    broker,
    traffic,
    brokers,
    failing.filter((_, index) => needs[index] === most),
  );
}

export const scaled = ({ settings, common }: Traffic, scale: number): Traffic =>
  trafficOf(settings, common, () => scale);

export const headroomOf = (broker: Broker, traffic: Traffic, brokers: number): number =>
  scaleAtLimit((scale) => pressure(broker, scale === 1 ? traffic : scaled(traffic, scale), brokers));

/** A test of one broker has one replica, whatever the scenario asks for. */
export function healthyLoad({ topics, settings }: Traffic, brokers: number): Load {
  const held = topics.map((topic) =>
    topic.workload.replicationFactor > brokers
      ? { ...topic, workload: { ...topic.workload, replicationFactor: brokers } }
      : topic,
  );
  const load = loadOf(held, settings, brokers, "healthy", "ideal");
  if (!load) throw new Error("A healthy cluster has brokers.");
  return load;
}

/** A benchmark has no peak, skew or lagging group but those that its scenario states. */
const benchmarkSettings = oncePer(({ settings }: Traffic): Settings =>
  settings.profile === "exact" ? settings : filledSettings({ ...settings.scenario, profile: "exact" }),
);

/** Where a benchmark of this cluster would level off: message bytes before compression, with no headroom. */
export function saturationOf(
  broker: Broker,
  traffic: Traffic,
  brokers: number,
  common: Traffic["common"] = traffic.common,
): { bytesPerSecond: number; limit: Limit } {
  const settings = benchmarkSettings(traffic);
  const loadAt = (scale: number): Load =>
    healthyLoad(
      trafficOf(settings, common, () => scale),
      brokers,
    );
  const scale = scaleAtLimit((tried) => {
    const load = loadAt(tried);
    return Math.max(...THROUGHPUT_LIMITS.map((limit) => limit.utilization(broker, load)));
  });
  const load = loadAt(scale);
  const offered = sum(
    settings.workloads,
    (each) => each.messagesPerSecond * each.peakFactor * each.messageBytes,
  );
  return {
    bytesPerSecond: offered * scale,
    limit: highestBy(THROUGHPUT_LIMITS, (limit) => limit.utilization(broker, load)),
  };
}

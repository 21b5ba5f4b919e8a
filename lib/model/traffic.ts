/** A scenario's workloads at one rate, ready to be spread over any number of brokers. */
import type { CommonEstimates } from "./parameters";
import { type Load, loadOf } from "./load";
import type { FilledWorkload } from "./filled-workload";
import type { Settings } from "./settings";
import type { Memo } from "./memo";
import { type Topic, topicOf } from "./topic";
import type { StateId } from "./vocabulary";

const PLANNED_STATES: Record<Settings["placement"]["survive"], StateId[]> = {
  none: ["healthy"],
  broker: ["healthy", "broker-down", "catching-up"],
  zone: ["healthy", "broker-down", "zone-down", "catching-up"],
};

export interface Traffic {
  settings: Settings;
  common: CommonEstimates;
  topics: readonly Topic[];
  /** In each state that the scenario plans for. Kept, since thousands of candidates ask for the same few counts. */
  loads(brokers: number, evenZones?: boolean): Load[];
  memo: Memo;
}

/** For settings that change a target or a bill, and no broker's load. */
export const underSettings = ({ common, topics, loads }: Traffic, settings: Settings): Traffic => ({
  settings,
  common,
  topics,
  loads,
  memo: new Map(),
});

/** For a count that is rounded up to whole zones afterwards. */
export const inEvenZones = ({ settings, common, topics, loads, memo }: Traffic): Traffic => ({
  settings,
  common,
  topics,
  loads: (brokers) => loads(brokers, true),
  memo,
});

export function trafficOf(
  settings: Settings,
  common: CommonEstimates,
  scale: (workload: FilledWorkload) => number = () => 1,
): Traffic {
  const topics = settings.workloads.map((workload) =>
    topicOf(workload, scale(workload), settings.kafka, common),
  );
  const known = new Map<number, Load[]>();
  function loads(brokers: number, evenZones: boolean = false): Load[] {
    const spread = evenZones && brokers % settings.placement.zones !== 0 ? "even-zones" : "real";
    const key = spread === "real" ? brokers : -brokers;
    let found = known.get(key);
    if (!found) {
      found = [];
      for (const state of PLANNED_STATES[settings.placement.survive]) {
        const load = loadOf(topics, settings, brokers, state, spread);
        if (load) found.push(load);
      }
      known.set(key, found);
    }
    return found;
  }
  return { settings, common, topics, loads, memo: new Map() };
}

/** The arithmetic of a cluster's limits in any state. A check gives only that of the worst. */
import { trafficFor } from "../answer";
import { figuresBehind } from "../evaluation";
import type { Knowledge } from "../figures";
import { givenBroker } from "../given-cluster";
import { LIMITS } from "../limits";
import { loadOf } from "../load";
import type { Cluster } from "../schema/hardware";
import type { Figure } from "../schema/plan";
import type { SizingScenario } from "../schema/scenario";
import type { LimitId, StateId } from "../vocabulary";

export interface StateWorking {
  arithmetic: string[];
  figures: Figure[];
}

/** `cluster` is a recommendation's, so its volumes have a size. */
export function stateWorkings(
  knowledge: Knowledge,
  scenario: SizingScenario,
  cluster: Cluster,
  state: StateId,
): (id: LimitId) => StateWorking {
  const { topics, settings } = trafficFor(scenario, knowledge);
  const broker = givenBroker(cluster, knowledge, settings);
  const load = loadOf(topics, settings, cluster.brokers, state);
  return (id) => {
    const limit = LIMITS.find((each) => each.id === id);
    if (!load || !limit) return { arithmetic: ["No broker is left in this state."], figures: [] };
    if (id === "recovery" && state !== "catching-up")
      return { arithmetic: ["This limit applies only while a broker catches up."], figures: [] };
    return { arithmetic: limit.arithmetic(broker, load), figures: figuresBehind(limit, broker, load) };
  };
}

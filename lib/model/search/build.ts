/** One machine and storage, made into the cluster that a plan would recommend on it. */
import type { Broker } from "../broker";
import type { Tariff } from "../cost/bill";
import { steadyCpu } from "../limits/cpu";
import { brokersFor } from "../sizing";
import { QUORUM } from "../survival";
import { type Candidate, leanestOf } from "./candidate";
import { cautious, type Shortfall, shortfallOf } from "./caution";
import type { Design } from "./designs";

/** A judgement: a controller that waits for CPU misses its heartbeats. */
const LIGHT_CPU_USE = 0.3;

/** Null unless they fit into these very brokers, lightly loaded, for less. */
function withControllersInside(
  { best, brokers, tariff, usd }: Candidate,
  { inside }: Design,
): Candidate | null {
  if (!inside || brokers > QUORUM || brokersFor(best, inside, { atLeast: brokers }) !== brokers) return null;
  if (inside.loads(brokers).some((load) => steadyCpu.utilization(best, load) > LIGHT_CPU_USE)) return null;
  const combined = leanestOf(best, brokers, tariff, inside);
  return (combined.usd ?? Infinity) < (usd ?? 0) ? combined : null;
}

/** It keeps every target. `cautious` then raises it to the profile's chance, which takes longer. */
export function draftOf(broker: Broker, brokers: number, tariff: Tariff, design: Design): Candidate {
  const apart = leanestOf(broker, brokers, tariff, design.traffic);
  return withControllersInside(apart, design) ?? apart;
}

function finished(draft: Candidate, { traffic }: Design, shortfall?: Shortfall | null): Candidate {
  const candidate = cautious(draft, shortfall);
  const outgrown = draft.traffic !== traffic && candidate.brokers > draft.brokers;
  return outgrown ? cautious(leanestOf(draft.best, draft.brokers, draft.tariff, traffic)) : candidate;
}

/** Null if no count is enough. */
export function built(broker: Broker, tariff: Tariff, design: Design): Candidate | null {
  const brokers = brokersFor(broker, design.traffic);
  return brokers === null ? null : finished(draftOf(broker, brokers, tariff, design), design);
}

/** `finished` in two steps, each taken once and only if asked for. */
export interface Finishing {
  /** With the brokers that its chance takes, before their volumes are bought. */
  leastUsd(): number;
  finish(): Candidate;
}

export function finishingOf(
  draft: Candidate,
  design: Design,
  leastUsd: (broker: Broker, brokers: number) => number,
): Finishing {
  let shortfall: Shortfall | null | undefined;
  let candidate: Candidate | undefined;
  const missed = (): Shortfall | null =>
    shortfall === undefined ? (shortfall = shortfallOf(draft)) : shortfall;
  return {
    leastUsd(): number {
      const needed = missed()?.needed;
      return needed === undefined ? (draft.usd ?? 0) : leastUsd(draft.best, needed);
    },
    finish: () => (candidate ??= finished(draft, design, missed())),
  };
}

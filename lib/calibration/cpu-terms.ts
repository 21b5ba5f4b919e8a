/** Runs at several message or batch sizes tell what a byte, a request and a message each cost. */
import { geometricMean } from "simple-statistics";
import type { Broker } from "@/lib/model/broker";
import { cpuDemand, steadyCpu, steadyDemand } from "@/lib/model/limits/cpu";
import { type Load, type Writes, changedLoad } from "@/lib/model/load";
import { highestBy } from "@/lib/model/sizing";
import { nonNegativeLeastSquares } from "@/lib/runs/least-squares";
import { busyVcpus, type Finding, referenceVcpus } from "./bottleneck";
import { groupsOf, shapeOf, siteOf } from "./resemblance";
import type { ModelledRun } from "./modelled-run";

export const CPU_TERMS = [
  "cpuPerByte",
  "cpuPerRequest",
  "cpuPerMessage",
  "cpuPerServedByte",
  "tlsPerByte",
] as const;
export type CpuTerm = (typeof CPU_TERMS)[number];

export interface TermFit {
  /** On the published terms. The machine's overall speed is not in them: that is the processor's factor. */
  factors: Record<CpuTerm, number>;
  modelledRuns: ModelledRun[];
}

/** How hard a term that the runs cannot tell from the others is pulled back to its published share. */
const PULL = 0.1;
const LEAST_FACTOR = 0.05;

/** With the batches and requests that the client reported, in place of the model's estimate. */
export function measuredLoad(
  { result: { requests, records, effectiveBatchBytes } }: ModelledRun,
  load: Load,
): Load {
  const restated = (writes: Writes): Writes => {
    const batches = effectiveBatchBytes ? writes.bytes / effectiveBatchBytes : writes.batches;
    const sent =
      requests && records ? (writes.messages * requests) / records : Math.min(writes.requests, batches);
    return { ...writes, requests: sent, batches: Math.max(sent, batches) };
  };
  return changedLoad(load, { led: restated(load.led), followed: restated(load.followed) });
}

export function withTerms(broker: Broker, factorOf: (term: CpuTerm) => number): Broker {
  const figures = { ...broker.estimates };
  for (const term of CPU_TERMS)
    figures[term] = { ...figures[term], value: figures[term].value * factorOf(term) };
  return { ...broker, estimates: figures };
}

interface CpuReading {
  modelled: ModelledRun;
  load: Load;
  /** Reference vCPUs that were busy with other work than fetches. */
  used: number;
}

function sampleOf([modelled, finding]: [ModelledRun, Finding]): CpuReading[] {
  const { load, broker, result, verdict, known } = modelled;
  if (!load || !known.machine || verdict === "invalid") return [];
  const busy = result.throttled ? null : busyVcpus(modelled);
  if (busy !== null) {
    const measured = measuredLoad(modelled, load);
    const steadyShare = steadyDemand(broker, measured) / cpuDemand(broker, measured);
    return [{ modelled, load: measured, used: referenceVcpus(modelled, busy) * steadyShare }];
  }
  return finding.limit === "cpu"
    ? [{ modelled, load, used: steadyDemand(broker, load) / steadyCpu.utilization(broker, load) }]
    : [];
}

/** From the machine and JVM with the most kinds of run. Null where its runs are all alike, and tell only its speed. */
export function fitTerms(findings: Map<ModelledRun, Finding>): TermFit | null {
  const kinds = (samples: CpuReading[]): number =>
    groupsOf(samples, ({ load }) => [load.writeBytes > 0, { ...shapeOf(load.settings), producers: 0 }])
      .length;
  const sites = groupsOf([...findings].flatMap(sampleOf), ({ modelled }) => siteOf(modelled));
  if (sites.length === 0) return null;
  const samples = highestBy(sites, kinds);
  const writing = samples.filter(({ load }) => load.writeBytes > 0);
  if (kinds(samples) < 2 && writing.length > 0) return null;

  const speed =
    writing.length > 0
      ? geometricMean(writing.map(({ modelled, load, used }) => steadyDemand(modelled.broker, load) / used))
      : 1;
  const shareOf = ({ modelled, load, used }: CpuReading, alone?: CpuTerm): number =>
    steadyDemand(
      withTerms(modelled.broker, (term) => Number(term === alone)),
      load,
    ) /
    (used * speed);
  // With no term named, what is left is the cost of replicas, connections and a controller, which is not fitted.
  const rows = samples.map((sample) => CPU_TERMS.map((alone) => shareOf(sample, alone) - shareOf(sample)));
  const pulls = CPU_TERMS.map((alone) => CPU_TERMS.map((term) => (term === alone ? PULL : 0)));
  const fitted = nonNegativeLeastSquares(
    [...rows, ...pulls],
    [...samples.map((sample) => 1 - shareOf(sample)), ...pulls.map(() => PULL)],
  );
  const factors = Object.fromEntries(
    CPU_TERMS.map((term, index) => [term, Math.max(LEAST_FACTOR, fitted[index] ?? 1)]),
  );
  return { factors: factors as TermFit["factors"], modelledRuns: samples.map(({ modelled }) => modelled) };
}

/** The published figures with the user's runs laid over them. */
import {
  type EstimateKey,
  type Estimates,
  estimatesOf,
  type ModelParameters,
  type Setup,
} from "@/lib/model/parameters";
import type { Machine } from "@/lib/model/machine";
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { Estimate } from "@/lib/model/schema/plan";
import { jvmLabel, type LimitId } from "@/lib/model/vocabulary";
import { formatBytes, formatNumber } from "@/lib/units/format";
import { CPU_TERMS, type TermFit } from "./cpu-terms";
import type { JvmSpeed, JvmSpeeds } from "./experiment/jvm-speeds";
import { type PooledFactor, pooledFactorOf, type Placed } from "./pooling";
import type { Reading } from "./readings";
import { groupsOf, HARDWARE, hardwareDistance, mainWorkload, sameProcessor, TRAFFIC } from "./resemblance";
import type { ModelledRun } from "./modelled-run";

export type Move = CalibrationReport["moves"][number] & { modelledRuns: ModelledRun[] };

export interface Overlay {
  parameters: ModelParameters;
  /** By the id of the figure that resulted. */
  moves: Map<string, Move>;
}

/** Figures that exist only once runs give them. */
const FROM_RUNS: Partial<Record<EstimateKey, Pick<Estimate, "id" | "label" | "unit">>> = {
  brokerCeiling: { id: "pipeline/ceiling", label: "Most that one broker took in your runs", unit: "MB/s" },
  contention: { id: "pipeline/contention", label: "Contention between brokers", unit: "×" },
  coherence: { id: "pipeline/coherence", label: "Cost of keeping brokers in step", unit: "×" },
};
/** Figures that follow the processor, and so are not borrowed from another by one that has runs of its own. */
const OF_PROCESSOR: EstimateKey[] = ["processor", "producerRate", "pipelineRate"];
/** The reaches are assumed, as natural logarithms. */
const JVM_GRADES = {
  here: { grade: "measured", reach: 0.05, how: "" },
  elsewhere: { grade: "scaled", reach: 0.1, how: " They compared JVMs on other machines." },
  nowhere: {
    grade: "assumed",
    reach: 0.15,
    how: " It was not compared, and is taken as no faster than the best that was.",
  },
} as const;
const NAMES_SHOWN = 3;
const NOTICEABLE = 0.01;

const namesOf = (modelledRuns: ModelledRun[]): string[] => [...new Set(modelledRuns.map(({ name }) => name))];
function listed(modelledRuns: ModelledRun[]): string {
  const names = namesOf(modelledRuns);
  return (
    names.slice(0, NAMES_SHOWN).join(", ") +
    (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "")
  );
}

function howScaled({ reading: { modelled, key }, hardware, traffic }: Placed): string {
  const { machine, jvm } = modelled.broker;
  const steps = [
    hardware === HARDWARE.otherJvm &&
      `from ${jvmLabel(jvm)}${key === "processor" ? " by the JVM factors" : ""}`,
    hardware > HARDWARE.otherJvm && `from ${machine.name}, keeping the published ratio between the two`,
    traffic === TRAFFIC.other &&
      modelled.load &&
      `from ${formatBytes(mainWorkload(modelled.load.settings).messageBytes)} messages by the model`,
  ].filter(Boolean);
  return steps.length > 0 ? ` Scaled ${steps.join(", and ")}.` : "";
}

/** What the set of runs gave, read together. */
interface Fit {
  readings: Reading[];
  terms: TermFit | null;
  jvms: JvmSpeeds;
  /** The deviation between repeats, as a logarithm; 0 with none. */
  noise: number;
  /** Every machine that ran Kafka. */
  machines: Machine[];
}

export function overlay(
  published: ModelParameters,
  { readings, terms, jvms, noise, machines }: Fit,
  distanceOf: (modelled: ModelledRun) => number,
  extrapolated: boolean,
): Overlay {
  const moves = new Map<string, Move>();
  const made = new Map<string, Estimate>();

  function record(
    base: Estimate,
    estimate: Estimate,
    limit: LimitId,
    modelledRuns: ModelledRun[],
    message: string,
  ): Estimate {
    const { id, label, unit, value: after, grade } = estimate;
    moves.set(id, {
      runs: namesOf(modelledRuns),
      modelledRuns,
      limit,
      figure: id,
      label,
      unit,
      before: base.value,
      after,
      grade,
      message,
    });
    return estimate;
  }

  function moved(key: EstimateKey, base: Estimate | undefined, pooled: PooledFactor): Estimate {
    const { factor, reach, grade, used, raisedOnly } = pooled;
    const signature = [key, base?.id, factor, reach, grade].join();
    const [basis] = used;
    const known = made.get(signature);
    if (known || !basis) return known as Estimate;
    const modelledRuns = used.map(({ reading }) => reading.modelled);
    const before = base ?? { ...(FROM_RUNS[key] as Estimate), value: 0 };
    const value = base ? base.value * factor : factor;
    const spread = key === "contention" || key === "coherence" ? 1 : Math.exp(reach);
    const estimate: Estimate = {
      ...before,
      id: `${before.id}@${made.size + 1}`,
      value,
      low: value / spread,
      high: raisedOnly ? Math.max(value * spread, before.high) : value * spread,
      grade,
      source: `Your runs: ${listed(modelledRuns)}`,
      date: basis.reading.modelled.result.startedAt?.slice(0, 10) ?? null,
    };
    made.set(signature, estimate);
    const change = base
      ? `${raisedOnly ? "raised" : "moved"} it from ${formatNumber(base.value)} to ${formatNumber(value)}`
      : `set it to ${formatNumber(value)} ${before.unit}`;
    const repeats =
      used.length > 1
        ? ` They give a range of ${formatNumber(estimate.low)} to ${formatNumber(estimate.high)}.`
        : "";
    return record(
      before,
      estimate,
      basis.reading.limit,
      modelledRuns,
      `${before.label}: ${listed(modelledRuns)} ${change}.${howScaled(basis)}${repeats}`,
    );
  }

  function movedJvm(base: Estimate, { value, compared, modelledRuns }: JvmSpeed): Estimate {
    if (compared === "nowhere" && value === base.value) return base;
    const signature = [base.id, value, compared].join();
    const known = made.get(signature);
    if (known) return known;
    const { grade, reach, how } = JVM_GRADES[compared];
    const estimate: Estimate = {
      ...base,
      id: `${base.id}@${made.size + 1}`,
      value,
      low: value / Math.exp(reach),
      high: value * Math.exp(reach),
      grade,
      source: `Your runs: ${listed(modelledRuns)}`,
      date: null,
    };
    made.set(signature, estimate);
    if (Math.abs(value / base.value - 1) < NOTICEABLE / 10) return estimate;
    const change = `moved it from ${formatNumber(base.value)} to ${formatNumber(value)}`;
    return record(
      base,
      estimate,
      "cpu",
      modelledRuns,
      `${base.label}: ${listed(modelledRuns)} ${change}.${how}`,
    );
  }

  const common = { ...published.common };
  for (const term of CPU_TERMS) {
    const base = common[term];
    const factor = terms?.factors[term] ?? 1;
    if (!terms || Math.abs(factor - 1) < NOTICEABLE / 10) continue;
    const estimate: Estimate = {
      ...base,
      id: `${base.id}@fitted`,
      value: base.value * factor,
      low: base.low * factor,
      high: base.high * factor,
      grade: "scaled",
      source: `Fitted to your runs: ${listed(terms.modelledRuns)}`,
      date: null,
    };
    common[term] = record(
      base,
      estimate,
      "cpu",
      terms.modelledRuns,
      `${base.label}: a fit to ${terms.modelledRuns.length} runs moved it from ${formatNumber(base.value)} to ${formatNumber(estimate.value)} ${base.unit}.`,
    );
  }
  // Once runs have measured the sum, the doubt about its parts is in the range of the processor's factor.
  function anchor(estimate: Estimate): Estimate {
    const move = moves.get(estimate.id);
    const id = `${estimate.id}@pinned`;
    if (move) moves.set(id, move);
    return { ...estimate, id, low: estimate.value, high: estimate.value };
  }
  const anchored = {
    referenceCpu: anchor(common.referenceCpu),
    cpuPerByte: anchor(common.cpuPerByte),
    cpuPerRequest: anchor(common.cpuPerRequest),
    cpuPerMessage: anchor(common.cpuPerMessage),
  };

  const byKey = groupsOf(readings, ({ key }) => key);
  const distances = new Map(readings.map(({ modelled }) => [modelled, 0]));
  for (const modelled of distances.keys()) distances.set(modelled, distanceOf(modelled));

  function calibrated(setup: Setup): Estimates {
    const figures = estimatesOf(common, published.estimates(setup));
    const speed = jvms(setup.machine, setup.jvm);
    if (speed) figures.jvm = movedJvm(figures.jvm, speed);
    const hasRuns = machines.some((tested) => sameProcessor(tested, setup.machine));
    for (const group of byKey) {
      const key = group[0]?.key ?? "processor";
      const ownOnly = hasRuns && OF_PROCESSOR.includes(key);
      const placed = group.flatMap((reading) => {
        const { machine, jvm } = reading.modelled.broker;
        if (ownOnly && !sameProcessor(machine, setup.machine)) return [];
        const distance = hardwareDistance(key, reading.modelled, setup);
        // With the JVMs' effect fitted and taken out, their runs all measure the one processor.
        const together =
          key === "processor" &&
          distance === HARDWARE.otherJvm &&
          speed?.compared === "here" &&
          jvms(machine, jvm)?.compared === "here";
        const hardware = together ? HARDWARE.same : distance;
        const traffic = distances.get(reading.modelled) ?? TRAFFIC.other;
        // The model has no way to scale a ceiling to another message size.
        return hardware === null || (FROM_RUNS[key] && traffic === TRAFFIC.other)
          ? []
          : { reading, hardware, traffic };
      });
      const pooled = pooledFactorOf(
        placed,
        figures[key] ? 1 : Infinity,
        extrapolated && key === "processor",
        noise,
      );
      if (!pooled) continue;
      figures[key] = moved(key, figures[key], pooled);
      if (key === "processor" && !pooled.raisedOnly)
        Object.assign(figures, anchored, pooled.grade === "measured" && { jvm: anchor(figures.jvm) });
    }
    return figures;
  }

  // A test of a disk or a network also sets its instance apart from the family.
  const testedIds = new Set([...distances.keys()].map(({ broker }) => broker.machine.id));
  const known = new Map<string, Estimates>();
  function figures(setup: Setup): Estimates {
    const { machine, storageType, rated, hardDisk, jvm } = setup;
    const alike = machine.instance && !testedIds.has(machine.id);
    const key = `${alike ? machine.family : `${machine.id} ${machine.vcpu} ${machine.networkGbps}`} ${machine.processor} ${storageType} ${rated} ${hardDisk} ${jvm}`;
    const found = known.get(key) ?? calibrated(setup);
    known.set(key, found);
    return found;
  }
  return { parameters: { ...published, common, estimates: figures }, moves };
}

/** The published figures with the user's runs laid over them. */
import { type FigureKey, type Figures, figuresOf, type Knowledge, type Setup } from "@/lib/model/figures";
import type { CalibrationReport, Figure } from "@/lib/model/schema/plan";
import { jvmLabel, type LimitId } from "@/lib/model/vocabulary";
import { formatBytes, formatNumber } from "@/lib/units/format";
import { CPU_TERMS, type TermFit } from "./cpu-terms";
import { type Estimate, estimateOf, type Placed } from "./estimate";
import type { Reading } from "./readings";
import { groupsOf, HARDWARE, hardwareDistance, mainWorkload, TRAFFIC } from "./resemblance";
import { sameMachine, type Trial } from "./trial";

export type Move = CalibrationReport["moves"][number] & { trials: Trial[] };

export interface Overlay {
  knowledge: Knowledge;
  /** By the id of the figure that resulted. */
  moves: Map<string, Move>;
}

/** Figures that exist only once runs give them. */
const FROM_RUNS: Partial<Record<FigureKey, Pick<Figure, "id" | "label" | "unit">>> = {
  brokerCeiling: { id: "pipeline/ceiling", label: "Most that one broker took in your runs", unit: "MB/s" },
  contention: { id: "pipeline/contention", label: "Contention between brokers", unit: "×" },
  coherence: { id: "pipeline/coherence", label: "Cost of keeping brokers in step", unit: "×" },
};
const NAMES_SHOWN = 3;
const NOTICEABLE = 0.01;

const namesOf = (trials: Trial[]): string[] => [...new Set(trials.map(({ name }) => name))];
function listed(trials: Trial[]): string {
  const names = namesOf(trials);
  return (
    names.slice(0, NAMES_SHOWN).join(", ") +
    (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "")
  );
}

function howScaled({ reading: { trial }, hardware, traffic }: Placed): string {
  const { machine, jvm } = trial.broker;
  const steps = [
    hardware === HARDWARE.otherJvm && `from ${jvmLabel(jvm)} by the JVM factors`,
    hardware > HARDWARE.otherJvm && `from ${machine.name}, keeping the published ratio between the two`,
    traffic === TRAFFIC.other &&
      trial.load &&
      `from ${formatBytes(mainWorkload(trial.load.settings).messageBytes)} messages by the model`,
  ].filter(Boolean);
  return steps.length > 0 ? ` Scaled ${steps.join(", and ")}.` : "";
}

const pinned = (figure: Figure): Figure => ({
  ...figure,
  id: `${figure.id}@pinned`,
  low: figure.value,
  high: figure.value,
});

export function overlay(
  published: Knowledge,
  readings: Reading[],
  terms: TermFit | null,
  distanceOf: (trial: Trial) => number,
  extrapolated: boolean,
): Overlay {
  const moves = new Map<string, Move>();
  const made = new Map<string, Figure>();

  function record(base: Figure, figure: Figure, limit: LimitId, trials: Trial[], message: string): Figure {
    const { id, label, unit, value: after, grade } = figure;
    moves.set(id, {
      runs: namesOf(trials),
      trials,
      limit,
      figure: id,
      label,
      unit,
      before: base.value,
      after,
      grade,
      message,
    });
    return figure;
  }

  function moved(key: FigureKey, base: Figure | undefined, estimate: Estimate): Figure {
    const { factor, reach, grade, used, raisedOnly } = estimate;
    const signature = [key, base?.id, factor, reach, grade].join();
    const [basis] = used;
    const known = made.get(signature);
    if (known || !basis) return known as Figure;
    const trials = used.map(({ reading }) => reading.trial);
    const before = base ?? { ...(FROM_RUNS[key] as Figure), value: 0 };
    const value = base ? base.value * factor : factor;
    const spread = key === "contention" || key === "coherence" ? 1 : Math.exp(reach);
    const figure: Figure = {
      ...before,
      id: `${before.id}@${made.size + 1}`,
      value,
      low: value / spread,
      high: raisedOnly ? Math.max(value * spread, before.high) : value * spread,
      grade,
      source: `Your runs: ${listed(trials)}`,
      date: basis.reading.trial.result.startedAt?.slice(0, 10) ?? null,
    };
    made.set(signature, figure);
    const change = base
      ? `${raisedOnly ? "raised" : "moved"} it from ${formatNumber(base.value)} to ${formatNumber(value)}`
      : `set it to ${formatNumber(value)} ${before.unit}`;
    const repeats =
      used.length > 1
        ? ` They give a range of ${formatNumber(figure.low)} to ${formatNumber(figure.high)}.`
        : "";
    return record(
      before,
      figure,
      basis.reading.limit,
      trials,
      `${before.label}: ${listed(trials)} ${change}.${howScaled(basis)}${repeats}`,
    );
  }

  const common = { ...published.common };
  for (const term of CPU_TERMS) {
    const base = common[term];
    const factor = terms?.factors[term] ?? 1;
    if (!terms || Math.abs(factor - 1) < NOTICEABLE / 10) continue;
    const figure: Figure = {
      ...base,
      id: `${base.id}@fitted`,
      value: base.value * factor,
      low: base.low * factor,
      high: base.high * factor,
      grade: "scaled",
      source: `Fitted to your runs: ${listed(terms.trials)}`,
      date: null,
    };
    common[term] = record(
      base,
      figure,
      "cpu",
      terms.trials,
      `${base.label}: a fit to ${terms.trials.length} runs moved it from ${formatNumber(base.value)} to ${formatNumber(figure.value)} ${base.unit}.`,
    );
  }
  // Once runs have measured the sum, the doubt about its parts is in the range of the processor's factor.
  const anchored = {
    referenceCpu: pinned(common.referenceCpu),
    cpuPerByte: pinned(common.cpuPerByte),
    cpuPerRequest: pinned(common.cpuPerRequest),
    cpuPerMessage: pinned(common.cpuPerMessage),
  };
  for (const term of ["cpuPerByte", "cpuPerRequest", "cpuPerMessage"] as const) {
    const move = moves.get(common[term].id);
    if (move) moves.set(anchored[term].id, move);
  }

  const byKey = groupsOf(readings, ({ key }) => key);
  const distances = new Map(readings.map(({ trial }) => [trial, 0]));
  for (const trial of distances.keys()) distances.set(trial, distanceOf(trial));
  const machines = groupsOf([...distances.keys()], ({ broker: { machine } }) => [
    machine.id,
    machine.vcpu,
    machine.processor,
  ]).flatMap(([trial]) => trial?.broker.machine ?? []);

  function calibrated(setup: Setup): Figures {
    const figures = figuresOf(common, published.figures(setup));
    for (const group of byKey) {
      const key = group[0]?.key ?? "processor";
      const placed = group.flatMap((reading) => {
        const hardware = hardwareDistance(key, reading.trial, setup);
        const traffic = distances.get(reading.trial) ?? TRAFFIC.other;
        // The model has no way to scale a ceiling to another message size.
        return hardware === null || (FROM_RUNS[key] && traffic === TRAFFIC.other)
          ? []
          : { reading, hardware, traffic };
      });
      const estimate = estimateOf(placed, figures[key] ? 1 : Infinity, extrapolated && key === "processor");
      if (!estimate) continue;
      figures[key] = moved(key, figures[key], estimate);
      if (key === "processor" && !estimate.raisedOnly)
        Object.assign(figures, anchored, estimate.grade === "measured" && { jvm: pinned(figures.jvm) });
    }
    return figures;
  }

  const known = new Map<string, Figures>();
  function figures(setup: Setup): Figures {
    const { machine, storageType, rated, hardDisk, jvm } = setup;
    const alike = machine.instance && !machines.some((tested) => sameMachine(tested, machine));
    const key = `${alike ? machine.family : `${machine.id} ${machine.vcpu} ${machine.networkGbps}`} ${machine.processor} ${storageType} ${rated} ${hardDisk} ${jvm}`;
    const found = known.get(key) ?? calibrated(setup);
    known.set(key, found);
    return found;
  }
  return { knowledge: { ...published, common, figures }, moves };
}

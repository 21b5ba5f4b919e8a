/** From a scenario's runs to the figures that its plan uses. */
import type { ModelParameters } from "@/lib/model/parameters";
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { Warning } from "@/lib/model/schema/plan";
import { resolveSettings, type Settings } from "@/lib/model/settings";
import { trafficOf } from "@/lib/model/traffic";
import { formatBytes } from "@/lib/units/format";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import type { Evidence } from "@/lib/runs/evidence";
import { type Finding, type Findings, findingOf } from "./bottleneck";
import { countedOnce } from "./counted-once";
import { fitTerms, withTerms } from "./cpu-terms";
import { applyBrokerCurves, applyProducerCurves } from "./curves";
import { applyExperiment } from "./experiment/bottlenecks";
import { type Experiment, experimentOf, measuredJvmsOf } from "./experiment/design";
import { fitJvms, withJvmSpeeds } from "./experiment/jvm-speeds";
import { withLatencyRuns } from "./latency/own-runs";
import { type Overlay, overlay } from "./overlay";
import { deviceReadings, kafkaReadings, type Reading, testsDevice } from "./readings";
import { groupsOf, machineOf, mainWorkload, trafficDistance } from "./resemblance";
import { type ModelledRun, modelledRunOf } from "./modelled-run";

export interface Calibration extends Overlay {
  settings: Settings;
  findings: Findings;
  experiment: Experiment;
  /** Entries that another one already counts. */
  repeated: CalibrationReport["unused"];
  warnings: Warning[];
}

/** A size this far outside those measured is an extrapolation. */
const OUTSIDE = 1.5;
const FLAGS_SHOWN = 3;

function extrapolations(readings: Reading[], settings: Settings, published: ModelParameters): Warning[] {
  const measured = readings
    .filter(({ key, atLeast }) => key === "processor" && !atLeast)
    .flatMap(({ modelled }) => modelled.load?.topics ?? []);
  const planned = trafficOf(settings, published.common).topics.find(
    ({ workload }) => workload === mainWorkload(settings),
  );
  if (!planned || measured.length === 0) return [];
  const sizes = {
    messages: ({ workload }: typeof planned): number => workload.messageBytes,
    batches: ({ batchBytes }: typeof planned): number => batchBytes,
  };
  return Object.entries(sizes).flatMap(([what, sizeOf]) => {
    const [low, high, size] = [
      Math.min(...measured.map(sizeOf)),
      Math.max(...measured.map(sizeOf)),
      sizeOf(planned),
    ];
    if (size * OUTSIDE >= low && size <= high * OUTSIDE) return [];
    const span =
      formatBytes(low) === formatBytes(high)
        ? formatBytes(low)
        : `${formatBytes(low)} to ${formatBytes(high)}`;
    return {
      code: "extrapolation",
      message: `Your runs measured CPU with ${what} of ${span}, and this plan has ${formatBytes(size)}. It extrapolates, so its range is wider.`,
    };
  });
}

function guesses({ name, known, inherited, load }: ModelledRun, { usable, uses }: Finding): Warning[] {
  if (!usable || !load) return [];
  if (inherited.length > 0) {
    return [
      {
        code: "run-inherits",
        message: `${name} is taken to have run with this scenario's ${inherited.join(", ")}. If it did not, say so: the check would be too hopeful.`,
      },
    ];
  }
  const held = !known.copies && Math.max(...Object.values(uses)) > 1;
  return held
    ? [
        {
          code: "run-undescribed",
          message: `${name} ran faster than expected, but raises nothing until you give its brokers and replication factor.`,
        },
      ]
    : [];
}

export function calibrate(
  scenario: SizingScenario & { evidence?: Evidence[] },
  published: ModelParameters,
): Calibration {
  const settings = resolveSettings(scenario);
  const { modelledRuns, repeated } = countedOnce(
    (scenario.evidence ?? []).map((evidence, index) => modelledRunOf(evidence, index, published, scenario)),
  );
  const findings: Findings = new Map(
    modelledRuns
      .filter((modelled) => !testsDevice(modelled))
      .map((modelled) => [modelled, findingOf(modelled)]),
  );
  const experiment = experimentOf(findings);
  applyExperiment(experiment, findings);
  const machines = groupsOf(
    [...findings.keys()].filter(({ known, load, verdict }) => known.machine && load && verdict !== "invalid"),
    ({ broker }) => machineOf(broker.machine),
  ).flatMap(([modelled]) => modelled?.broker.machine ?? []);
  const warnings = applyProducerCurves(findings);
  const scaling = applyBrokerCurves(findings);
  const terms = fitTerms(findings);
  const readings = [...findings].flatMap(([modelled, finding]) =>
    modelled.load
      ? kafkaReadings(
          modelled,
          modelled.load,
          withTerms(modelled.broker, (term) => terms?.factors[term] ?? 1),
          finding,
        )
      : [],
  );
  for (const modelled of modelledRuns.filter(testsDevice)) {
    const device = deviceReadings(modelled);
    findings.set(modelled, device.finding);
    readings.push(...device.readings);
  }
  // The curve is a ceiling of its own, for one broker alone; no single run's rate may replace or raise it.
  const onCurve = new Set(scaling.readings.map(({ modelled }) => modelled));
  const kept = [
    ...readings.filter(({ modelled, key }) => key !== "brokerCeiling" || !onCurve.has(modelled)),
    ...scaling.readings,
  ];
  const outside = extrapolations(kept, settings, published);
  const flags = [...findings].flatMap(([modelled, finding]) =>
    [finding.flag ?? [], guesses(modelled, finding)].flat(),
  );
  // A folder of like runs would repeat one warning for each; `unused` and the run's own page name the rest.
  warnings.push(...groupsOf(flags, ({ code }) => code).flatMap((group) => group.slice(0, FLAGS_SHOWN)));
  const jvms = fitJvms(experiment, findings, kept, published);
  const { parameters, moves } = overlay(
    published,
    { readings: withJvmSpeeds(kept, jvms), terms, jvms, noise: experiment.noise?.deviation ?? 0, machines },
    (modelled) => trafficDistance(modelled, settings, scenario.cluster?.brokers),
    outside.length > 0,
  );
  return {
    parameters: withLatencyRuns(
      { ...parameters, measuredJvms: measuredJvmsOf(experiment) },
      modelledRuns,
      settings,
    ),
    moves,
    settings,
    findings,
    experiment,
    repeated,
    warnings: [...scaling.warnings, ...outside, ...warnings],
  };
}

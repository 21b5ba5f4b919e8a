/** The bundle that `brokerplan bench` writes: one result for each run, in the order of its cells. */
import { totalIfKnown } from "@/lib/units/totals";
import { benchContext, benchEnvironment, cellLabel } from "@/lib/runs/bench-context";
import {
  allRuns,
  type BenchRun,
  type Bundle,
  BUNDLE_FORMAT,
  BUNDLE_VERSION,
  bundleSchema,
  type Cell,
  isStep,
  MOST_STEPS,
  recordsPerSecond,
  runsByCell,
} from "@/lib/runs/bench-bundle";
import {
  type Judgement,
  judgeRun,
  judgeStep,
  keptUp,
  steadyBrokerCpuSeconds,
} from "@/lib/runs/bench-verdict";
import { loadCurveOf, type LoadPoint } from "@/lib/runs/load-curve";
import type { Measurement, RunResult } from "@/lib/runs/result";
import { InputError, validate } from "@/lib/errors/input-error";
import type { Warning } from "@/lib/model/schema/plan";
import { GB } from "@/lib/units/constants";
import type { Importer, Reading } from "./importer";
import { jsonObjects } from "./json";
import { kafkaConsumerPerf } from "./kafka/consumer-perf";
import { kafkaProducerPerf } from "./kafka/producer-perf";
import { checkRunCount } from "./limits";
import { type Draft, runResult } from "./run-result";
import { type Source, sourceOf } from "./source";

export interface BenchResult {
  cell: Cell;
  run: BenchRun;
  /** The same for the repeats of a cell with one number of clients. */
  name: string;
  /** In a word or two, what the verdict rests on. */
  cause: string;
  result: RunResult;
  /** Of a step that gave latencies. */
  point?: LoadPoint;
}

const MARK = `"${BUNDLE_FORMAT}"`;

const CAUSE_WARNINGS: [cause: string, code: string, what: string][] = [
  [
    "client-bound",
    "client-bound",
    "were limited by the clients. Their rates are lower bounds; the broker's CPU cost still holds",
  ],
  ["busy machine", "busy-machine", "shared the machine with other work. Their rates are lower bounds"],
  ["warming up", "short-warm-up", "were made while the broker was still compiling. Raise --warmup"],
  [
    "page cache",
    "page-cache",
    "did not get past the page cache, and say nothing about the disk. Raise --duration, or use --fsync on",
  ],
];

/** Undefined for a client whose output has no result. */
function printedBy({ outputs }: BenchRun, tool: string, importer: Importer): (RunResult | undefined)[] {
  return outputs
    .filter((output) => output.tool === tool)
    .map(({ text }) => {
      try {
        return importer.read(sourceOf(text)).results.at(-1);
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    });
}

const worstMs = (producers: RunResult[], percentile: "p50Ms" | "p99Ms"): number =>
  Math.max(...producers.map((each) => each[percentile] ?? NaN));

/** Several producers' percentiles cannot be combined, so only the worst is given, and under that name. */
function producerFigures(producers: RunResult[]): Partial<Draft> {
  const records = totalIfKnown(producers.map((each) => each.records));
  const batches = totalIfKnown(
    producers.map((each) => (each.records ?? NaN) / (each.effectiveBatchBytes ?? NaN)),
  );
  return {
    meanMs: totalIfKnown(producers.map((each) => (each.meanMs ?? NaN) * (each.records ?? NaN))) / records,
    maxMs: Math.max(...producers.map(({ maxMs }) => maxMs ?? NaN)),
    requests: totalIfKnown(producers.map((each) => each.requests)),
    effectiveBatchBytes: Math.round(records / batches),
    ...(producers.length === 1
      ? { percentiles: producers[0]?.percentiles, series: producers[0]?.series }
      : {
          measurements: [
            {
              name: "Highest p99 of a client",
              value: worstMs(producers, "p99Ms"),
              unit: "ms",
              higherIsBetter: false,
            },
          ],
        }),
  };
}

function benchResult(bundle: Bundle, cell: Cell, run: BenchRun, runsOfCell: BenchRun[]): BenchResult {
  const producers = printedBy(run, "ProducerPerformance", kafkaProducerPerf);
  const consumers = printedBy(run, "ConsumerPerformance", kafkaConsumerPerf);
  const dueToEach = cell.operation === "consume" ? run.records / run.clients : run.records;
  const whole =
    run.outputs.length > 0 &&
    producers.every((each) => each?.records === run.records / run.clients) &&
    consumers.every((each) => (each?.records ?? 0) >= dueToEach);
  const { cause, ...judgement }: Judgement =
    whole || run.error
      ? isStep(run)
        ? judgeStep(bundle, cell, run)
        : judgeRun(bundle, cell, run, runsOfCell)
      : {
          verdict: "invalid",
          cause: "incomplete",
          verdictReason: "A client's output does not show all of its messages.",
        };

  const name = cellLabel(bundle, cell, run.clients);
  const context = benchContext(bundle, cell, run.clients);
  if (isStep(run)) context.workload = { ...context.workload, messagesPerSecond: run.targetRecordsPerSecond };
  const described = {
    label: `${name}, ${isStep(run) ? `step ${run.step}` : `run ${run.round + 1}`}`,
    operation: cell.operation,
    messageBytes: cell.messageBytes,
  };
  const draft = {
    ...described,
    ...judgement,
    startedAt: run.startedAt,
    context,
    environment: benchEnvironment(bundle, cell),
  };
  if (judgement.verdict === "invalid") return { cell, run, name, cause, result: runResult(draft) };

  const read = producers.filter((each) => each !== undefined);
  const ratio = read[0]?.context?.workload?.compressionRatio;
  // Rounded, or repeats would differ in their settings.
  if (ratio) context.workload = { ...context.workload, compressionRatio: Number(ratio.toPrecision(2)) };
  const figures = read.length > 0 ? producerFigures(read) : {};
  const brokerCpuSeconds = steadyBrokerCpuSeconds(run);
  const cpuPerGB: Measurement = {
    name: "Broker CPU time",
    value: (brokerCpuSeconds ?? NaN) / ((run.records * cell.messageBytes) / GB),
    unit: "s/GB",
    higherIsBetter: false,
  };
  const result = runResult({
    ...draft,
    ...figures,
    recordsPerSecond: recordsPerSecond(run),
    bytesPerSecond: recordsPerSecond(run) * cell.messageBytes,
    records: run.records,
    durationSeconds: run.seconds,
    brokerCpuSeconds,
    clientCpuSeconds: run.clientCpuSeconds,
    measurements: [cpuPerGB, ...(figures.measurements ?? [])],
  });
  const [p50Ms, p99Ms] = [worstMs(read, "p50Ms"), worstMs(read, "p99Ms")];
  const point =
    isStep(run) && Number.isFinite(p50Ms + p99Ms + recordsPerSecond(run))
      ? {
          targetRecordsPerSecond: run.targetRecordsPerSecond,
          recordsPerSecond: recordsPerSecond(run),
          p50Ms,
          p99Ms,
          keptUp: keptUp(run),
        }
      : undefined;
  return { cell, run, name, cause, result, point };
}

/** Each cell's runs at full load, then its steps. Those with the steps' number of clients carry their curve. */
export function benchResults(bundle: Bundle): BenchResult[] {
  const steps = runsByCell(bundle.cells, bundle.steps);
  return runsByCell(bundle.cells, bundle.runs).flatMap((runs, index) => {
    const results = [
      ...runs.toSorted((a, b) => a.clients - b.clients || a.round - b.round),
      ...steps[index]!.toSorted((a, b) => a.step - b.step),
    ].map((run) => benchResult(bundle, bundle.cells[index]!, run, runs));
    const points = results.flatMap(({ point }) => point ?? []).slice(0, MOST_STEPS);
    if (points.length < 2) return results;
    const loadCurve = loadCurveOf(points);
    return results.map((each) =>
      each.name === results.at(-1)!.name ? { ...each, result: { ...each.result, loadCurve } } : each,
    );
  });
}

export function benchWarnings(bundle: Bundle, results: BenchResult[]): Warning[] {
  const some = (count: number): string => `${count} of ${results.length} runs`;
  const failed = results.filter(({ result }) => result.verdict === "invalid");
  const capped = results.filter(({ run }) => run.capped).length;
  return [
    bundle.unfinished && {
      code: "unfinished",
      message: `The benchmark did not finish: ${bundle.unfinished}`,
    },
    failed[0] && {
      code: "failed-runs",
      message: `${some(failed.length)} are invalid. ${failed[0].result.verdictReason}`,
    },
    ...CAUSE_WARNINGS.map(([cause, code, what]) => {
      const count = results.filter((each) => each.cause === cause).length;
      return count > 0 && { code, message: `${some(count)} ${what}.` };
    }),
    capped > 0 && {
      code: "space-capped",
      message: `${some(capped)} were shortened to stay within the space allowed.`,
    },
  ].filter((warning) => typeof warning === "object");
}

export function readBundle(source: Source): Bundle {
  const [document = {}] = jsonObjects(source, MARK);
  if (typeof document.version === "number" && document.version > BUNDLE_VERSION)
    throw new InputError(
      `This bundle is version ${document.version}, from a newer Brokerplan. Upgrade to read it.`,
    );
  const bundle = validate(bundleSchema, document);
  if (bundle.runs.length === 0)
    throw new InputError("This benchmark ended before its first run, so its bundle holds none.");
  checkRunCount(allRuns(bundle).length);
  return bundle;
}

export const benchBundle: Importer = {
  format: BUNDLE_FORMAT,
  label: "brokerplan bench",
  recognises: ({ text }) => text.includes(MARK) && /"format"\s*:\s*"brokerplan-bench"/.test(text),
  read(source): Reading {
    const bundle = readBundle(source);
    const results = benchResults(bundle);
    return { results: results.map(({ result }) => result), warnings: benchWarnings(bundle, results) };
  },
};

/** Pafka's bench.py, as a log or as its CSV. Counts are cumulative; rates are per interval, over all clients, in MiB/s. */
import { max, sum } from "d3-array";
import type { RunResult, IntervalSample } from "@/lib/runs/result";
import { meanRate, quantileOf } from "@/lib/runs/series";
import { totalIfKnown } from "@/lib/units/totals";
import { judge, steadyState } from "@/lib/runs/verdict";
import { InputError } from "@/lib/errors/input-error";
import { MiB } from "@/lib/units/constants";
import { clockOf, timeBefore } from "../clock";
import type { Importer, Reading } from "../importer";
import { checkRunCount } from "../limits";
import { numbersIn, pattern, printed } from "../log-line";
import { contextOf, known, messageSize, runResult } from "../run-result";
import { linesOf } from "../source";

const DATE = String.raw`(\d\d)/(\d\d)/(\d{4})\s(\d\d:\d\d:\d\d)`;
const LOG = pattern(
  String.raw`\[${DATE}\]\[#\] # records (?:sent|received), # records/sec \(# MB/sec\), # ms avg latency, # ms max latency`,
);
const CSV = pattern(
  String.raw`^"?${DATE}"?[,;\t]\d{10}[,;\t](\d+)[,;\t](\d+)${String.raw`[,;\t](\d+[.,]\d\d)`.repeat(4)} $`,
  "m",
);
const THROTTLE = pattern("# records/sec max");
const CLIENTS = pattern("aggregated from # clients");
const INTERVAL_SECONDS = 2;

interface Run {
  operation: "produce" | "consume";
  series: IntervalSample[];
  startedAt?: string;
  /** The tool's own clock at the start of the first window. */
  origin: number;
  records: number;
  throttle: number;
  clients: number;
}

function resultOf({ operation, series, startedAt, records, throttle, clients }: Run): RunResult {
  const recordsPerSecond = meanRate(series, "recordsPerSecond") ?? NaN;
  const bytesPerSecond = meanRate(series, "bytesPerSecond") || NaN;
  const seconds = series.at(-1)?.seconds ?? NaN;
  const latencyMs = quantileOf(
    series.map(({ meanMs }) => meanMs ?? 0),
    0.5,
  );
  const judgement = judge({ recordsPerSecond, seconds, series, latencyMs });
  // The throttle is often set far above any reach, so missing it proves nothing; reaching it does.
  const held = judge({ recordsPerSecond, seconds, series, latencyMs, targetRecordsPerSecond: throttle });
  return runResult({
    operation,
    recordsPerSecond,
    bytesPerSecond,
    messageBytes: messageSize(bytesPerSecond, recordsPerSecond),
    ...(held.throttled ? held : judgement),
    ...steadyState(series),
    records,
    durationSeconds: seconds,
    startedAt,
    meanMs:
      totalIfKnown(series.map((each) => (each.meanMs ?? NaN) * (each.recordsPerSecond ?? 0))) /
      sum(series, (each) => each.recordsPerSecond),
    maxMs: max(series, ({ maxMs }) => maxMs),
    series,
    context: contextOf({ "workload.producers": operation === "produce" ? clients : undefined }),
  });
}

export const pafka: Importer = {
  format: "pafka",
  label: "Pafka",
  sharesFile: true,
  recognises: ({ text, head }) =>
    text.includes("(aggregated from") || text.includes(" records/sec max") || CSV.test(head),
  read({ bare }): Reading {
    const runs: Run[] = [];
    const open = new Map<string, Run>();
    for (const line of linesOf(bare)) {
      const [, day, month, year, time, ...cells] = LOG.exec(line.text) ?? CSV.exec(line.text) ?? [];
      const [elapsed = NaN, records = NaN, rate, miBps = NaN, meanMs, maxMs] = cells.map(printed);
      if (known(elapsed) === null) continue;
      const operation = line.text.includes("records received") ? "consume" : "produce";
      let run = open.get(operation);
      if (!run || records < run.records || elapsed - run.origin < (run.series.at(-1)?.seconds ?? 0)) {
        const startedAt = timeBefore(clockOf(`${year}-${month}-${day} ${time}`), INTERVAL_SECONDS);
        run = {
          operation,
          series: [],
          startedAt,
          origin: elapsed - INTERVAL_SECONDS,
          records,
          throttle: NaN,
          clients: 0,
        };
        open.set(operation, run);
        checkRunCount(runs.push(run));
      }
      run.records = records;
      run.throttle = numbersIn(line.text, THROTTLE)?.[0] ?? run.throttle;
      run.clients = Math.max(run.clients, numbersIn(line.text, CLIENTS)?.[0] ?? 0);
      run.series.push({
        seconds: elapsed - run.origin,
        recordsPerSecond: known(rate),
        bytesPerSecond: known(miBps * MiB),
        meanMs: known(meanMs),
        maxMs: known(maxMs),
      });
    }
    if (runs.length === 0) throw new InputError("No whole result line of Pafka's benchmark was found.");
    return { results: runs.map(resultOf) };
  },
};

/** kfbench: a line a second, then one for the run below a banner. Latencies are Go durations; `errors` is a percentage. */
import type { RunResult } from "@/lib/evidence/result";
import { SampleColumns } from "@/lib/evidence/sample-columns";
import { meanRate } from "@/lib/evidence/series";
import { judge, judged, steadyState } from "@/lib/evidence/verdict";
import { InputError } from "@/lib/model/input-error";
import { GB, GiB, KB, KiB, MB, MiB } from "@/lib/units/constants";
import type { Importer, Reading } from "../importer";
import { checkRunCount } from "../limits";
import { pattern, printed } from "../log-line";
import { DECIMAL, type Field, PlainLine, WHOLE } from "../plain-line";
import { contextOf, CUT_SHORT, known, messageSize, runResult } from "../run-result";
import { linesOf } from "../source";

const LINE = pattern(
  String.raw`\[(\d{1,19})\] ([^\s(]{1,40}) \(Max: ([^\s,]{1,40}), StdDev:[^)]{0,40}\); ([\d.]{1,20}) (\w{1,3})/s; ([\d.]{1,20}) ([kMG]?) records/s # errors`,
);
const BYTES = new Map(Object.entries({ B: 1, KiB, MiB, GiB, kB: KB, KB, MB, GB }));
const MULTIPLES = new Map(Object.entries({ "": 1, k: 1e3, M: 1e6, G: 1e9 }));
const MS = new Map(Object.entries({ h: 3.6e6, m: 6e4, s: 1e3, ms: 1, ns: 1e-6 }));

const inUnits = (units: ReadonlyMap<string, number>): Field => ({ ...DECIMAL, units });
const DURATION = inUnits(new Map(Object.entries({ ms: 1, µs: 1e-3, s: 1e3 })));
const SIZE = inUnits(new Map([...BYTES].map(([unit, size]) => [` ${unit}`, size])));
// prettier-ignore
const PLAIN = ["[", WHOLE, "]\t", DURATION, "\t(Max: ", DURATION, ",\tStdDev: ", DURATION, ");\t", SIZE, "/s;\t", inUnits(MULTIPLES), " records/s\t", DECIMAL, " errors"];

interface Report {
  records: number;
  meanMs: number;
  maxMs: number;
  bytesPerSecond: number;
  recordsPerSecond: number;
  failedShare: number;
}

interface Run {
  series: SampleColumns;
  /** Over the lines of `series`. */
  totals: { records: number; latencyMs: number; failed: number; maxMs: number };
  overall?: Report;
  /** Lines that report a failed send. */
  failures: number;
  async: boolean;
}

const newRun = (): Run => ({
  series: new SampleColumns(["meanMs", "maxMs"]),
  totals: { records: 0, latencyMs: 0, failed: 0, maxMs: 0 },
  failures: 0,
  async: false,
});

/** "1m2.5s". Any other unit is µs, whatever a code page has made of its µ. */
function milliseconds(duration: string = ""): number {
  const { 1: amount, 2: unit = "", 3: rest } = /^([\d.]+)([^\d.]+)(.*)/.exec(duration) ?? [];
  return printed(amount) * (MS.get(unit) ?? 1e-3) + (rest ? milliseconds(rest) : 0);
}

function plainReport({ numbers }: PlainLine): Report {
  const {
    0: records = NaN,
    1: meanMs = NaN,
    2: maxMs = NaN,
    4: bytesPerSecond = NaN,
    5: recordsPerSecond = NaN,
    6: failedPercent = NaN,
  } = numbers;
  return { records, meanMs, maxMs, bytesPerSecond, recordsPerSecond, failedShare: failedPercent / 100 };
}

function reportOf(match: RegExpExecArray): Report {
  return {
    records: printed(match[1]),
    meanMs: milliseconds(match[2]),
    maxMs: milliseconds(match[3]),
    bytesPerSecond: printed(match[4]) * (BYTES.get(match[5] ?? "") ?? NaN),
    recordsPerSecond: printed(match[6]) * (MULTIPLES.get(match[7] ?? "") ?? NaN),
    failedShare: printed(match[8]) / 100,
  };
}

function addSecond(
  { series, totals }: Run,
  { records, meanMs, maxMs, recordsPerSecond, bytesPerSecond, failedShare }: Report,
): void {
  series.push({
    seconds: series.length + 1,
    recordsPerSecond: known(recordsPerSecond),
    bytesPerSecond: known(bytesPerSecond),
    meanMs: known(meanMs),
    maxMs: known(maxMs),
  });
  totals.records += records;
  totals.latencyMs += meanMs * records;
  totals.failed += failedShare * records;
  totals.maxMs = Math.max(totals.maxMs, maxMs);
}

const overallOf = ({ series, totals: { records, latencyMs, failed, maxMs } }: Run): Report => ({
  records,
  meanMs: latencyMs / records,
  maxMs,
  bytesPerSecond: meanRate(series, "bytesPerSecond") ?? NaN,
  recordsPerSecond: meanRate(series, "recordsPerSecond") ?? NaN,
  failedShare: failed / records,
});

function resultOf(run: Run): RunResult {
  const { series, overall, failures, async } = run;
  const { records, meanMs, maxMs, bytesPerSecond, recordsPerSecond, failedShare } = overall ?? overallOf(run);
  const seconds = records / recordsPerSecond;
  const judgement = judge({
    recordsPerSecond,
    seconds,
    series,
    failedShare: Math.max(failedShare, failures / records),
    latencyMs: meanMs,
  });
  return runResult({
    operation: "produce",
    recordsPerSecond,
    bytesPerSecond: bytesPerSecond || null,
    messageBytes: messageSize(bytesPerSecond, recordsPerSecond),
    ...(async && !["invalid", "unsustainable"].includes(judgement.verdict)
      ? judged("unknown", "With --async the tool times and counts queueing, not delivery.")
      : judgement),
    ...steadyState(series),
    records,
    durationSeconds: seconds,
    meanMs,
    maxMs,
    series,
    truncated: !overall || undefined,
    context: contextOf({ sendMode: async ? "async" : undefined }),
  });
}

export const kfbench: Importer = {
  format: "kfbench",
  label: "kfbench",
  sharesFile: true,
  recognises: ({ text }) => text.includes("(Max: ") && text.includes("StdDev:"),
  read({ text }): Reading {
    const runs: Run[] = [];
    let run = newRun();
    let banner = false;
    const plain = new PlainLine(...PLAIN);
    const taken = (start: number, end: number): boolean => {
      if (banner || !plain.read(text, start, end)) return false;
      addSecond(run, plainReport(plain));
      return true;
    };
    for (const line of linesOf(text, taken)) {
      const match = LINE.exec(line.text);
      if (match && banner) {
        checkRunCount(runs.push({ ...run, overall: reportOf(match) }));
        [run, banner] = [newRun(), false];
      } else if (match) {
        addSecond(run, reportOf(match));
        plain.indent = match.index;
      } else if (line.text.includes("overall stats")) banner = true;
      else if (line.text.includes("had a produce error")) run.failures += 1;
      else if (/\s--?async(?:=true)?(?:\s|$)/.test(line.text)) run.async = true;
    }
    if (run.series.length > 0) runs.push(run);
    if (runs.length === 0) throw new InputError("No whole result line of kfbench was found.");
    return { results: runs.map(resultOf), warnings: run.series.length > 0 ? [CUT_SHORT] : [] };
  },
};

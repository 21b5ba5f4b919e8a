/** kafka-consumer-perf-test.sh. Its "MB" is 2^20 bytes. A row's shape is trusted over the header above it. */
import type { RunResult } from "@/lib/evidence/result";
import { SampleColumns } from "@/lib/evidence/sample-columns";
import { isFlat } from "@/lib/evidence/series";
import { judged, type Judgement, steadyState, steppedDown } from "@/lib/evidence/verdict";
import { InputError } from "@/lib/model/input-error";
import type { Warning } from "@/lib/model/schema/plan";
import { MiB } from "@/lib/units/constants";
import { formatDuration } from "@/lib/units/format";
import type { Importer, Reading } from "../importer";
import { checkRunCount } from "../limits";
import { type Clock, timeBefore } from "../log-line";
import { contextOf, CUT_SHORT, known, messageSize, runResult } from "../run-result";
import { linesOf } from "../source";
import { optionsIn, settingsOf } from "./client-settings";
import { DATED_ROW, type DatedRow, datedRow, PlainIntervals, totalsAgree } from "./dated-row";

interface Row {
  clock: Clock;
  miB: number;
  miBps: number;
  records: number;
  recordsPerSecond: number;
  /** NaN before 1.0. Below zero in 2.4 to 2.8, which subtract a Unix time. */
  fetchMs: number;
  columns: number;
}

interface Run {
  label: string;
  series: SampleColumns;
  /** Of the interval rows. */
  first?: Row;
  last?: Row;
  fetchMs: number;
  summary?: Row;
  timedOut?: boolean;
  truncated?: boolean;
  loopback?: boolean;
}

/** Of the run, beyond which its rate says more about the group protocol than about the brokers. */
const MOST_JOINING = 0.2;
const NO_FETCH_TIME: Warning = {
  code: "fetch-time",
  message:
    "fetch.time.ms is not a possible time, a known fault of Kafka 2.4 to 2.8, so the fetch rates were left out.",
};

/** Four numbers until 1.0, five with the fetch.size of 0.8, and eight since. */
function rowOf({ clock, numbers, summary }: DatedRow, headerColumns: number): Row | undefined {
  const legacy = numbers.length === 5 && headerColumns !== 10;
  const {
    0: miB = NaN,
    1: miBps = NaN,
    2: records = NaN,
    3: recordsPerSecond = NaN,
    5: fetchMs = NaN,
  } = legacy ? numbers.slice(1) : numbers;
  if (numbers.length < 4 || !(miB >= 0) || !Number.isInteger(records) || records < 0) return undefined;
  if (summary && !totalsAgree(miB, miBps, records, recordsPerSecond)) return undefined;
  return {
    clock,
    miB,
    miBps,
    records,
    recordsPerSecond,
    fetchMs: numbers.length > 6 ? fetchMs : NaN,
    columns: numbers.length,
  };
}

/** Totals are cumulative. The first row's length comes from its rate, and the others' from the clock. */
function addInterval(run: Run, row: Row): void {
  const { series, last } = run;
  const records = row.records - (last?.records ?? 0);
  const byClock = last ? (row.clock.epochMs - last.clock.epochMs) / 1000 : NaN;
  const byRate = records / row.recordsPerSecond;
  // The clock has no zone, so it jumps by an hour when summer time changes.
  const width = byClock > 0 && !(Math.abs(byClock - byRate - 3600) < 60) ? byClock : byRate;
  const seconds = series.seconds + width;
  if (width > 0 && known(seconds) !== null) {
    const bytes = (row.miB - (last?.miB ?? 0)) * MiB;
    series.push({ seconds, recordsPerSecond: known(records / width), bytesPerSecond: known(bytes / width) });
  }
  run.first ??= row;
  run.last = row;
  run.fetchMs += row.fetchMs;
}

function verdictOf(run: Run, records: number, seconds: number, fetchSeconds: number): Judgement {
  const { series } = run;
  if (records === 0) return judged("invalid", "No message was consumed.");
  if (!(seconds > 0))
    return judged(
      "invalid",
      "The elapsed time is not above zero, as in short runs of Kafka 0.8, which subtracts its timeout.",
    );
  if (run.summary && run.timedOut) {
    return judged(
      "lower-bound",
      "The consumer ran out of messages, and its rates include the time that it waited for more.",
    );
  }
  if (seconds - fetchSeconds > MOST_JOINING * seconds) {
    return judged(
      "lower-bound",
      `Joining the group took ${formatDuration(seconds - fetchSeconds)} of ${formatDuration(seconds)}, so the run is too short to show a capacity.`,
    );
  }
  if (series.length >= 3 && isFlat(series)) {
    return {
      ...judged(
        "lower-bound",
        "The rate held level, so the consumer was following a producer and measured its pace.",
      ),
      throttled: true,
    };
  }
  return (
    steppedDown({ series }) ??
    judged(
      "unknown",
      "A consumer's output does not show whether the brokers, the page cache, a producer or the consumer itself set the pace.",
    )
  );
}

function resultOf(run: Run, warnings: Warning[]): RunResult {
  const { summary, series } = run;
  const { miB = NaN, records = NaN } = summary ?? run.last ?? {};
  const seconds = summary ? records / summary.recordsPerSecond : (series.at(-1)?.seconds ?? NaN);
  const fetchMs = summary?.fetchMs ?? run.fetchMs;
  const fetchSeconds = fetchMs > 0 && fetchMs / 1000 <= seconds * 1.05 ? fetchMs / 1000 : NaN;
  if (fetchMs < 0) warnings.push(NO_FETCH_TIME);
  if (run.truncated) warnings.push(CUT_SHORT);
  if (run.timedOut)
    warnings.push({
      code: "timed-out",
      message: "The consumer timed out before it had read the number of messages asked for.",
    });
  const bytes = miB > 0 ? miB * MiB : NaN;
  const over = (amount: number): number => (seconds > 0 ? amount / seconds : NaN);
  return runResult({
    label: run.label,
    operation: "consume",
    recordsPerSecond: records === 0 ? 0 : over(records),
    bytesPerSecond: over(bytes),
    messageBytes: messageSize(bytes, records),
    ...verdictOf(run, records, seconds, fetchSeconds),
    fetchRecordsPerSecond: records / fetchSeconds,
    fetchBytesPerSecond: bytes / fetchSeconds,
    ...steadyState(series),
    records,
    durationSeconds: seconds > 0 ? seconds : null,
    startedAt: summary
      ? timeBefore(summary.clock, 0)
      : timeBefore(run.first?.clock, series.at(0)?.seconds ?? 0),
    series,
    truncated: run.truncated,
    context: contextOf({ loopback: run.loopback }),
  });
}

function runsIn(text: string): { runs: Run[]; damaged: number[] } {
  const runs: Run[] = [];
  const damaged: number[] = [];
  const open = new Map<string, Run>();
  let [headerColumns, timedOut] = [0, false];
  let loopback: boolean | undefined;
  let latest: Run | undefined;

  const add = (dated: DatedRow, line: number): void => {
    // Seven numbers under no consumer header are a row of the 0.8 producer tool.
    if (dated.numbers.length === 7 && headerColumns !== 10) return;
    const row = rowOf(dated, headerColumns);
    const last = open.get(dated.client)?.last;
    const cut = dated.numbers.length < (last?.columns ?? (headerColumns === 10 && dated.summary ? 8 : 0));
    if (!row || (cut && !dated.summary)) {
      damaged.push(line);
      if (last && latest && cut) latest.truncated = true;
      return;
    }
    // Totals never fall within a run.
    if (last && row.records < last.records) open.delete(dated.client);
    latest = open.get(dated.client);
    if (!latest) {
      latest = { label: dated.client, series: new SampleColumns(), fetchMs: 0, loopback };
      checkRunCount(runs.push(latest));
      open.set(dated.client, latest);
    }
    if (dated.summary) {
      Object.assign(latest, { summary: row, timedOut, truncated: cut || undefined });
      open.delete(dated.client);
    } else {
      addInterval(latest, row);
    }
    timedOut = false;
  };

  const plain = new PlainIntervals();
  const taken = (start: number, end: number, line: number): boolean => {
    const dated = plain.read(text, start, end);
    if (dated) add(dated, line);
    return dated !== undefined;
  };
  for (const line of linesOf(text, taken)) {
    const dated = datedRow(line.text);
    if (dated) {
      add(dated, line.number);
      plain.expect(dated);
    } else if (/data\.consumed\.in\.MB/i.test(line.text)) {
      headerColumns = /rebalance\.time/i.test(line.text) ? 10 : 6;
      latest = undefined;
    } else if (line.text.includes("Exiting before consuming")) {
      // It stands above a summary, and below the last of the interval rows.
      timedOut = true;
      if (latest && !latest.summary) latest.timedOut = true;
    } else if (/consumer-perf-test|ConsumerPerformance /.test(line.text)) {
      loopback = settingsOf(optionsIn(line.text)).loopback === true || undefined;
    }
  }
  return { runs, damaged };
}

export const kafkaConsumerPerf: Importer = {
  format: "kafka-consumer-perf",
  label: "kafka-consumer-perf-test",
  sharesFile: true,
  recognises: ({ text }) =>
    /data\.consumed\.in\.MB/i.test(text) ||
    (/:\d\d:\d{3}\b/.test(text) && DATED_ROW.test(text) && !text.includes("total.data.sent")),
  read({ text }): Reading {
    const { runs, damaged } = runsIn(text);
    if (runs.length === 0) {
      throw new InputError([
        {
          path: damaged[0] ? `line ${damaged[0]}` : "",
          message:
            'no whole result row was found. Expected "2025-03-04 09:15:02:120, 2025-03-04 09:15:17:360, MB, MB/s, messages, messages/s, …", in the default --date-format.',
        },
      ]);
    }
    const warnings: Warning[] = damaged
      .slice(0, 10)
      .map((line) => ({ code: "damaged-lines", message: `Left out as incomplete: line ${line}.` }));
    return { results: runs.map((run) => resultOf(run, warnings)), warnings };
  },
};

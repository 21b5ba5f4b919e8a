/** Several clients of one test as one run. Rates add where the clients overlap in time; percentiles never combine. */
import { utc } from "@date-fns/utc";
import { sum } from "d3-array";
import { parseISO } from "date-fns/parseISO";
import { InputError } from "@/lib/errors/input-error";
import { formatDuration, uncapitalized } from "@/lib/units/format";
import { flattenContext, nestContext } from "./context-fields";
import type { Measurement, RunContext, RunResult, IntervalSample, Verdict } from "./result";
import { totalIfKnown } from "@/lib/units/totals";
import { type Judgement, steadyState } from "./verdict";

type Rate = "recordsPerSecond" | "bytesPerSecond";

interface Client {
  run: RunResult;
  /** On the test's clock, in seconds: where its series starts, and the stretch that its rates describe. */
  start: number;
  from: number;
  to: number;
}

const MOST_WINDOWS = 2000;
/** The test is no better than its worst client. */
const WORST_FIRST: Verdict[] = ["invalid", "unsustainable", "unknown", "lower-bound", "saturated"];

function totalOrNull(parts: readonly (number | null | undefined)[]): number | null {
  const total = totalIfKnown(parts);
  return Number.isNaN(total) ? null : total;
}

/** A time with no zone is read as UTC, which keeps the distances between such times. */
const epochSeconds = (time: string = ""): number => parseISO(time, { in: utc }).getTime() / 1000;

function placed(runs: readonly RunResult[]): { clients: Client[]; clocked: boolean } {
  const starts = runs.map(({ startedAt }) => epochSeconds(startedAt));
  const clocked = starts.every(Number.isFinite);
  const first = Math.min(...starts);
  const clients = runs.map((run, index) => {
    const start = clocked ? (starts[index] ?? 0) - first : 0;
    const span = Math.max(run.durationSeconds ?? 0, run.series?.at(-1)?.seconds ?? 0) || Infinity;
    // A series that is longer than the run holds a warm-up that the run's own figures leave out.
    return {
      run,
      start,
      from: start + (run.durationSeconds ? span - run.durationSeconds : 0),
      to: start + span,
    };
  });
  return { clients, clocked };
}

/** The mean rate in each stretch between `edges`. Past its last window, a client goes at its run's mean. */
function ratesBetween({ run, start }: Client, rate: Rate, edges: readonly number[]): (number | null)[] {
  const whole = run[rate];
  const windows = [...(run.series ?? []), { seconds: Infinity, [rate]: whole }];
  let index = 0;
  return edges.slice(1).map((end, stretch) => {
    if (whole === null) return null;
    const begin = edges[stretch] ?? 0;
    let amount = 0;
    for (let at = begin; at < end;) {
      const window = windows[index];
      const until = Math.min(end, start + (window?.seconds ?? Infinity));
      if (until > at) amount += (window?.[rate] ?? whole) * (until - at);
      if (until < end) index += 1;
      at = Math.max(at, until);
    }
    return amount / (end - begin);
  });
}

function summedSeries(clients: readonly Client[], from: number, to: number): IntervalSample[] {
  const windows = Math.min(MOST_WINDOWS, ...clients.map(({ run }) => run.series?.length ?? 0));
  const edges = Array.from({ length: windows + 1 }, (_, index) => from + ((to - from) * index) / windows);
  const records = clients.map((client) => ratesBetween(client, "recordsPerSecond", edges));
  const bytes = clients.map((client) => ratesBetween(client, "bytesPerSecond", edges));
  return edges.slice(1).map((end, index) => ({
    seconds: end - from,
    recordsPerSecond: totalOrNull(records.map((rates) => rates[index])),
    bytesPerSecond: totalOrNull(bytes.map((rates) => rates[index])),
  }));
}

/** Only what no two clients disagree on. */
function sharedContext(runs: readonly RunResult[]): RunContext {
  const each = runs.map(({ context }) => flattenContext(context ?? {}));
  const shared = Object.entries(Object.assign({}, ...each) as (typeof each)[number]).filter(([path, value]) =>
    each.every((settings) => (settings[path] ?? value) === value),
  );
  const producers = runs.filter(({ operation }) => operation !== "consume");
  const count = sum(producers, ({ context }) => context?.workload?.producers ?? 1);
  return nestContext({ ...Object.fromEntries(shared), ...(count && { "workload.producers": count }) });
}

function sharedVerdict(runs: readonly RunResult[], overlap: string): Judgement {
  const [worst] = runs.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const { verdict = "unknown", verdictReason = "" } = worst ?? {};
  const alike = runs.filter((run) => run.verdict === verdict).length;
  const reason = uncapitalized(verdictReason);
  return {
    verdict,
    verdictReason:
      `Of ${runs.length} clients ${overlap}, ${alike === runs.length ? "all are" : `${alike} ${alike > 1 ? "are" : "is"}`} like this: ${reason}`.slice(
        0,
        2000,
      ),
    ...(runs.every((run) => run.throttled) && { throttled: true }),
  };
}

/** The whole test's percentile lies between the clients' lowest and highest, and that is all that is known. */
function percentileBounds(runs: readonly RunResult[]): Measurement[] {
  return (["p50Ms", "p99Ms"] as const).flatMap((field) => {
    const values = runs.map((run) => run[field]).filter((value) => value !== null);
    if (values.length < runs.length) return [];
    return [
      {
        name: `Lowest ${field.slice(0, 3)} of a client`,
        value: Math.min(...values),
        unit: "ms",
        higherIsBetter: false,
      },
      {
        name: `Highest ${field.slice(0, 3)} of a client`,
        value: Math.max(...values),
        unit: "ms",
        higherIsBetter: false,
      },
    ];
  });
}

/** Clients without a clock are taken to have started together. With producers and consumers, the rate is the producers'. */
export function combineRuns(results: readonly RunResult[]): RunResult {
  if (results.length < 2) throw new InputError("Choose at least two runs to combine.");
  if (results.some(({ operation }) => !["produce", "consume", "mixed"].includes(operation))) {
    throw new InputError("Only Kafka producers and consumers can be combined into one run.");
  }
  const { clients: all, clocked } = placed(results);
  const from = Math.max(...all.map((client) => client.from));
  const to = Math.min(...all.map((client) => client.to));
  if (to <= from) {
    throw new InputError(
      "These runs did not all overlap in time, so their rates cannot be added. If they did, check the clients' clocks and time zones.",
    );
  }

  const consumers = all.filter(({ run }) => run.operation === "consume");
  const clients =
    consumers.length === all.length ? all : all.filter(({ run }) => run.operation !== "consume");
  const runs = clients.map(({ run }) => run);
  const timed = Number.isFinite(to);
  const rateOf = (client: Client, rate: Rate): number | null =>
    timed && (client.from < from || client.to > to)
      ? (ratesBetween(client, rate, [from, to])[0] ?? null)
      : client.run[rate];
  const total = (some: Client[], rate: Rate): number | null =>
    totalOrNull(some.map((client) => rateOf(client, rate)));
  const [recordsPerSecond, bytesPerSecond] = [
    total(clients, "recordsPerSecond"),
    total(clients, "bytesPerSecond"),
  ];
  const series = timed ? summedSeries(clients, from, to) : [];
  const latencySum = totalOrNull(
    runs.map(({ meanMs, records }) => (meanMs == null || !records ? null : meanMs * records)),
  );
  const consumed = clients === all ? null : total(consumers, "recordsPerSecond");
  const overlap =
    clocked && timed ? `that overlapped for ${formatDuration(to - from)}` : "taken to have started together";

  return {
    label: `${results.length} clients`,
    operation: results.every(({ operation }) => operation === results[0]?.operation)
      ? (results[0]?.operation ?? "mixed")
      : "mixed",
    recordsPerSecond,
    bytesPerSecond,
    messageBytes: recordsPerSecond && bytesPerSecond ? Math.round(bytesPerSecond / recordsPerSecond) : null,
    p50Ms: null,
    p99Ms: null,
    ...sharedVerdict(runs, overlap),
    ...steadyState(series),
    records: timed && recordsPerSecond !== null ? Math.round(recordsPerSecond * (to - from)) : null,
    durationSeconds: timed ? to - from : null,
    ...(clocked && { startedAt: all.find((client) => client.from === from)?.run.startedAt }),
    meanMs: latencySum === null ? null : latencySum / sum(runs, ({ records }) => records),
    maxMs: runs.every(({ maxMs }) => maxMs != null) ? Math.max(...runs.map(({ maxMs }) => maxMs ?? 0)) : null,
    ...(series.length > 0 && { series }),
    ...(results.some(({ truncated }) => truncated) && { truncated: true }),
    measurements: [
      ...percentileBounds(runs),
      ...(consumed ? [{ name: "Consumed", value: consumed, unit: "messages/s", higherIsBetter: true }] : []),
    ],
    context: sharedContext(results),
  };
}

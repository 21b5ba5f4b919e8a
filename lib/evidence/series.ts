/** The shape of a run over time: its warm-up, its steady state, and the ways in which it can fail to have one. */
import { maxIndex, minIndex, pairs, range, sort } from "d3-array";
import type { Sample } from "./result";

/** Fourteen hours of five-second windows. */
const MOST_SAMPLES = 10_000;
/** More than a chart tells apart. */
const STRETCHES = 500;
/** A leading window below this share of the later rate is still warming up. */
const WARM = 0.9;
/** A throttle holds the middle half of the windows closer together than this; a saturated system does not. */
const FLAT_SPREAD = 0.01;
/** A lasting fall by this factor is a change of regime, not noise. */
const STEP_DOWN = 1.5;
const STALLED = 0.1;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

type Rate = "recordsPerSecond" | "bytesPerSecond";

/** NaN for no values. Of very many, an even spread of them stands for all: sorting them would outlast reading them. */
export function quantileOf(values: ArrayLike<number>, share: number): number {
  // Steps of the golden ratio fall in with no period that the values may have.
  const spread = (_: unknown, index: number): number =>
    values[Math.floor(((index * GOLDEN) % 1) * values.length)] ?? NaN;
  const sorted = (
    values.length > MOST_SAMPLES
      ? Float64Array.from({ length: MOST_SAMPLES }, spread)
      : new Float64Array(values)
  ).sort();
  const at = (sorted.length - 1) * share;
  const [low = NaN, high = NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return low + (high - low) * (at % 1);
}

const medianOf = (values: ArrayLike<number>): number => quantileOf(values, 0.5);

const SIGNALS = ["meanMs", "p99Ms", "maxMs", "backlog"] as const;
type Signal = (typeof SIGNALS)[number];

/** NaN where a window does not say. `rate` is of records, or else of bytes, or else zero. */
type Columns = Record<"seconds" | "rate" | Rate | Signal, Float64Array>;

const COLUMNS = new WeakMap<readonly Sample[], Columns>();

/** Every rule reads the same finished series, and one pass over half a million samples costs more than all passes over their columns. */
function columnsOf(series: readonly Sample[]): Columns {
  const known = COLUMNS.get(series);
  if (known?.seconds.length === series.length) return known;
  const column = (): Float64Array => new Float64Array(series.length);
  const columns: Columns = {
    seconds: column(),
    rate: column(),
    recordsPerSecond: column(),
    bytesPerSecond: column(),
    meanMs: column(),
    p99Ms: column(),
    maxMs: column(),
    backlog: column(),
  };
  series.forEach((sample, index) => {
    columns.seconds[index] = sample.seconds;
    columns.rate[index] = sample.recordsPerSecond ?? sample.bytesPerSecond ?? 0;
    columns.recordsPerSecond[index] = sample.recordsPerSecond ?? NaN;
    columns.bytesPerSecond[index] = sample.bytesPerSecond ?? NaN;
    columns.meanMs[index] = sample.meanMs ?? NaN;
    columns.p99Ms[index] = sample.p99Ms ?? NaN;
    columns.maxMs[index] = sample.maxMs ?? NaN;
    columns.backlog[index] = sample.backlog ?? NaN;
  });
  COLUMNS.set(series, columns);
  return columns;
}

const ratesOf = (series: readonly Sample[]): Float64Array => columnsOf(series).rate;

const startOf = (series: readonly Sample[], index: number): number =>
  index > 0 ? (series[index - 1]?.seconds ?? 0) : 0;

/** Of the windows that state it. */
export function valuesOf(series: readonly Sample[], signal: Signal): Float64Array {
  const column = columnsOf(series)[signal];
  const values = new Float64Array(column.length);
  let count = 0;
  for (let index = 0; index < column.length; index += 1) {
    const value = column[index] as number;
    if (!Number.isNaN(value)) values[count++] = value;
  }
  return values.subarray(0, count);
}

/** Weighted by time, over the windows from `from` up to `to`. */
export function meanRate(
  series: readonly Sample[],
  rate: Rate,
  from: number = 0,
  to: number = series.length,
): number | null {
  const { seconds: ends, [rate]: values } = columnsOf(series);
  let amount = 0;
  let seconds = 0;
  for (let index = from; index < Math.min(to, ends.length); index += 1) {
    const value = values[index] as number;
    if (Number.isNaN(value)) continue;
    const width = (ends[index] as number) - (index > 0 ? (ends[index - 1] as number) : 0);
    amount += value * width;
    seconds += width;
  }
  return seconds > 0 ? amount / seconds : null;
}

/** How many leading windows are slow: at most half of them. */
export function warmupWindows(series: readonly Sample[]): number {
  if (series.length < 3) return 0;
  const rates = ratesOf(series);
  const half = Math.floor(rates.length / 2);
  const later = medianOf(rates.subarray(half));
  return Math.min(
    half,
    Math.max(
      0,
      rates.findIndex((rate) => rate >= WARM * later),
    ),
  );
}

export function isFlat(series: readonly Sample[]): boolean {
  const rates = ratesOf(series).subarray(warmupWindows(series));
  const spread = quantileOf(rates, 0.75) - quantileOf(rates, 0.25);
  return rates.length >= 2 && spread / medianOf(rates) <= FLAT_SPREAD;
}

/** The first window of a lower rate that lasts to the end. */
export function stepDownAt(series: readonly Sample[]): number | undefined {
  const rates = ratesOf(series);
  const mean = rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  // The split that best separates two levels is where the running sum is furthest above its straight line.
  let best = 0;
  for (let index = 0, above = 0, furthest = 0; index < rates.length; index += 1) {
    above += (rates[index] ?? 0) - mean;
    if (above > furthest) [furthest, best] = [above, index + 1];
  }
  const [early, late] = [rates.subarray(0, best), rates.subarray(best)];
  if (early.length < 2 || late.length < Math.max(3, rates.length * 0.05)) return undefined;
  const lasts = quantileOf(late, 0.9) < WARM * quantileOf(early, 0.25);
  return lasts && medianOf(early) >= STEP_DOWN * medianOf(late) ? best : undefined;
}

/** Time after the warm-up in which next to nothing moved, and how much of that was at the very end. */
export function stalledSeconds(series: readonly Sample[]): { total: number; atEnd: number } {
  const rates = ratesOf(series);
  const floor = STALLED * medianOf(rates.includes(0) ? rates.filter((rate) => rate > 0) : rates);
  let total = 0;
  let atEnd = 0;
  for (let index = warmupWindows(series); index < series.length; index += 1) {
    const stalled = (rates[index] ?? 0) < floor;
    const width = stalled ? (series[index]?.seconds ?? 0) - startOf(series, index) : 0;
    total += width;
    atEnd = stalled ? atEnd + width : 0;
  }
  return { total, atEnd };
}

/** The medians of a signal over the first, middle and last third of the run. */
export function thirds(series: readonly Sample[], signal: "backlog" | "meanMs"): [number, number, number] {
  const values = valuesOf(series, signal);
  const third = Math.floor(values.length / 3);
  if (third === 0) return [NaN, NaN, NaN];
  return [
    medianOf(values.subarray(0, third)),
    medianOf(values.subarray(third, -third)),
    medianOf(values.subarray(-third)),
  ];
}

function joined(series: Sample[], from: number, to: number): Sample {
  const columns = columnsOf(series);
  const sample: Sample = {
    recordsPerSecond: meanRate(series, "recordsPerSecond", from, to),
    bytesPerSecond: meanRate(series, "bytesPerSecond", from, to),
    // Last, so that V8 gives this another shape: a fraction here would make it rebuild every whole-number sample.
    seconds: columns.seconds[to - 1] ?? 0,
  };
  for (const signal of SIGNALS) {
    const column = columns[signal];
    let peak = -Infinity;
    for (let index = from; index < to; index += 1)
      if ((column[index] as number) > peak) peak = column[index] as number;
    if (peak > -Infinity) sample[signal] = peak;
  }
  return sample;
}

/**
 * A very long run's windows, joined: rates keep their totals, and latencies and backlog their peaks.
 * The slowest and the fastest window of each stretch stay as they are, since a mean would hide a stall.
 */
export function coarsened(series: Sample[]): Sample[] {
  if (series.length <= MOST_SAMPLES) return series;
  const rates = ratesOf(series);
  const step = Math.ceil(series.length / (MOST_SAMPLES - 4 * STRETCHES));
  const cuts = new Set(range(0, series.length, step));
  const stretch = Math.ceil(series.length / STRETCHES);
  for (const from of range(0, series.length, stretch)) {
    const part = rates.subarray(from, from + stretch);
    for (const index of [minIndex(part), maxIndex(part)]) cuts.add(from + index).add(from + index + 1);
  }
  return pairs(sort(cuts.add(series.length))).map(([from, to]) =>
    to - from === 1 ? (series[from] as Sample) : joined(series, from, to),
  );
}

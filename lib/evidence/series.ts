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
export function quantileOf(values: readonly number[], share: number): number {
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

const medianOf = (values: readonly number[]): number => quantileOf(values, 0.5);

/** Every rule asks for the rates of the same finished series. */
const RATES = new WeakMap<readonly Sample[], readonly number[]>();
function ratesOf(series: readonly Sample[]): readonly number[] {
  const rates =
    RATES.get(series) ?? series.map((sample) => sample.recordsPerSecond ?? sample.bytesPerSecond ?? 0);
  RATES.set(series, rates);
  return rates;
}

const startOf = (series: readonly Sample[], index: number): number =>
  index > 0 ? (series[index - 1]?.seconds ?? 0) : 0;

const SIGNALS = ["meanMs", "p99Ms", "maxMs", "backlog"] as const;
type Signal = (typeof SIGNALS)[number];

/** A field chosen by name, as in `sample[signal]`, is several times slower over half a million samples. */
const signalOf = (sample: Sample, signal: Signal): number | null | undefined =>
  signal === "meanMs"
    ? sample.meanMs
    : signal === "maxMs"
      ? sample.maxMs
      : signal === "p99Ms"
        ? sample.p99Ms
        : sample.backlog;

export function valuesOf(series: readonly Sample[], signal: Signal): number[] {
  const values: number[] = [];
  for (const sample of series) {
    const value = signalOf(sample, signal);
    if (typeof value === "number") values.push(value);
  }
  return values;
}

/** Weighted by time, over the windows from `from` up to `to`. */
export function meanRate(
  series: readonly Sample[],
  rate: Rate,
  from: number = 0,
  to: number = series.length,
): number | null {
  let amount = 0;
  let seconds = 0;
  for (let index = from; index < Math.min(to, series.length); index += 1) {
    const sample = series[index];

    const value = (rate === "bytesPerSecond" ? sample?.bytesPerSecond : sample?.recordsPerSecond) ?? null;
    if (!sample || value === null) continue;
    const width = sample.seconds - startOf(series, index);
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
  const later = medianOf(rates.slice(half));
  return Math.min(
    half,
    Math.max(
      0,
      rates.findIndex((rate) => rate >= WARM * later),
    ),
  );
}

export function isFlat(series: readonly Sample[]): boolean {
  const rates = ratesOf(series).slice(warmupWindows(series));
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
  const [early, late] = [rates.slice(0, best), rates.slice(best)];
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
    medianOf(values.slice(0, third)),
    medianOf(values.slice(third, -third)),
    medianOf(values.slice(-third)),
  ];
}

function joined(series: Sample[], from: number, to: number): Sample {
  const part = series.slice(from, to);
  const sample: Sample = {
    recordsPerSecond: meanRate(series, "recordsPerSecond", from, to),
    bytesPerSecond: meanRate(series, "bytesPerSecond", from, to),
    // Last, so that V8 gives this another shape: a fraction here would make it rebuild every whole-number sample.
    seconds: part.at(-1)?.seconds ?? 0,
  };
  for (const signal of SIGNALS) {
    const values = valuesOf(part, signal);
    if (values.length > 0) sample[signal] = Math.max(...values);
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
    const part = rates.slice(from, from + stretch);
    for (const index of [minIndex(part), maxIndex(part)]) cuts.add(from + index).add(from + index + 1);
  }
  return pairs(sort(cuts.add(series.length))).map(([from, to]) =>
    to - from === 1 ? (series[from] as Sample) : joined(series, from, to),
  );
}

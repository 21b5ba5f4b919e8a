/**
 * Text for base units, always in English spelling so that server, browser and exports agree.
 * A plan formats thousands of numbers per keystroke, hence no Intl.
 */

function grouped(value: number): string {
  if (value < 1000 && value > -1000) return String(value);
  const text = String(value);
  if (text.includes("e") || !Number.isFinite(value)) return text;
  const point = text.indexOf(".");
  let end = point < 0 ? text.length : point;
  let rest = text.slice(end);
  for (; end > (value < 0 ? 4 : 3); end -= 3) rest = `,${text.slice(end - 3, end)}${rest}`;
  return text.slice(0, end) + rest;
}

/** `significant` digits, but never fewer than the whole part: 0.0123, 12.3, 12,345. */
export function formatNumber(value: number, significant: number = 3): string {
  const size = Math.abs(value);
  if (size >= 10 ** significant) return grouped(Math.round(value));
  if (size < 1e-6) return String(Number(value.toPrecision(significant)));
  const shift = 10 ** Math.max(0, significant - 1 - Math.floor(Math.log10(size)));
  return grouped(Math.round(value * shift) / shift);
}

function scaled(value: number, units: readonly string[], base: number, space: string): string {
  let step = 0;
  let rest = value;
  while (Math.abs(rest) >= base - 0.5 && step < units.length - 1) {
    rest /= base;
    step += 1;
  }
  return `${formatNumber(rest)}${space}${units[step]}`;
}

/** 1.6M, 100k */
export const formatCount = (value: number): string => scaled(value, ["", "k", "M", "B", "T"], 1000, "");

/** Decimal units: 25.9 TB */
export const formatBytes = (bytes: number): string =>
  scaled(bytes, ["B", "KB", "MB", "GB", "TB", "PB", "EB"], 1000, " ");

/** Binary units, as memory and volumes are sold: 16 GiB */
export const formatBinaryBytes = (bytes: number): string =>
  scaled(bytes, ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"], 1024, " ");

export const formatRate = (bytesPerSecond: number): string => `${formatBytes(bytesPerSecond)}/s`;

/** Whole dollars from 100 up, cents from 1 up, three digits below. A missing price is "unknown". */
export function formatUsd(usd: number | null): string {
  if (usd === null) return "unknown";
  const size = Math.abs(usd);
  const digits =
    size >= 100 || size === 0 ? grouped(Math.round(size)) : size >= 1 ? size.toFixed(2) : formatNumber(size);
  return `${usd < 0 ? "−" : ""}$${digits}`;
}

/** A unit price with every digit that the vendor quotes: $0.1632 */
export const formatUnitUsd = (usd: number | null): string =>
  usd === null ? "unknown" : `${usd < 0 ? "−" : ""}$${formatNumber(Math.abs(usd), 5)}`;

export const formatPercent = (share: number): string =>
  share > 0 && share < 0.005 ? "<1%" : `${grouped(Math.round(share * 100))}%`;

export function formatDuration(seconds: number): string {
  if (seconds === 0) return "0 s";
  if (seconds < 1e-3) return `${formatNumber(seconds * 1e6)} µs`;
  if (seconds < 1) return `${formatNumber(seconds * 1e3)} ms`;
  if (seconds < 120) return `${formatNumber(seconds)} s`;
  if (seconds < 7200) return `${formatNumber(seconds / 60)} min`;
  if (seconds < 172_800) return `${formatNumber(seconds / 3600)} h`;
  return `${formatNumber(seconds / 86_400)} days`;
}

/** "1 broker", "1,200 brokers" */
export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** No estimate is certain. */
export const formatChance = (chance: number): string => (chance > 0.99 ? "over 99%" : formatPercent(chance));

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** For the middle of a sentence. "CPU" and "KRaft" stay as they are. */
export const uncapitalized = (text: string): string =>
  text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());

/** The look that the Recharts plots share. */
import type { XAxisProps, YAxisProps } from "recharts";
import { type Axis, formatTick, logTicks } from "./axis";

export const TEXT = { fill: "var(--muted)", fontSize: 11 };
export const AXIS_LOOK = { tick: TEXT, tickLine: false, stroke: "var(--line-strong)" };
export const PLOT = { responsive: true, width: "100%", height: "100%", accessibilityLayer: false } as const;
export const REFERENCE_LOOK = {
  stroke: "var(--muted)",
  strokeDasharray: "4 3",
  ifOverflow: "extendDomain",
} as const;

/** `values` are all that the axis must hold. */
function numberAxis(axis: Axis, values: number[], zeroBased: boolean): XAxisProps & YAxisProps {
  const ticks = axis.log ? logTicks([...values, axis.min ?? 0, axis.max ?? 0]) : undefined;
  return {
    ...AXIS_LOOK,
    type: "number",
    niceTicks: "snap125",
    // With fewer, the next round step can leave half of the plot empty.
    tickCount: 7,
    tickFormatter: (value: number) => formatTick(value, axis.format),
    allowDecimals: !values.every(Number.isInteger) || axis.format === "percent",
    ...(ticks
      ? {
          scale: "log",
          ticks,
          domain: [axis.min ?? ticks[0] ?? 1, axis.max ?? ticks.at(-1) ?? 10],
          allowDataOverflow: true,
        }
      : { domain: [axis.min ?? (zeroBased ? 0 : "dataMin"), axis.max ?? (zeroBased ? "auto" : "dataMax")] }),
  };
}

export const xAxis = (axis: Axis, values: number[], zeroBased: boolean = true): XAxisProps => ({
  ...numberAxis(axis, values, zeroBased),
  height: 42,
  label: { ...TEXT, value: axis.label, position: "insideBottom" },
});

export const yAxis = (axis: Axis, values: number[]): YAxisProps => ({
  ...numberAxis(axis, values, true),
  width: 76,
  axisLine: false,
  label: { ...TEXT, value: axis.label, angle: -90, position: "insideLeft", textAnchor: "middle" },
});

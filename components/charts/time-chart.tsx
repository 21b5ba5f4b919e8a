"use client";

import type { ComponentProps, ReactNode } from "react";
import { TimePlot } from "./time-plot";
import { type LineChart, XyChart } from "./xy-chart";

/** For series that share their x values, which are seconds from zero. */
export function TimeChart(props: ComponentProps<typeof LineChart>): ReactNode {
  return <XyChart Plot={TimePlot} {...props} />;
}

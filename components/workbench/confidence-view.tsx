"use client";

import type { ReactNode } from "react";
import { BarChart } from "@/components/charts/bar-chart";
import { LIMIT_COLORS, NEUTRAL_COLOR } from "@/components/charts/palette";
import type { ViewProps } from "@/components/planner/view-props";
import { chanceText } from "@/components/planner/wording";
import { GradeBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Skeleton } from "@/components/ui/skeleton";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import { benchCommand } from "@/lib/evidence/bench-command";
import { type Confidence, confidence } from "@/lib/model/analysis/confidence";
import type { Spread } from "@/lib/model/schema/plan";
import { limitName } from "@/lib/model/vocabulary";
import { formatNumber, formatUsd } from "@/lib/units/format";
import { NextBenchmark } from "./next-benchmark";
import { View } from "./parts";

const MOST_BARS = 10;

interface RangeProps {
  label: string;
  spread: Spread;
  planned: number;
  format: (value: number) => string;
}

/** Drawn from zero, so that the width of the range can be judged against the figure itself. */
function Range({ label, spread: { low, likely, high }, planned, format }: RangeProps): ReactNode {
  const share = (value: number): string => `${(value / (Math.max(high, planned) * 1.05 || 1)) * 100}%`;
  return (
    <div role="group" aria-label={label}>
      <p className="text-xs text-muted">{label}</p>
      <p className="flex flex-wrap items-baseline justify-between gap-x-3 tabular-nums">
        <span className="text-xl font-semibold tracking-tight">
          {low === high ? format(low) : `${format(low)} to ${format(high)}`}
        </span>{" "}
        <span className="text-muted">
          likely {format(likely)}, planned {format(planned)}
        </span>
      </p>
      <div className="relative mt-2 h-2 rounded-full bg-subtle">
        <div
          className="absolute h-full min-w-1 rounded-full bg-(--series-1)"
          style={{ left: share(low), width: share(high - low) }}
        />
        <div className="absolute -top-1 h-4 w-0.5 bg-fg" style={{ left: share(planned) }} />
      </div>
    </div>
  );
}

function Drivers({ finding, drivers, planned }: Confidence<unknown> & { planned: number }): ReactNode {
  const shown = drivers.slice(0, MOST_BARS);
  const lows = shown.map(({ brokersAtLow, brokersAtHigh }) => Math.min(brokersAtLow, brokersAtHigh));
  const highs = shown.map(({ brokersAtLow, brokersAtHigh }) => Math.max(brokersAtLow, brokersAtHigh));
  const limits = [...new Set(shown.map(({ limit }) => limit))];
  return (
    <>
      <BarChart
        title={finding}
        description="Brokers needed, before rounding up, with one figure at each end of its range."
        categoryLabel="Figure"
        categories={shown.map(({ label }) => label)}
        series={[
          {
            name: "Brokers",
            starts: lows,
            values: highs,
            colors: shown.map(({ limit }) => (limit ? LIMIT_COLORS[limit] : NEUTRAL_COLOR)),
          },
        ]}
        legend={limits.map((id) =>
          id
            ? { label: limitName(id), color: LIMIT_COLORS[id] }
            : { label: "Your load", color: NEUTRAL_COLOR },
        )}
        value={{
          label: "Brokers needed",
          min: Math.floor(Math.min(...lows)),
          max: Math.ceil(Math.max(planned, ...highs) * 1.01),
        }}
        references={[{ value: planned, label: "Planned" }]}
        height={80 + 38 * shown.length}
      />
      <Card title="The evidence behind those figures" flush>
        <Table label="Evidence behind the uncertain figures">
          <Thead>
            <Th>Figure</Th>
            <Th numeric>Value</Th>
            <Th numeric>Range</Th>
            <Th>Grade</Th>
          </Thead>
          <tbody>
            {shown
              .flatMap(({ record }) => record ?? [])
              .map(({ id, label, value, low, high, unit, grade, source }) => (
                <Tr key={id}>
                  <Th scope="row" className="min-w-56">
                    {label}
                    <span className="block text-xs font-normal text-muted">{source}</span>
                  </Th>
                  <Td numeric>
                    {formatNumber(value)} <span className="text-muted">{unit}</span>
                  </Td>
                  <Td numeric>
                    {formatNumber(low)} to {formatNumber(high)}
                  </Td>
                  <Td>
                    <GradeBadge grade={grade} />
                  </Td>
                </Tr>
              ))}
          </tbody>
        </Table>
      </Card>
    </>
  );
}

export default function ConfidenceView(props: ViewProps): ReactNode {
  const { uncertainty, brokers, monthlyUsd } = props.selected;
  if (!uncertainty)
    return (
      <div aria-busy>
        <Skeleton height={720} />
      </div>
    );
  const weighed = confidence(uncertainty.drivers, props.plan.figures, (driver) =>
    benchCommand(props.scenario, props.selected, driver, location.origin),
  );
  return (
    <View>
      <Card
        title={`${chanceText(uncertainty.chanceNotSaturated)} chance that this cluster carries the load, ${chanceText(uncertainty.chanceSufficient)} that it stays within every target`}
        description={`From ${formatNumber(uncertainty.samples)} samples of every uncertain figure. Four in five fall within these ranges. Give the rate a range under Traffic shape to include your forecast.`}
      >
        <div className="grid gap-x-10 gap-y-5 pb-1 @3xl:grid-cols-2">
          <Range label="Brokers" spread={uncertainty.brokers} planned={brokers} format={formatNumber} />
          {uncertainty.monthlyUsd && monthlyUsd !== null && (
            <Range
              label="Cost a month"
              spread={uncertainty.monthlyUsd}
              planned={monthlyUsd}
              format={formatUsd}
            />
          )}
        </div>
      </Card>
      <NextBenchmark {...weighed} bottleneck={props.selected.bottleneck} />
      {weighed.drivers.length > 0 && <Drivers {...weighed} planned={brokers} />}
    </View>
  );
}

"use client";

import type { ReactNode } from "react";
import type { Reference } from "@/components/charts/axis";
import { BarChart } from "@/components/charts/bar-chart";
import { LIMIT_COLORS, NEUTRAL_COLOR } from "@/components/charts/palette";
import type { EitherProps } from "../view-props";
import { chanceText } from "../wording";
import { GradeBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Skeleton } from "@/components/ui/skeleton";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import { useIsInteractive } from "@/components/ui/use-is-interactive";
import { benchCommand } from "@/lib/runs/bench-command";
import { type Confidence, confidence } from "@/lib/planner/analysis/confidence";
import { limitName } from "@/lib/model/vocabulary";
import { formatNumber } from "@/lib/units/format";
import { NextBenchmark } from "./next-benchmark";
import { View } from "./parts";
import { RangeBar } from "./range-bar";

const MOST_BARS = 10;
/** Lines closer than this share of the axis have room for one label between them. */
const LABEL_SHARE = { phone: 0.3, wider: 0.1 };

interface Counts {
  planned: number;
  /** Before rounding up, with every figure at its stated value. */
  estimate: number | undefined;
}

function linesOf({ planned, estimate }: Counts, span: number): Reference[] {
  if (estimate === undefined) return [{ value: planned, label: "Planned" }];
  const crowded = Math.abs(planned - estimate) < LABEL_SHARE[innerWidth < 640 ? "phone" : "wider"] * span;
  return [
    { value: estimate, label: crowded ? "Estimate, then planned" : "Estimate" },
    { value: planned, label: crowded ? "" : "Planned" },
  ];
}

function Drivers({ finding, drivers, planned, estimate }: Confidence<unknown> & Counts): ReactNode {
  const shown = drivers.slice(0, MOST_BARS);
  const lows = shown.map(({ brokersAtLow, brokersAtHigh }) => Math.min(brokersAtLow, brokersAtHigh));
  const highs = shown.map(({ brokersAtLow, brokersAtHigh }) => Math.max(brokersAtLow, brokersAtHigh));
  const limits = [...new Set(shown.map(({ limit }) => limit))];
  const min = Math.floor(Math.min(...lows));
  const max = Math.ceil(Math.max(planned, ...highs) * 1.01);
  const base =
    estimate === undefined
      ? ""
      : ` With none moved, the estimate is ${formatNumber(estimate, estimate < 10 ? 3 : 4)}.`;
  return (
    <>
      <BarChart
        title={finding}
        description={`Brokers needed, before rounding up, with one figure at each end of its range.${base}`}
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
        value={{ label: "Brokers needed", min, max }}
        references={linesOf({ planned, estimate }, max - min)}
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

export default function ConfidenceView(props: EitherProps): ReactNode {
  // The command that it advises names this page's origin.
  const inBrowser = useIsInteractive();
  const { uncertainty, brokers, monthlyUsd } = props.selected;
  if (!uncertainty && !props.onChange)
    return <Card title="Confidence">No ranges were saved for this cluster.</Card>;
  if (!uncertainty || !inBrowser)
    return (
      <div aria-busy>
        <Skeleton height={720} />
      </div>
    );
  const weighed = confidence(
    uncertainty.drivers,
    props.plan.figures,
    (driver) => benchCommand(props.scenario, props.selected, driver, location.origin),
    uncertainty,
  );
  return (
    <View>
      <Card
        title={`${chanceText(uncertainty.chanceNotSaturated)} chance that this cluster carries the load, ${chanceText(uncertainty.chanceSufficient)} that this many brokers keep every target`}
        description={`From ${formatNumber(uncertainty.samples)} samples of every uncertain figure. Four in five fall within the blue ranges, and the upright line is the plan. Give the rate a range under Traffic shape to include your forecast.`}
      >
        <div className="grid gap-x-10 gap-y-5 pb-1 @3xl:grid-cols-2">
          <RangeBar
            of={props.selected}
            label="Brokers"
            spread={uncertainty.brokers}
            planned={brokers}
            format="number"
          />
          {uncertainty.monthlyUsd && monthlyUsd !== null && (
            <RangeBar
              of={props.selected}
              label="Cost a month"
              spread={uncertainty.monthlyUsd}
              planned={monthlyUsd}
              format="usd"
            />
          )}
        </div>
      </Card>
      <NextBenchmark {...weighed} bottleneck={props.selected.bottleneck} />
      {weighed.drivers.length > 0 && (
        <Drivers {...weighed} planned={brokers} estimate={uncertainty.brokersUnrounded ?? undefined} />
      )}
    </View>
  );
}

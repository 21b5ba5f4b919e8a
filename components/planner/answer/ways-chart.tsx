/** Every way to run the load, as stacked bars. They are plain HTML, so the server's answer holds them. */
import clsx from "clsx";
import { sum } from "d3-array";
import type { ReactNode } from "react";
import { ChartFrame } from "@/components/charts/chart-frame";
import { NEUTRAL_COLOR, seriesColor } from "@/components/charts/palette";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Option } from "@/lib/model/schema/option";
import { COST_GROUPS, type CostGroup } from "@/lib/model/vocabulary";
import { totalText } from "@/lib/offerings/option";
import { capitalized, formatUsd } from "@/lib/units/format";
import { Explain } from "../explain/explain";
import type { Topic } from "../explain/question";
import type { PlanProps } from "../view-props";
import { candidateName } from "../wording";

type Props = Pick<PlanProps, "plan" | "selected">;

interface Way extends Pick<Option, "name" | "size" | "costs" | "monthlyUsd"> {
  total: string;
  topic: Topic;
  /** The cluster in the headline. */
  shown: boolean;
}

const COLORS: Record<CostGroup, string> = {
  compute: seriesColor(0),
  storage: seriesColor(1),
  traffic: seriesColor(4),
  service: seriesColor(3),
  staff: NEUTRAL_COLOR,
};

/** The discount is spread over what it applies to, so that no bar has a negative part. */
function groupUsd(costs: CostRow[], group: CostGroup): number {
  const paidShare = group === "staff" ? 1 : 1 + (costs.find(({ item }) => item === "discount")?.unitUsd ?? 0);
  return (
    paidShare * sum(costs, (row) => (row.group === group && row.item !== "discount" ? row.monthlyUsd : 0))
  );
}

function waysOf({ plan: { options = [] }, selected }: Props): Way[] {
  const ways = options.map((option): Way => ({
    ...option,
    total: totalText(option),
    topic: { kind: "option", id: option.id },
    shown: option.offering === "self-run" && option.arithmetic.includes(selected.headline),
  }));
  if (ways.some(({ shown }) => shown)) return ways;
  const { costs, monthlyUsd } = selected;
  const dearer = ways.findIndex((way) => (way.monthlyUsd ?? Infinity) > (monthlyUsd ?? Infinity));
  return ways.toSpliced(dearer < 0 ? ways.length : dearer, 0, {
    name: "Your choice",
    size: candidateName(selected),
    costs,
    monthlyUsd,
    total: formatUsd(monthlyUsd),
    topic: { kind: "cost" },
    shown: true,
  });
}

export function WaysChart({ plan, selected }: Props): ReactNode {
  const ways = waysOf({ plan, selected });
  const groups = COST_GROUPS.filter((group) => ways.some(({ costs }) => groupUsd(costs, group) > 0));
  const parts = ways.map(({ costs }) => groups.map((group) => groupUsd(costs, group)));
  const mostUsd = Math.max(1, ...parts.map((usd) => sum(usd)));
  const { unavailable = [] } = plan;
  return (
    <ChartFrame
      title={
        plan.cheaperOption
          ? `${ways[0]?.name} is the cheapest way to run it`
          : "No other way is sure to cost less"
      }
      legend={groups.map((group) => ({ label: capitalized(group), color: COLORS[group] }))}
      footer={
        <span className="-my-1 flex flex-wrap items-center justify-between gap-x-4">
          A month, on the same load and terms{plan.standby && ", without the standby"}
          {unavailable.length > 0 && (
            <Explain of={selected} topic={{ kind: "unavailable" }}>
              {unavailable.length} more not available
            </Explain>
          )}
        </span>
      }
      data={{
        columns: [
          { label: "Way" },
          { label: "Size" },
          ...[...groups, "a month"].map((label) => ({ label: capitalized(label), format: "usd" as const })),
        ],
        rows: ways.map(({ name, size, monthlyUsd }, index) => [name, size, ...parts[index]!, monthlyUsd]),
      }}
    >
      <ul
        aria-label="Ways to run it"
        className="-mx-2 -mb-2 grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 tabular-nums sm:grid-cols-[fit-content(13rem)_minmax(0,1fr)_auto]"
      >
        {ways.map(({ name, size, total, topic, shown }, index) => (
          <li
            key={index}
            className={clsx(
              "col-span-full grid grid-cols-subgrid items-center rounded-md px-2 py-0.75",
              shown && "bg-accent-soft",
            )}
          >
            <span className="leading-4.5 font-medium wrap-anywhere">
              {name} <span className="block text-xs font-normal text-muted">{size}</span>
            </span>
            <span
              aria-hidden
              className="flex h-3 [print-color-adjust:exact] max-sm:order-last max-sm:col-span-2 max-sm:my-1 max-sm:h-2"
            >
              {groups.map((group, at) => (
                <span
                  key={group}
                  title={`${capitalized(group)}: ${formatUsd(parts[index]![at]!)}`}
                  className="first:rounded-l-xs"
                  style={{
                    width: `${((parts[index]![at]! / mostUsd) * 100).toFixed(2)}%`,
                    background: COLORS[group],
                  }}
                />
              ))}
            </span>
            <Explain of={selected} topic={topic} className={clsx("text-right!", shown && "font-semibold")}>
              <span className="sr-only">{name}: </span>
              {total}
            </Explain>
          </li>
        ))}
      </ul>
    </ChartFrame>
  );
}

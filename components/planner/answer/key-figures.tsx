import type { ReactNode } from "react";
import { Stat, Stats } from "@/components/ui/stat";
import { formatNumber, formatRate, formatUsd } from "@/lib/units/format";
import { Explain } from "../explain/explain";
import type { Topic } from "../explain/question";
import type { PlanProps } from "../view-props";
import { chanceText, counted, rangeText } from "../wording";
import { budgetOf } from "./budget";
import { LatencyFigure } from "./latency-figure";

interface Props extends Pick<PlanProps, "plan" | "selected"> {
  /** Ranges and a budget that are missing are still being worked out. */
  live: boolean;
}

const COMING = <span className="font-normal text-muted">…</span>;

export function KeyFigures({ plan, selected, live }: Props): ReactNode {
  const { brokers, clusters, monthlyUsd, headroom, uncertainty } = selected;
  const budget = budgetOf({ plan, selected });
  const asBought = selected.headroomWorking?.asBought ?? null;
  const grows = Math.abs((budget?.threeYearUsd ?? NaN) - 3 * (budget?.annualUsd ?? NaN)) >= 1;
  const within = [grows && "growth", plan.standby && "standby"].filter(Boolean);
  const opens = (topic: Topic, text: string): ReactNode => (
    <Explain of={selected} topic={topic}>
      {text}
    </Explain>
  );
  const range = (
    spread: { low: number; high: number } | null | undefined,
    format: (value: number) => string,
  ): string =>
    !spread
      ? "\u00a0"
      : spread.low === spread.high
        ? "no likely change"
        : `likely ${rangeText(spread.low, spread.high, format)}`;
  return (
    <Stats className="[&_dl>div]:pr-2 [&_dl>div]:py-2.5 [&_dl>div]:min-w-fit [&_dl>div]:basis-32">
      <Stat
        label={clusters > 1 ? `Brokers, in ${counted(clusters, "cluster")}` : "Brokers"}
        value={opens({ kind: "brokers" }, formatNumber(brokers))}
        hint={range(uncertainty?.brokers, formatNumber)}
      />
      <Stat
        label="A month"
        value={opens({ kind: "cost" }, formatUsd(monthlyUsd))}
        hint={range(uncertainty?.monthlyUsd, formatUsd)}
      />
      {(budget ?? live) && (
        <Stat
          label="Three years"
          value={budget ? opens({ kind: "budget" }, formatUsd(budget.threeYearUsd)) : COMING}
          hint={within.length > 0 ? `with ${within.join(" and ")}` : "at today’s prices"}
        />
      )}
      <Stat
        label="Headroom"
        value={opens({ kind: "headroom" }, `${formatNumber(headroom)}×`)}
        hint={
          asBought === null
            ? `saturates at ${formatRate(selected.maxIngressBytesPerSecond)}`
            : `if volumes grow; else ${formatNumber(asBought)}×`
        }
      />
      <LatencyFigure of={selected} />
      {(uncertainty ?? live) && (
        <Stat
          label="Chance it carries the load"
          value={
            uncertainty ? opens({ kind: "confidence" }, chanceText(uncertainty.chanceNotSaturated)) : COMING
          }
          hint={uncertainty ? `${chanceText(uncertainty.chanceSufficient)} within every target` : "sampling"}
        />
      )}
    </Stats>
  );
}

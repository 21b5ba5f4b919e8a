import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { OWN_REGION } from "@/lib/model/vocabulary";
import type { Scenario } from "@/lib/planner/scenario";
import { MONTHS_A_YEAR } from "@/lib/units/constants";
import { formatRate, formatUsd } from "@/lib/units/format";
import { Explain } from "../explain/explain";
import type { PlanProps } from "../view-props";
import { loadText } from "@/lib/planner/title";
import { todayText } from "@/lib/planner/today-text";
import { budgetOf } from "./budget";

interface Props extends Omit<PlanProps, "selected"> {
  selected: Recommendation | undefined;
  heading: "h1" | "h2";
  staleBecause?: string | undefined;
  onRetry?: (() => void) | undefined;
  actions?: ReactNode;
}

function Yearly({ plan, selected }: { plan: Plan; selected: Recommendation }): ReactNode {
  const budget = budgetOf({ plan, selected });
  const usd = budget ? budget.annualUsd : selected.monthlyUsd && selected.monthlyUsd * MONTHS_A_YEAR;
  if (usd === null && !plan.standby) return null;
  const lead = !plan.standby
    ? "That is"
    : budget
      ? `With a standby in ${plan.standby.region},`
      : "Without the standby,";
  return (
    <span data-testid="yearly" className="block font-normal text-muted">
      {lead}{" "}
      <Explain
        of={selected}
        topic={{ kind: budget ? "budget" : "cost" }}
        className="font-semibold text-accent"
      >
        {usd === null ? "an unknown sum" : formatUsd(usd)} a year
      </Explain>
    </span>
  );
}

function Load({
  scenario,
  plan,
  selected,
}: { scenario: Scenario } & Pick<Props, "plan" | "selected">): ReactNode {
  const peak = `${formatRate(plan.demand.ingressBytesPerSecond)} on the wire at peak`;
  const place = selected?.region === OWN_REGION ? "own servers" : selected?.region;
  const terms = [plan.profile && `${plan.profile} profile`, place].filter(Boolean);
  return (
    <span data-testid="load" className="min-w-0 wrap-anywhere">
      {scenario.name && `${scenario.name} · `}
      {loadText(scenario)} ·{" "}
      {selected ? (
        <Explain of={selected} topic={{ kind: "demand" }}>
          {peak}
        </Explain>
      ) : (
        peak
      )}
      {terms.map((term) => ` · ${term}`).join("")}
    </span>
  );
}

export function Headline({ heading: Heading, staleBecause, onRetry, actions, ...props }: Props): ReactNode {
  const { plan, selected, onSelect } = props;
  const rank = selected ? plan.recommendations.indexOf(selected) + 1 : 0;
  const sentence = selected?.headline ?? plan.headline;
  // The line above it names the profile.
  const [cluster = "", profile] = sentence.split(/( \(\w+ profile\))$/);
  const today = selected && todayText(plan, selected);
  const next = (rank <= 1 && plan.cheaperOption) || selected?.why;
  return (
    <div>
      <div className="flex min-h-8 items-center justify-between gap-x-4 gap-y-2 max-sm:flex-wrap">
        <p className="flex min-w-0 flex-wrap items-center gap-x-2 text-muted tabular-nums">
          {staleBecause ? (
            <Badge tone="warn">Stale</Badge>
          ) : (
            <Badge tone={rank === 1 ? "accent" : rank === 0 ? "bad" : "neutral"}>
              {rank === 1 ? "Recommended" : rank === 0 ? "Nothing fits" : `Ranked ${rank}`}
            </Badge>
          )}
          <Load {...props} />
        </p>
        {actions && <div className="flex shrink-0 items-center gap-2 print:hidden">{actions}</div>}
      </div>
      <Heading
        aria-live="polite"
        className={clsx(
          "mt-1.5 text-xl font-semibold tracking-tight text-pretty wrap-anywhere",
          selected && "min-[90rem]:text-[1.375rem]/7.5",
          staleBecause && "text-muted",
        )}
      >
        <span data-testid="headline">
          {cluster}
          {profile && <span className="sr-only">{profile}</span>}
        </span>{" "}
        {selected && <Yearly {...{ plan, selected }} />}
      </Heading>
      {staleBecause ? (
        <p role="status" className="mt-1.5 wrap-anywhere text-warn">
          This is the last good answer. {staleBecause}{" "}
          {onRetry && (
            <button type="button" className="link" onClick={onRetry}>
              Try again
            </button>
          )}
        </p>
      ) : (
        <p className="mt-1.5 wrap-anywhere text-muted">
          {today && <span className="block text-fg">{today}</span>}
          {next}{" "}
          {rank > 1 && (
            <button type="button" className="link print:hidden" onClick={() => onSelect()}>
              Back to the recommendation
            </button>
          )}
        </p>
      )}
    </div>
  );
}

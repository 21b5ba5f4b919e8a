import { parseAsBoolean, parseAsFloat, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { ViewProps } from "../../view-props";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { QuantityField } from "@/components/ui/quantity-field";
import { Segmented } from "@/components/ui/segmented";
import { AXES, AXIS_IDS, type AxisId, rangeAround } from "@/lib/planner/analysis/axes";
import { sweepIssues } from "@/lib/planner/analysis/sweep";
import { configurationLabel } from "@/lib/planner/analysis/variation";
import type { QuantityKind } from "@/lib/units/parse";
import { AnalysisPanel } from "../analysis-panel";
import { useAnalysis } from "../use-analysis";
import { SweepCharts } from "./sweep-charts";

const DEFAULT_POINTS = 40;
const DEFAULT_REACH = 10;

const QUANTITIES: Record<AxisId, { kind: QuantityKind; unit?: string }> = {
  rate: { kind: "message-rate" },
  size: { kind: "bytes" },
  retention: { kind: "duration", unit: "h" },
  batch: { kind: "bytes" },
};

const PARAMS = {
  axis: parseAsStringLiteral(AXIS_IDS).withDefault("rate"),
  from: parseAsFloat,
  to: parseAsFloat,
  points: parseAsFloat,
  keep: parseAsBoolean.withDefault(true),
};
const urlKeys = {
  axis: "view.axis",
  from: "view.from",
  to: "view.to",
  points: "view.points",
  keep: "view.keep",
};

export function SweepPanel(props: ViewProps): ReactNode {
  const { region, instance, storage, jvm, kafka } = props.selected;
  const [chosen, choose] = useQueryStates(PARAMS, { urlKeys });
  const { axis } = chosen;
  const [from, to] = rangeAround(axis, props.scenario, DEFAULT_REACH);
  const request = {
    axis,
    from: chosen.from ?? from,
    to: chosen.to ?? to,
    points: chosen.points ?? DEFAULT_POINTS,
    keep: chosen.keep ? { region, instance, storage, jvm, kafka } : undefined,
  };
  const issues = sweepIssues(request);
  const analysis = useAnalysis("sweep", props, request, issues.length > 0);
  const field = (name: "from" | "to" | "points", label: string, placeholder: string): ReactNode => (
    <QuantityField
      key={axis + name}
      {...(name === "points" ? { kind: "number" } : QUANTITIES[axis])}
      label={label}
      placeholder={placeholder}
      value={chosen[name] ?? undefined}
      error={issues.find(({ path }) => path === name)?.message}
      onChange={(value) => choose({ [name]: value ?? null })}
    />
  );
  const bare = (value: number): string => AXES[axis].text(value).replace(" messages/s", "");
  return (
    <>
      <Card>
        <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
          <div className="flex grow flex-col items-start gap-1.5">
            <Segmented
              label="Input to vary"
              value={axis}
              options={AXIS_IDS.map((value) => ({ value, label: AXES[value].label }))}
              onChange={(next) => choose({ axis: next, from: null, to: null })}
            />
            <Checkbox
              label={`Stay on ${configurationLabel(props.selected)}`}
              checked={chosen.keep}
              onChange={({ target }) => choose({ keep: target.checked })}
            />
          </div>
          <div className="grid w-80 max-w-full grid-cols-3 gap-3">
            {field("from", "From", bare(from))}
            {field("to", "To", bare(to))}
            {field("points", "Points", String(DEFAULT_POINTS))}
          </div>
        </div>
      </Card>
      <AnalysisPanel analysis={analysis} height={500}>
        {(result) => <SweepCharts sweep={result} budgetUsd={props.scenario.goals?.monthlyUsd} />}
      </AnalysisPanel>
    </>
  );
}

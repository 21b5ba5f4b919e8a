import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { GradeBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import type { CalibrationReport } from "@/lib/model/schema/calibration";
import type { Plan, Warning } from "@/lib/model/schema/plan";
import { limitName } from "@/lib/model/vocabulary";
import { formatNumber } from "@/lib/units/format";
import { counted, signedPercent } from "../wording";

export const isExtrapolation = ({ code }: Warning): boolean => code.includes("extrapolat");

function finding({ moves, before }: CalibrationReport, brokers: number | undefined): string {
  if (moves.length === 0) return "Your runs moved no figure of this plan";
  const moved = `Your runs moved ${counted(moves.length, "figure")}`;
  if (!before || brokers === undefined) return moved;
  return before.brokers === brokers
    ? `${moved}; the count stays at ${counted(brokers, "broker")}`
    : `${moved}, and the plan from ${formatNumber(before.brokers)} to ${counted(brokers, "broker")}`;
}

export function Calibration({ plan }: { plan: Plan }): ReactNode {
  const { calibration, recommendations, headline, warnings } = plan;
  if (!calibration) return null;
  const { moves, unused, before, effects = [] } = calibration;
  const extrapolations = warnings.filter(isExtrapolation);
  return (
    <Card flush id="calibration" title={finding(calibration, recommendations[0]?.brokers)}>
      {effects.length > 0 && (
        <ul aria-label="What your runs show" className="list-disc space-y-1 pr-4 pb-3 pl-8 wrap-anywhere">
          {effects.map(({ message }, index) => (
            <li key={index}>{message}</li>
          ))}
        </ul>
      )}
      {moves.length > 0 && (
        <>
          <div className="grid items-center gap-2 px-4 pb-3 wrap-anywhere sm:grid-cols-[1fr_auto_1fr]">
            <p className="h-full rounded-md bg-subtle px-3 py-2">
              <span className="block text-xs text-muted">Before, on published figures</span>
              {before?.headline ?? "Nothing fits"}
            </p>
            <ArrowRight className="size-4 text-muted max-sm:hidden" />
            <p className="h-full rounded-md bg-accent-soft px-3 py-2">
              <span className="block text-xs text-accent">After, on your runs</span>
              {headline}
            </p>
          </div>
          <Table label="Figures that your runs moved">
            <Thead>
              <Th>Figure</Th>
              <Th>Run</Th>
              <Th>Limit</Th>
              <Th numeric>Before</Th>
              <Th numeric>After</Th>
              <Th>Evidence</Th>
            </Thead>
            <tbody>
              {moves.map((move, index) => (
                <Tr key={index} className="align-top">
                  <Th scope="row" className="min-w-64">
                    {move.label}
                    <span className="block text-xs font-normal text-muted">
                      {move.message.replace(`${move.label}: `, "")}
                    </span>
                  </Th>
                  <Td className="min-w-36 wrap-anywhere">{move.runs.join(", ")}</Td>
                  <Td className="whitespace-nowrap">{limitName(move.limit)}</Td>
                  <Td numeric muted>
                    {formatNumber(move.before)} {move.unit}
                  </Td>
                  <Td numeric>
                    {formatNumber(move.after)} {move.unit}
                    {move.before > 0 && (
                      <span className="block text-xs text-muted">
                        {signedPercent(move.after / move.before - 1)}
                      </span>
                    )}
                  </Td>
                  <Td>
                    <GradeBadge grade={move.grade} />
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </>
      )}
      {extrapolations.length + unused.length > 0 && (
        <div className="space-y-2 border-t px-4 py-3">
          {extrapolations.map(({ message }, index) => (
            <Notice key={index} tone="warn" title="Beyond what was measured">
              {message}
            </Notice>
          ))}
          {unused.map(({ run, reason }, index) => (
            <p key={index} className="wrap-anywhere text-muted">
              <span className="font-medium text-fg">{run}</span> was not used. {reason}
            </p>
          ))}
        </div>
      )}
    </Card>
  );
}

import { greatest } from "d3-array";
import { memo, type ReactNode } from "react";
import { Explain, ExplainProvider } from "@/components/planner/explain/explain";
import type { Topic } from "@/components/planner/explain/question";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stat";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import { LIMIT_LABELS, limitName } from "@/lib/model/vocabulary";
import type { ObservedReport } from "@/lib/observe/report";
import { formatError, formatReconciled } from "@/lib/observe/wording";
import type { Review } from "@/lib/planner/observed/review-schema";
import { formatNumber, formatPercent, formatRate, formatUsd } from "@/lib/units/format";
import { CostTable } from "./cost-table";
import { Findings } from "./findings";
import { OutlookCards } from "./outlook";
import { Lines, Pair } from "@/components/planner/views/parts";

function Verdict({ review: { check, outlook } }: { review: Review }): ReactNode {
  const { sizeAssumed } = outlook;
  const warnings = check.warnings.map(({ message }) => message).filter((each) => each !== sizeAssumed);
  const opens = (topic: Topic, text: string): ReactNode => (
    <Explain of={check} plan={check} topic={topic}>
      {text}
    </Explain>
  );
  return (
    <>
      <Notice tone={check.fits && !sizeAssumed ? "good" : "warn"} title={check.headline}>
        {!check.fits && <p>{check.limits.find(({ id }) => id === check.bottleneck)?.remedy}</p>}
        {sizeAssumed && <p>{sizeAssumed}</p>}
        {warnings.length > 0 && (
          <Disclosure summary="Notes and warnings" aside={warnings.length} className="-mb-2 text-muted">
            <Lines lines={warnings} />
          </Disclosure>
        )}
      </Notice>
      <Stats>
        <Stat
          label="Headroom"
          value={opens({ kind: "headroom" }, `${formatNumber(check.headroom)}×`)}
          hint={sizeAssumed ? "with large and fast enough volumes" : "today’s rate before a target is passed"}
        />
        <Stat
          label={check.fits ? "First to bind" : "Furthest past its target"}
          value={opens({ kind: "limit", id: check.bottleneck }, limitName(check.bottleneck))}
          hint="in the worst state planned for"
        />
        <Stat
          label={sizeAssumed ? "Saturates at, as assumed" : "Saturates at"}
          value={opens({ kind: "headroom" }, formatRate(check.maxIngressBytesPerSecond))}
          hint={`on ${LIMIT_LABELS[check.saturatesOn]}, every broker up`}
        />
        <Stat
          label="Cost a month"
          value={opens({ kind: "cost" }, formatUsd(check.monthlyUsd))}
          hint={`in ${check.region}`}
        />
      </Stats>
    </>
  );
}

function Reconciliation({ report: { reconciliation, notJudged } }: { report: ObservedReport }): ReactNode {
  const worst = greatest(reconciliation, ({ error }) => Math.abs(error ?? 0));
  return (
    <Card
      title={
        worst
          ? `From the load alone, the model’s largest error is ${formatPercent(Math.abs(worst.error ?? 0))}`
          : "Nothing to hold the model against yet"
      }
      flush
      footer={notJudged.length > 0 && <Lines lines={notJudged.map((line) => `Not judged. ${line}`)} />}
    >
      {worst && (
        <Table label="The model against your cluster">
          <Thead>
            <Th>What</Th>
            <Th numeric>Predicted</Th>
            <Th numeric>Observed</Th>
            <Th numeric>Error</Th>
            <Th>How</Th>
          </Thead>
          <tbody>
            {reconciliation.map(({ what, label, unit, predicted, observed, error, note }) => (
              <Tr key={what}>
                <Th scope="row" className="whitespace-nowrap">
                  {label}
                </Th>
                <Td numeric>{formatReconciled(predicted, unit)}</Td>
                <Td numeric>{formatReconciled(observed, unit)}</Td>
                <Td numeric>{formatError(error)}</Td>
                <Td muted className="min-w-64">
                  {note}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
    </Card>
  );
}

interface Props {
  review: Review;
  /** Beside the title of a table of costs. */
  costActions?: (by: "owner" | "topic") => ReactNode;
  /** Follows the findings. */
  children?: ReactNode;
}

export const ReviewView = memo(function ReviewView({ review, costActions, children }: Props): ReactNode {
  const { check, report, outlook } = review;
  const doubt = check.warnings.find(({ code }) => code === "observed-shares-assumed")?.message;
  return (
    <ExplainProvider plan={{ ...check, recommendations: [] }}>
      <Verdict review={review} />
      {report && <Findings findings={report.findings} />}
      {children}
      {report && <Reconciliation report={report} />}
      {report && report.costByTopic.length > 0 && (
        <Pair>
          <CostTable by="topic" shares={report.costByTopic} doubt={doubt} actions={costActions?.("topic")} />
          <CostTable by="owner" shares={report.costByOwner} doubt={doubt} actions={costActions?.("owner")} />
        </Pair>
      )}
      <OutlookCards outlook={outlook} />
    </ExplainProvider>
  );
});

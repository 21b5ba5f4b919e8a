import clsx from "clsx";
import type { ReactNode } from "react";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import type { Recommendation } from "@/lib/model/schema/plan";
import { jvmLabel, limitName, storageLabel } from "@/lib/model/vocabulary";
import { capitalized, formatNumber, formatPercent, formatRate, formatUsd } from "@/lib/units/format";
import { usdOfItem } from "@/lib/units/totals";
import { Explain } from "../../explain/explain";
import type { Sources, Topic } from "../../explain/question";
import { candidateName, signedPercent, signedUsd, storageDetail } from "../../wording";

/** A candidate with the plan that it was worked out in. */
export interface Candidate {
  of: Recommendation;
  plan: Sources;
}

interface Row {
  label: string;
  value: (candidate: Recommendation) => number | string | null;
  format?: (value: number) => string;
  topic?: Topic;
  strong?: boolean;
}

function groupsOf(a: Recommendation, b: Recommendation): [string, Row[]][] {
  const items = new Map([...b.costs, ...a.costs].map(({ item, label }) => [item, label]));
  const labelOf = (item: string): string => {
    const labels = new Set(
      [...a.costs, ...b.costs].filter((row) => row.item === item).map(({ label }) => label),
    );
    return labels.size === 1 ? items.get(item)! : capitalized(item.replaceAll("-", " "));
  };
  return [
    [
      "Cluster",
      [
        { label: "Brokers", value: (each) => each.brokers, topic: { kind: "brokers" }, strong: true },
        { label: "Region", value: (each) => each.region },
        { label: "Processor", value: (each) => each.processor },
        { label: "vCPUs in all", value: (each) => each.vcpu * each.brokers },
        { label: "Memory in all, GiB", value: (each) => each.memoryGiB * each.brokers },
        {
          label: "Disks of a broker",
          value: ({ storage }) => `${storageLabel(storage.type)} ${storageDetail(storage)}`,
        },
        { label: "JVM", value: (each) => jvmLabel(each.jvm) },
        { label: "Limited by", value: (each) => limitName(each.bottleneck) },
        {
          label: "Headroom",
          value: (each) => each.headroom,
          format: (times) => `${formatNumber(times)}×`,
          topic: { kind: "headroom" },
        },
        {
          label: "Saturates at, as bought",
          value: (each) => each.maxIngressBytesPerSecond,
          format: formatRate,
          topic: { kind: "headroom" },
        },
      ],
    ],
    [
      "A month",
      [
        ...[...items.keys()].map((item): Row => ({
          label: labelOf(item),
          value: (each) => usdOfItem(each.costs, item),
          format: formatUsd,
          topic: { kind: "cost", item },
        })),
        {
          label: "Total",
          value: (each) => each.monthlyUsd,
          format: formatUsd,
          topic: { kind: "cost" },
          strong: true,
        },
      ],
    ],
    [
      "Use of each limit",
      [...new Set([...a.limits, ...b.limits].map(({ id }) => id))].map((id) => ({
        label: limitName(id),
        value: ({ limits }) => limits.find((limit) => limit.id === id)?.utilization ?? "–",
        format: formatPercent,
        topic: { kind: "limit", id },
      })),
    ],
  ];
}

function difference({ value, format }: Row, a: Recommendation, b: Recommendation): string {
  const [left, right] = [value(a), value(b)];
  if (typeof left !== "number" || typeof right !== "number") return "";
  if ((format ?? formatNumber)(left) === (format ?? formatNumber)(right)) return "same";
  if (format === formatUsd) return signedUsd(right - left);
  if (format === formatPercent) return signedPercent(right - left).replace("%", " points");
  return left > 0 ? signedPercent(right / left - 1) : "";
}

function Cell({ row, candidate }: { row: Row; candidate: Candidate }): ReactNode {
  const value = row.value(candidate.of);
  const text =
    value === null ? "unknown" : typeof value === "string" ? value : (row.format ?? formatNumber)(value);
  return (
    <Td numeric className="max-sm:whitespace-normal">
      {row.topic && value ? (
        <Explain {...candidate} topic={row.topic}>
          {text}
        </Explain>
      ) : (
        text
      )}
    </Td>
  );
}

export function SideBySide({ left, right }: { left: Candidate; right: Candidate }): ReactNode {
  return (
    <Table label="Two candidates side by side">
      <Thead>
        <Th>
          <span className="sr-only">Figure</span>
        </Th>
        <Th numeric className="max-sm:whitespace-normal">
          {candidateName(left.of)}
        </Th>
        <Th numeric className="max-sm:whitespace-normal">
          {candidateName(right.of)}
        </Th>
        <Th numeric className="max-sm:hidden">
          Difference
        </Th>
      </Thead>
      {groupsOf(left.of, right.of).map(([title, rows]) => (
        <tbody key={title}>
          <tr className="border-t bg-subtle/60">
            <Th scope="rowgroup" colSpan={4} className="py-1.5 text-xs">
              {title}
            </Th>
          </tr>
          {rows.map((row, index) => (
            <Tr key={index} className={clsx("h-8 *:py-0.5", row.strong && "font-semibold")}>
              <Th
                scope="row"
                className={clsx("sm:whitespace-nowrap", !row.strong && "font-normal text-muted")}
              >
                {row.label}
              </Th>
              <Cell row={row} candidate={left} />
              <Cell row={row} candidate={right} />
              <Td numeric muted className="max-sm:hidden">
                {difference(row, left.of, right.of)}
              </Td>
            </Tr>
          ))}
        </tbody>
      ))}
    </Table>
  );
}

import { max, sum } from "d3-array";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import type { CostShare } from "@/lib/observe/report";
import { formatPercent, formatUsd } from "@/lib/units/format";

interface Props {
  by: "owner" | "topic";
  shares: CostShare[];
  /** Why the shares are in doubt. */
  doubt: string | undefined;
  actions?: ReactNode;
}

const inCents = (usd: number): string =>
  usd < 0.005 ? "–" : usd < 1 ? `$${usd.toFixed(2)}` : formatUsd(usd);

export function CostTable({ by, shares, doubt, actions }: Props): ReactNode {
  const bill = sum(shares, ({ monthlyUsd }) => monthlyUsd);
  const most = max(shares, ({ monthlyUsd }) => monthlyUsd) || 1;
  const first = shares.find(({ kind }) => kind === "named");
  const idleUsd = shares.find(({ kind }) => kind === "idle")?.monthlyUsd ?? 0;
  return (
    <Card
      title={
        first && bill > 0
          ? `By ${by}: ${first.name} is ${formatPercent(first.monthlyUsd / bill)} of the bill`
          : `By ${by}: none is named yet`
      }
      description={doubt}
      flush
      actions={actions}
      footer={`The rows add up to ${formatUsd(bill)}. ${formatUsd(idleUsd)} of that is idle: capacity beyond what the load needs at its targets.`}
    >
      <Table label={`Cost by ${by}`} className="max-h-96">
        <Thead>
          <Th>{by === "owner" ? "Owner" : "Topic"}</Th>
          <Th numeric className="max-sm:hidden">
            Storage
          </Th>
          <Th numeric className="max-sm:hidden">
            Writes
          </Th>
          <Th numeric className="max-sm:hidden">
            Reads
          </Th>
          <Th numeric>A month</Th>
        </Thead>
        <tbody>
          {shares.map(({ name, kind, monthlyUsd, storageUsd, writeUsd, readUsd }) => (
            <Tr key={`${kind} ${name}`}>
              <Th scope="row" className="w-2/5 min-w-32 wrap-anywhere">
                <span className={kind === "named" ? undefined : "text-muted"}>{name}</span>
                <span
                  className={`mt-1 block h-1 rounded-full ${kind === "named" ? "bg-accent" : "bg-line-strong"}`}
                  style={{ width: `${(100 * monthlyUsd) / most}%` }}
                />
              </Th>
              {[storageUsd, writeUsd, readUsd].map((usd, column) => (
                <Td key={column} numeric muted className="max-sm:hidden">
                  {inCents(usd)}
                </Td>
              ))}
              <Td numeric>{inCents(monthlyUsd)}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

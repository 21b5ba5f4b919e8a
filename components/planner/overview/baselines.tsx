import type { ReactNode } from "react";
import { NEUTRAL_COLOR, seriesColor } from "@/components/charts/palette";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import type { Recommendation } from "@/lib/model/schema/plan";
import { instanceLabel, LIMIT_LABELS, storageLabel } from "@/lib/model/vocabulary";
import { formatDuration, formatNumber, formatUsd } from "@/lib/units/format";
import { Explain } from "../explain/explain";
import { counted, storageDetail } from "../wording";
import { Meter } from "./meter";

const COLUMN = "space-y-1.5 border-t px-4 py-3 sm:not-first:border-l";

export function Baselines({ selected }: { selected: Recommendation }): ReactNode {
  const { baselines, brokers, storage, bottleneck, instance } = selected;
  if (baselines.length === 0) return null;
  const saved = Math.max(...baselines.map(({ brokersSaved }) => brokersSaved));
  const most = Math.max(brokers, ...baselines.map((baseline) => baseline.brokers));
  return (
    <Card
      flush
      title={
        saved > 0
          ? `${formatNumber(saved)} of the ${counted(brokers, "broker")} ${saved === 1 ? "exists" : "exist"} only because of storage`
          : "Faster storage would not save a broker"
      }
      description={`The same ${instanceLabel(instance)} with its logs on persistent memory, and in RAM: the floor that no disk can beat.`}
    >
      <ul aria-label="Baselines" className="grid tabular-nums sm:grid-cols-3">
        <li className={COLUMN}>
          <p className="flex items-center gap-2 font-medium">
            {storageLabel(storage.type)} <Badge tone="accent">This plan</Badge>
          </p>
          <Explain of={selected} topic={{ kind: "brokers" }} className="text-xl font-semibold tracking-tight">
            {counted(brokers, "broker")}
          </Explain>
          <Meter share={brokers / most} color={seriesColor(0)} />
          <p className="pt-1">Limited by {LIMIT_LABELS[bottleneck]}</p>
          <p className="text-xs text-muted">{storageDetail(storage)}</p>
        </li>
        {baselines.map((baseline) => (
          <li key={baseline.storage} className={COLUMN}>
            <p className="flex items-center gap-2 font-medium">
              {baseline.storage}{" "}
              <Badge>{baseline.purchasable ? "Capacity ignored" : "Cannot be ordered"}</Badge>
            </p>
            <Explain
              of={selected}
              topic={{ kind: "baselines" }}
              className="text-xl font-semibold tracking-tight"
            >
              {counted(baseline.brokers, "broker")}
            </Explain>
            <Meter share={baseline.brokers / most} color={NEUTRAL_COLOR} />
            <p className="pt-1">Limited by {LIMIT_LABELS[baseline.bottleneck]}</p>
            <p className="text-xs text-muted">
              Holds {formatDuration(baseline.retentionMinutes * 60)} of data.
              {baseline.storageUsd !== null &&
                ` The plan spends ${formatUsd(baseline.storageUsd)} a month on storage above this floor.`}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

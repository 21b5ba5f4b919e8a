import type { ReactNode } from "react";
import { NEUTRAL_COLOR, seriesColor } from "@/components/charts/palette";
import { Card } from "@/components/ui/card";
import { baselinesTitle } from "@/lib/model/baseline-wording";
import type { Recommendation } from "@/lib/model/schema/plan";
import { storageLabel } from "@/lib/model/vocabulary";
import { formatDuration } from "@/lib/units/format";
import { Explain } from "../explain/explain";
import { counted } from "../wording";
import { Meter } from "./meter";

export function Baselines({ selected }: { selected: Recommendation }): ReactNode {
  const { baselines, brokers, storage } = selected;
  if (baselines.length === 0) return null;
  const tiered = selected.costs.some(({ item }) => item === "object-storage");
  const rows = [
    { name: storageLabel(storage.type), brokers, detail: "This plan" },
    ...baselines.map((each) => ({
      name: each.storage,
      brokers: each.brokers,
      detail:
        (each.brokersToHold === each.brokers
          ? `Holds ${tiered ? "the local hours" : "it all"}`
          : `Holds ${formatDuration(each.retentionMinutes * 60)}`) +
        (each.storage === "tmpfs" ? ", until a restart" : each.purchasable ? "" : ", cannot be ordered"),
    })),
  ];
  const most = Math.max(...rows.map((row) => row.brokers));
  return (
    <Card flush title={baselinesTitle(selected)}>
      <ul
        aria-label="Baselines"
        className="grid h-full grid-cols-[auto_minmax(1.5rem,1fr)_auto] gap-x-3 tabular-nums"
      >
        {rows.map((row, index) => (
          <li key={index} className="col-span-3 grid grid-cols-subgrid items-center border-t px-4 py-2.5">
            <p className="leading-4.5 font-medium">
              {row.name} <span className="block text-xs font-normal text-muted">{row.detail}</span>
            </p>
            <Meter share={row.brokers / most} color={index === 0 ? seriesColor(0) : NEUTRAL_COLOR} />
            <Explain
              of={selected}
              topic={{ kind: index === 0 ? "brokers" : "baselines" }}
              className="text-right!"
            >
              {counted(row.brokers, "broker")}
            </Explain>
          </li>
        ))}
      </ul>
    </Card>
  );
}

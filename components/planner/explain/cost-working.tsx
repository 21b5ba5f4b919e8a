import { type ReactNode, use } from "react";
import type { CostRow } from "@/lib/model/schema/parts";
import { rowUsdText } from "@/lib/offerings/option";
import { formatNumber, formatUnitUsd, formatUsd } from "@/lib/units/format";
import { PriceField } from "../editors/price-field";
import { FormContext } from "../form/form-context";
import { sourceText, Working } from "./working";

export function CostWorking({ row }: { row: CostRow }): ReactNode {
  const editable = use(FormContext) !== null;
  const product = `${formatNumber(row.quantity, 4)} ${row.unit} × ${formatUnitUsd(row.unitUsd)} = ${formatUsd(row.monthlyUsd)}`;
  return (
    <section>
      <h3 className="mb-1.5 flex justify-between gap-3 font-medium tabular-nums">
        <span className="min-w-0 wrap-anywhere">{row.label}</span>
        <span className="shrink-0">{rowUsdText(row)}</span>
      </h3>
      <Working lines={[row.arithmetic, product]} />
      <div className="mt-1.5 flex items-start justify-between gap-3">
        <p className="min-w-0 text-xs wrap-anywhere text-muted">Price: {sourceText(row)}</p>
        {editable && row.priceKey !== null && (
          <PriceField
            priceKey={row.priceKey}
            label={`Your price for ${row.label}`}
            placeholder="Your price"
            className="w-32 shrink-0"
          />
        )}
      </div>
    </section>
  );
}

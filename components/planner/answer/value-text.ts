import { quantityText } from "@/components/ui/quantity-text";
import { formatPercent, formatUsd } from "@/lib/units/format";
import type { QuantityKind } from "@/lib/units/parse";
import type { Control } from "../fields";

const withUnit = (text: string, kind: QuantityKind): string =>
  kind === "message-rate" ? `${text}/s` : kind === "bytes" && /\d$/.test(text) ? `${text} B` : text;

/** A field's value for reading. A plan lists its assumptions as text, so text is taken too. */
export function valueText(value: unknown, control: Control): string {
  const text = String(value);
  switch (control.type) {
    case "quantity":
      if (control.kind === "usd") return formatUsd(Number(value));
      if (control.kind === "percent") return `${text}%`;
      return withUnit(quantityText(Number(value), control.kind, control.unit), control.kind);
    case "share":
      return formatPercent(Number(value));
    case "flag":
      return text === "true" ? "yes" : "no";
    case "choice":
      return control.options.find(([option]) => option === text)?.[1] ?? text;
    default:
      return text.replace(/,(?! )/g, ", ");
  }
}

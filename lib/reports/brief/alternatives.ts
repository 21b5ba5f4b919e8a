/** The two other ways that whoever signs should know were weighed. */
import type { Option } from "@/lib/model/schema/option";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { LIMIT_LABELS } from "@/lib/model/vocabulary";
import { shortLabel } from "../document/answer";

export interface Alternative {
  name: string;
  monthlyUsd: number | null;
  rangeUsd?: Option["rangeUsd"];
  note: string;
}

const SHOWN = 2;

const isManaged = ({ costs }: Option): boolean => costs.some(({ group }) => group === "service");

const ofOption = ({ name, size, monthlyUsd, rangeUsd, givesUp, requires }: Option): Alternative => ({
  name: `${name}: ${size}`,
  monthlyUsd,
  rangeUsd,
  note: givesUp[0] ? `Gives up: ${givesUp[0]}` : requires[0] ? `Requires: ${requires[0]}` : "",
});

/** The recommendation if it was passed over, the cheapest other way, a managed service, then other machines. */
export function alternativesTo(
  chosen: Recommendation,
  { recommendations, options = [] }: Plan,
): Alternative[] {
  const ofRow = (row: Recommendation): Alternative => ({
    name: `Self-run: ${shortLabel(row)}${row.region === chosen.region ? "" : ` in ${row.region}`}`,
    monthlyUsd: row.monthlyUsd,
    note:
      row === recommendations[0]
        ? "This is what Brokerplan recommends."
        : `Another machine, limited by ${LIMIT_LABELS[row.bottleneck]}.`,
  });
  const priced = options.filter(({ offering, monthlyUsd }) => offering !== "self-run" && monthlyUsd !== null);
  const ways = [...new Set([...priced.slice(0, 1), ...priced.filter(isManaged)])];
  const rows = recommendations.filter((row) => row !== chosen);
  const passedOver = chosen === recommendations[0] ? [] : rows.splice(0, 1);
  return [...passedOver.map(ofRow), ...ways.map(ofOption), ...rows.map(ofRow)].slice(0, SHOWN);
}

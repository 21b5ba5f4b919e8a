/** The two other ways that whoever signs should know were weighed. */
import type { Option } from "@/lib/model/schema/option";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { LIMIT_LABELS } from "@/lib/model/vocabulary";
import { isRunByYou } from "@/lib/offerings/registry";
import { uncapitalized } from "@/lib/units/format";
import { shortLabel } from "../document/answer";

export interface Alternative {
  name: string;
  monthlyUsd: number | null;
  rangeUsd?: Option["rangeUsd"];
  note: string;
}

const SHOWN = 2;

/** Such as "Low latency", without its figure. */
const lossOf = (option: Option | undefined): string | undefined => option?.givesUp[0]?.split(":")[0];

const ofOption = ({ name, size, monthlyUsd, rangeUsd, givesUp, requires }: Option): Alternative => ({
  name: `${name}: ${size}`,
  monthlyUsd,
  rangeUsd,
  note: givesUp[0] ? `Gives up ${uncapitalized(givesUp[0])}.` : requires[0] ? `Requires: ${requires[0]}` : "",
});

/** The recommendation if it was passed over, the cheapest other way, a managed service that gives up something else, then other machines. */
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
  const managed = priced.filter((each) => !isRunByYou(each.offering) && lossOf(each) !== lossOf(priced[0]));
  const ways = [...priced.slice(0, 1), ...managed];
  const rows = recommendations.filter((row) => row !== chosen);
  const passedOver = chosen === recommendations[0] ? [] : rows.splice(0, 1);
  return [...passedOver.map(ofRow), ...ways.map(ofOption), ...rows.map(ofRow)].slice(0, SHOWN);
}

/** A bill's totals and headline, and how it stands to running Kafka oneself. */
import { sum } from "d3-array";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Option } from "@/lib/model/schema/option";
import { formatNumber, formatUsd } from "@/lib/units/format";

type Totals = Pick<Option, "monthlyUsd" | "rangeUsd" | "atLeastUsd">;

function totalsOf(costs: CostRow[]): Totals {
  // The discount's row is at the likely values, and each end of a range gets the same share off.
  const paidShare = 1 + (costs.find(({ item }) => item === "discount")?.unitUsd ?? 0);
  const known = sum(costs, ({ monthlyUsd }) => monthlyUsd);
  const at = (end: "low" | "high"): number =>
    known +
    paidShare * sum(costs, ({ rangeUsd, monthlyUsd }) => (rangeUsd ? rangeUsd[end] - (monthlyUsd ?? 0) : 0));
  const [low, high] = [at("low"), at("high")];
  if (costs.some(({ monthlyUsd }) => monthlyUsd === null)) return { monthlyUsd: null, atLeastUsd: low };
  return { monthlyUsd: known, ...(low < high && { rangeUsd: { low, high } }), atLeastUsd: low };
}

export const rowUsdText = ({ monthlyUsd, rangeUsd }: Pick<CostRow, "monthlyUsd" | "rangeUsd">): string =>
  rangeUsd ? `${formatUsd(rangeUsd.low)} to ${formatUsd(rangeUsd.high)}` : formatUsd(monthlyUsd);

export const totalText = (totals: Totals): string =>
  totals.monthlyUsd === null && totals.atLeastUsd > 0
    ? `at least ${formatUsd(totals.atLeastUsd)}`
    : rowUsdText(totals);

export const optionNotes = ({ requires, givesUp }: Option): string[] => [
  ...requires.map((need) => `Requires: ${need}`),
  ...givesUp.map((loss) => `Gives up: ${loss}`),
];

export function optionOf(
  parts: Omit<Option, keyof Totals | "headline" | "breakEvenUsd" | "comparison">,
): Option {
  const { name, clusters = 1, costs } = parts;
  const size = clusters > 1 ? `${parts.size}, in ${formatNumber(clusters)} clusters` : parts.size;
  const totals = totalsOf(costs);
  const cost =
    totals.monthlyUsd === null && totals.atLeastUsd === 0
      ? "at an unknown cost"
      : `${totalText(totals)} a month`;
  return {
    ...parts,
    size,
    headline: `${name}: ${size}, ${cost}`,
    ...totals,
    breakEvenUsd: null,
    comparison: null,
  };
}

export const staffUsd = ({ costs }: Option): number =>
  sum(costs, (row) => (row.group === "staff" ? row.monthlyUsd : 0));

/** People's time is unknown until entered, so the comparison says what it would have to be. `staffed` if it is for both. */
export function against(
  option: Option,
  selfRun: Option | undefined,
  savesWork: boolean,
  staffed: boolean,
): Pick<Option, "breakEvenUsd" | "comparison"> {
  if (option.monthlyUsd === null) {
    const keys = option.costs.flatMap(({ monthlyUsd, priceKey }) => (monthlyUsd === null && priceKey) || []);
    return {
      breakEvenUsd: null,
      comparison: keys.length > 0 ? `To compare it, enter your own price for ${keys.join(", ")}.` : null,
    };
  }
  if (!selfRun || selfRun.monthlyUsd === null) return { breakEvenUsd: null, comparison: null };
  const breakEvenUsd = option.monthlyUsd - staffUsd(option) - (selfRun.monthlyUsd - staffUsd(selfRun));
  const moreUsd = staffed ? option.monthlyUsd - selfRun.monthlyUsd : breakEvenUsd;
  const likely = option.rangeUsd ? "At the middle of its range, it" : "It";
  const comparison =
    savesWork && !staffed && moreUsd > 0
      ? `${likely} is cheaper if it saves you over ${formatUsd(breakEvenUsd)} a month in people's time.`
      : `${likely} costs ${formatUsd(Math.abs(moreUsd))} a month ${moreUsd > 0 ? "more" : "less"} than running Apache Kafka yourself, ${staffed ? "with people's time as you entered it" : "before people's time"}.`;
  return { breakEvenUsd: savesWork ? Math.max(0, breakEvenUsd) : null, comparison };
}

import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { MONTHS_A_YEAR } from "@/lib/units/constants";
import { formatUsd } from "@/lib/units/format";

/** What a row changes for someone who runs a cluster already. */
export function todayText({ today }: Plan, { monthlyUsd }: Recommendation): string | undefined {
  if (!today) return undefined;
  const named = `Your cluster, ${today.size},`;
  if (today.monthlyUsd === null || monthlyUsd === null)
    return `${named} ${today.fits ? "keeps" : "misses"} its targets at this load.`;
  const savedUsd = (today.monthlyUsd - monthlyUsd) * MONTHS_A_YEAR;
  return (
    `${named} costs ${formatUsd(today.monthlyUsd)} a month${today.fits ? "" : " and misses its targets"}. ` +
    `This plan costs ${formatUsd(Math.abs(savedUsd))} a year ${savedUsd < 0 ? "more" : "less"}, before any cost of moving.`
  );
}

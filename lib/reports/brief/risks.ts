/** What could make the decision a wrong one, gravest first. */
import { greatest } from "d3-array";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import type { Settings } from "@/lib/model/settings";
import { LIMIT_LABELS } from "@/lib/model/vocabulary";
import { rangeText } from "@/lib/planner/diff/plans";
import { warningsOf } from "@/lib/planner/row-warnings";
import {
  counted,
  formatChance,
  formatNumber,
  formatPercent,
  formatUsd,
  uncapitalized,
} from "@/lib/units/format";

export interface Point {
  title: string;
  text: string;
}

/** By a warning's code. */
const GRAVE_WARNINGS = {
  "may-saturate": "It may not carry the peak",
  "pmem-unavailable": "It cannot be ordered",
  extrapolation: "The load is far from what was measured",
  "commitment-unpriced": "The commitment has no price",
  "slow-rebuild": "A lost broker is slow to replace",
  "own-network": "Your own network is taken to be free",
};

const NOTICEABLE = 1.05;

const point = (title: string, text: string | false | null | undefined): Point[] =>
  text ? [{ title, text }] : [];

function billRisks(
  { costs, monthlyUsd }: Recommendation,
  totalUsd: number | null,
  settings: Settings,
): Point[] {
  const unpriced = costs.filter((row) => row.monthlyUsd === null).map(({ label }) => label);
  const overUsd = (totalUsd ?? monthlyUsd ?? 0) - (settings.budgetUsd ?? Infinity);
  return [
    ...point(
      "The cost is not known",
      unpriced.length > 0 && `There is no price for: ${unpriced.join("; ")}.`,
    ),
    ...point("It is over budget", overUsd > 0 && `By ${formatUsd(overUsd)} a month.`),
  ];
}

function loadRisk({ headroom, headroomWorking, bottleneck }: Recommendation): Point {
  const limit = LIMIT_LABELS[headroomWorking?.limit ?? bottleneck];
  const asBought = headroomWorking?.asBought;
  const sooner =
    asBought != null && asBought >= NOTICEABLE ? `from ${formatNumber(asBought)}×` : "with any more load";
  const volumes = asBought == null ? "" : ` Its volumes are bought to fit, and must be enlarged ${sooner}.`;
  return {
    title: "The load may be higher than stated",
    text: `At ${formatNumber(headroom)}× the stated load, ${limit} reaches its target and more brokers are needed.${volumes}`,
  };
}

function sizeRisk({ uncertainty }: Recommendation): Point {
  const title = "The size is an estimate";
  if (!uncertainty) return { title, text: "No range was worked out for it. Benchmark it before you commit." };
  const [driver] = uncertainty.drivers;
  return {
    title,
    text:
      `Four times in five the load needs ${rangeText(uncertainty.brokers, formatNumber)} brokers. ` +
      `The chance that this cluster carries it is ${formatChance(uncertainty.chanceNotSaturated)}.` +
      (driver ? ` The figure that matters most: ${uncapitalized(driver.label)}.` : ""),
  };
}

function priceRisk({ costs, monthlyUsd }: Recommendation): Point[] {
  const largest = greatest(costs, (row) => row.monthlyUsd ?? 0);
  if (!largest?.monthlyUsd || !monthlyUsd) return [];
  return point(
    "Prices may change",
    `The largest item, ${formatPercent(largest.monthlyUsd / monthlyUsd)} of the cluster's bill, is ${uncapitalized(largest.label)}${largest.date ? `, at its price of ${largest.date}` : ""}.`,
  );
}

export function risksOf(
  chosen: Recommendation,
  plan: Plan,
  totalUsd: number | null,
  settings: Settings,
): Point[] {
  const isFirst = chosen === plan.recommendations[0];
  const warned = (code: string): string | undefined =>
    warningsOf(plan, chosen.id).find((warning) => warning.code === code)?.message;
  const unreplicated = settings.workloads.filter((each) => each.replicationFactor === 1).length;
  const { survive } = settings.placement;
  const over = chosen.limits.filter(
    ({ id, utilization, target }) => id !== "minimum" && utilization > target + 1e-6,
  );
  return [
    ...point(
      "It does not meet its targets",
      over
        .map(
          (each) =>
            `${each.label} is at ${formatPercent(each.utilization)}, against ${formatPercent(each.target)}.`,
        )
        .join(" "),
    ),
    ...billRisks(chosen, totalUsd, settings),
    ...point("A restart loses data", chosen.storage.type === "tmpfs" && "The logs are kept in memory."),
    ...point(
      "A lost disk loses data",
      unreplicated > 0 &&
        `With one replica, ${counted(unreplicated, "topic")} would also be unavailable while a broker is down.`,
    ),
    ...point(
      "It misses the latency goal",
      isFirst && plan.latency?.status === "missed" && plan.latency.message,
    ),
    ...Object.entries(GRAVE_WARNINGS).flatMap(([code, title]) => point(title, warned(code))),
    ...point(
      survive === "none" ? "It is not sized for a failure" : "It is not sized to lose a zone",
      survive !== "zone" &&
        `It is sized to carry the peak with ${survive === "none" ? "every broker up" : "one broker down"}.`,
    ),
    ...point(
      "It may miss the latency goal",
      isFirst && plan.latency?.status === "unknown" && plan.latency.message,
    ),
    loadRisk(chosen),
    sizeRisk(chosen),
    ...priceRisk(chosen),
  ];
}

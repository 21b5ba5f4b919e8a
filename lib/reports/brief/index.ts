/** One page for whoever signs. It reads a plan and runs no model, so a saved revision's brief never changes. */
import { sum } from "d3-array";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { profileOfPlan } from "@/lib/model/profiles";
import { filledSettings, type Settings } from "@/lib/model/settings";
import { COST_GROUPS, OWN_REGION } from "@/lib/model/vocabulary";
import { todayText } from "@/lib/planner/today-text";
import { MONTHS_A_YEAR } from "@/lib/units/constants";
import { chosenOf, rangeText } from "@/lib/planner/diff/plans";
import { inPlainWords } from "@/lib/planner/released-wording";
import { loadText } from "@/lib/planner/title";
import {
  counted,
  formatNumber,
  formatPercent,
  formatRate,
  formatUsd,
  uncapitalized,
} from "@/lib/units/format";
import { provenanceOf } from "../document";
import type { Report, Table } from "../document/blocks";
import { budgetFor, yearly } from "../document/budget";
import { type Subject, titleOf } from "../subject";
import { alternativesTo } from "./alternatives";
import { basisOf } from "./basis";
import { type Point, risksOf } from "./risks";

export interface Brief extends Omit<Report, "sections"> {
  /** What the cluster is for. */
  purpose: string;
  costNotes: string[];
  alternatives?: Table;
  risks: Point[];
  basis: Point[];
}

const RISKS = 3;
const SURVIVES = { none: "with every broker up", broker: "with a broker down", zone: "with a zone down" };

function costs(
  { scenario, plan }: Subject,
  chosen: Recommendation,
  { workloads }: Settings,
): Pick<Brief, "keyFigures" | "costNotes"> {
  const budget = budgetFor(plan, chosen);
  const monthlyUsd = budget ? budget.monthlyUsd : chosen.monthlyUsd;
  const grows = scenario.growth?.monthlyPercent !== undefined || Boolean(scenario.growth?.points?.length);
  const growth = scenario.growth?.points?.length
    ? "the stated growth"
    : `${formatNumber(scenario.growth?.monthlyPercent ?? 0)}% growth a month`;
  const ranged = workloads.some((each) => each.messagesPerSecondRange);
  const atLoad = (label: string, usd: number | null | undefined): Brief["keyFigures"][number] =>
    usd === undefined
      ? { label, value: "–", hint: "not worked out" }
      : { label, value: formatUsd(yearly(usd)), hint: "a year, sized again" };
  const shares = COST_GROUPS.flatMap((group) => {
    const usd = sum(chosen.costs, (row) => (row.group === group ? row.monthlyUsd : 0));
    return usd > 0 && chosen.monthlyUsd ? `${group} ${formatPercent(usd / chosen.monthlyUsd)}` : [];
  });
  const notes = [
    todayText(plan, chosen),
    shares.length > 0 && `The cluster's bill is ${shares.join(", ")}.`,
    scenario.standby &&
      (budget && plan.standby
        ? `The figures include ${formatUsd(yearly(budget.standbyMonthlyUsd))} a year for the standby.`
        : `The standby in ${scenario.standby.region} is not in these figures.`),
    budget &&
      budget.purchaseUsd !== 0 &&
      `Hardware to buy: ${formatUsd(budget.purchaseUsd)}, which the figures spread over its life.`,
    !budget && "No budget was worked out for this cluster, so the years are multiples of its monthly bill.",
  ];
  return {
    keyFigures: [
      { label: "A year", value: formatUsd(yearly(monthlyUsd)), hint: `${formatUsd(monthlyUsd)} a month` },
      {
        label: "Three years",
        value: formatUsd(budget ? budget.threeYearUsd : yearly(monthlyUsd && monthlyUsd * 3)),
        hint: budget && grows ? `with ${growth}` : "without growth",
      },
      atLoad(ranged ? "At the lowest load" : "At 30% less load", budget?.lowLoadMonthlyUsd),
      atLoad(ranged ? "At the highest load" : "At 30% more load", budget?.highLoadMonthlyUsd),
    ],
    costNotes: notes.filter((note) => typeof note === "string"),
  };
}

function alternatives(chosen: Recommendation, plan: Plan): Table | undefined {
  const rows = alternativesTo(chosen, plan).map(({ name, monthlyUsd, rangeUsd, note }) => {
    const moreUsd = monthlyUsd === null || chosen.monthlyUsd === null ? null : monthlyUsd - chosen.monthlyUsd;
    return [
      name,
      rangeUsd ? rangeText(rangeUsd, (usd) => formatUsd(usd * MONTHS_A_YEAR)) : formatUsd(yearly(monthlyUsd)),
      `${rangeUsd && moreUsd !== null ? "likely " : ""}${(moreUsd ?? 0) > 0 ? "+" : ""}${formatUsd(yearly(moreUsd))}`,
      note,
    ];
  });
  const columns = [plan.standby ? "Without standby" : "Instead", "A year", "Difference", "Note"];
  return rows.length > 0 ? { kind: "table", columns, rows, numeric: [1, 2] } : undefined;
}

export function briefOf(given: Subject): Brief {
  const subject = { ...given, plan: inPlainWords(given.plan) };
  const { scenario, plan } = subject;
  const chosen = chosenOf(plan, subject.chosen);
  const settings = filledSettings({ ...scenario, profile: profileOfPlan(plan) });
  const { length } = settings.workloads;
  const load = `an average of ${loadText(scenario)}${length > 1 ? ` in ${counted(length, "topic")}` : ""}`;
  const head = {
    title: titleOf(subject),
    provenance: provenanceOf(subject),
    description: subject.description ?? "",
    headline: chosen?.headline ?? plan.headline,
  };
  if (!chosen)
    return { ...head, purpose: `For ${load}.`, keyFigures: [], costNotes: [], risks: [], basis: [] };
  const designed = chosen === plan.recommendations[0] ? (plan.choices ?? []) : [];
  const standby = budgetFor(plan, chosen) && plan.standby;
  const place = chosen.region === OWN_REGION ? "your own data centre" : chosen.region;
  const peak = formatRate(
    sum(settings.workloads, (each) => each.messagesPerSecond * each.messageBytes * each.peakFactor),
  );
  const purpose = [
    `You run it in ${place}, for ${load}.`,
    `It is judged at a peak of ${peak} ${SURVIVES[settings.placement.survive]}.`,
    standby &&
      (standby.sized
        ? `A standby of ${standby.headline} adds ${formatUsd(standby.monthlyUsd)} a month.`
        : `The standby: ${standby.headline}`),
    designed.length > 0 &&
      `The cost relies on ${designed.length === 1 ? "one choice" : "these choices"}: ${designed.map(({ label }) => uncapitalized(label)).join("; ")}.`,
  ];
  return {
    ...head,
    purpose: purpose.filter(Boolean).join(" "),
    ...costs(subject, chosen, settings),
    alternatives: alternatives(chosen, plan),
    risks: risksOf(chosen, plan, budgetFor(plan, chosen)?.monthlyUsd ?? null, settings).slice(0, RISKS),
    basis: basisOf(subject, chosen, settings),
  };
}

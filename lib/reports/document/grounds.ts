/** The sections that a reviewer needs: how sure the answer is, and what it rests on. */
import { diffInputs } from "@/lib/planner/diff/inputs";
import { fieldLabel } from "@/lib/planner/field-label";
import { rangeText } from "@/lib/planner/diff/plans";
import { goalFor } from "@/lib/model/latency/goal";
import type { Estimate, Plan, Recommendation } from "@/lib/model/schema/plan";
import { limitName } from "@/lib/model/vocabulary";
import { formatChance, formatNumber, formatUsd } from "@/lib/units/format";
import type { Subject } from "../subject";
import { list, paragraph, type Section, table } from "./blocks";

const MOST_DRIVERS = 5;

/** A sample shows no certainty. */

export function confidenceSection(
  { uncertainty, predictedLatency, advice: { sweep } }: Recommendation,
  { calibration, latency }: Plan,
): Section {
  const cost = uncertainty?.monthlyUsd;
  const range =
    uncertainty &&
    `Four times in five this load needs ${rangeText(uncertainty.brokers, formatNumber)} brokers` +
      (cost ? ` and costs ${rangeText(cost, formatUsd)} a month. ` : ". ") +
      `The chance that this cluster carries the load is ${formatChance(uncertainty.chanceNotSaturated)}, ` +
      `and that this many brokers keep every target ${formatChance(uncertainty.chanceSufficient)}.`;
  const drivers = (uncertainty?.drivers ?? [])
    .slice(0, MOST_DRIVERS)
    .map(({ label, brokersAtLow, brokersAtHigh }) => [
      label,
      formatNumber(brokersAtLow),
      formatNumber(brokersAtHigh),
    ]);
  const moves = calibration?.moves ?? [];
  return {
    title: "How sure this is",
    blocks: [
      ...paragraph(range),
      ...table(
        ["Figure that matters most", "Brokers at its low end", "Brokers at its high end"],
        drivers,
        [1, 2],
      ),
      ...paragraph(
        moves.length === 0 &&
          !predictedLatency?.runs.length &&
          "No benchmark of your own moved this plan: it rests on published, specified and assumed figures.",
      ),
      ...list(
        [
          ...(calibration?.effects ?? []).map(({ message }) => message),
          ...(sweep ? [`Producers: ${sweep.properties.join(", ")}. ${sweep.message}`] : []),
        ],
        "What your runs show",
      ),
      ...list(
        moves.map(({ message }) => message),
        "What your runs changed",
      ),
      ...paragraph(
        moves.length > 0 && calibration?.before ? `Without them: ${calibration.before.headline}` : undefined,
      ),
      ...list(
        (calibration?.unused ?? []).map(({ run, reason }) => `${run}: ${reason}`),
        "Runs that were not used",
      ),
      ...paragraph(latency && goalFor(latency, predictedLatency).message),
    ],
  };
}

/** Label, value, and whether it was given or is a default. */
export function inputRows({ scenario, plan }: Subject): [string, string, "given" | "default"][] {
  const given = diffInputs([{ scenario: { ...scenario, name: undefined } }]);
  return [
    ...given.map(({ label, cells }): [string, string, "given"] => [label, cells[0]?.text ?? "", "given"]),
    ...plan.assumptions.map(({ field, value }): [string, string, "default"] => [
      fieldLabel(field),
      value,
      "default",
    ]),
  ];
}

export function inputSections(subject: Subject): Section[] {
  const rows = inputRows(subject);
  const given = rows.filter((row) => row[2] === "given").map((row) => row.slice(0, 2));
  // Thirty defaults would fill a page at a row each.
  const defaults = new Map<string, string[]>();
  for (const [label, value] of rows.filter((row) => row[2] === "default")) {
    const [section = "", ...field] = label.split(" › ");
    defaults.set(section, [
      ...(defaults.get(section) ?? []),
      field.length > 0 ? `${field.join(" ")}: ${value}` : value,
    ]);
  }
  return [
    { title: "Inputs", blocks: table([], given) },
    {
      title: "Assumptions",
      blocks: table(
        ["Section", "Defaults that were used"],
        [...defaults].map(([section, fields]) => [section, fields.join("; ")]),
      ),
    },
  ];
}

export function arithmeticSection({ demand }: Plan, chosen: Recommendation | undefined): Section {
  return {
    title: "Arithmetic",
    blocks: [
      ...list(demand.arithmetic, "Load"),
      ...(chosen?.limits ?? []).flatMap(({ id, arithmetic }) => list(arithmetic, limitName(id))),
      ...list(
        (chosen?.costs ?? []).map(({ label, arithmetic }) => `${label}: ${arithmetic}`),
        "Cost",
      ),
    ],
  };
}

export function figuresOf({ limits, predictedLatency }: Recommendation, { figures }: Plan): Estimate[] {
  const used = new Set([...limits.flatMap((limit) => limit.figures), ...(predictedLatency?.figures ?? [])]);
  return figures.filter(({ id }) => used.has(id));
}

export const dated = ({ source, date }: { source: string; date: string | null }): string =>
  date ? `${source}, ${date}` : source;

export function sourcesSection(chosen: Recommendation, plan: Plan): Section {
  const figures = figuresOf(chosen, plan).map((figure) => [
    figure.label,
    `${formatNumber(figure.value)} ${figure.unit}${figure.low === figure.high ? "" : ` (${rangeText(figure, formatNumber)})`}`,
    figure.grade,
    dated(figure),
  ]);
  return {
    title: "Sources",
    blocks: [
      ...table(["Figure", "Value (likely range)", "Grade", "Source"], figures),
      ...table(
        ["Price", "Source"],
        chosen.costs.map((row) => [row.label, dated(row)]),
      ),
    ],
  };
}

export function rejectionsSection({ rejections }: Plan): Section {
  const rows = rejections.map(({ reason, candidates, remedy }) => [reason, formatNumber(candidates), remedy]);
  return { title: "Rejected candidates", blocks: table(["Reason", "Candidates", "Remedy"], rows, [1]) };
}

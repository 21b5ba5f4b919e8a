/** Why a saved answer and today's answer to the same inputs differ. */
import * as z from "zod";
import { formatNumber, formatUnitUsd, formatUsd } from "@/lib/units/format";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Plan } from "@/lib/model/schema/plan";
import { chosenOf } from "./plans";
import { fieldLabel } from "@/lib/planner/field-label";

export const causeSchema = z
  .object({
    cause: z.enum(["prices", "model", "profile", "evidence"]),
    summary: z.string(),
    monthlyUsdChange: z
      .number()
      .nullable()
      .describe("The causes add up to the whole change; null if unknown"),
    details: z.array(z.string()),
  })
  .meta({ id: "Cause" });
export type Cause = z.infer<typeof causeSchema>;

export interface Recomputed {
  saved: Plan;
  /** The recommendation that was decided on; it is followed for as long as the plan holds it. */
  chosen?: string;
  /** Today's model and prices on the evidence as it was saved. */
  onSavedEvidence: Plan;
  /** The same under the profile that it was saved with, where that is not today's. */
  onSavedProfile?: Plan;
  today: Plan;
  /** The cost rows of the saved cluster today; empty if it is no longer sold. */
  repriced: readonly CostRow[];
  /** One sentence per run that was edited or deleted. */
  evidenceChanges: readonly string[];
}

const minus = (a: number | null, b: number | null): number | null =>
  a === null || b === null ? null : a - b;

function priceMoves({ saved, chosen, repriced }: Recomputed): { text: string; usd: number | null }[] {
  return (chosenOf(saved, chosen)?.costs ?? []).flatMap((was) => {
    const now = repriced.find(({ item, priceKey }) => item === was.item && priceKey === was.priceKey);
    if (!now || was.priceKey === null || now.unitUsd === was.unitUsd) return [];
    const step = minus(now.unitUsd, was.unitUsd);
    const text = `${was.label}: ${formatUnitUsd(was.unitUsd)} → ${formatUnitUsd(now.unitUsd)} per ${was.unit}`;
    return [{ text, usd: step === null ? null : step * was.quantity }];
  });
}

function figureMoves(before: Plan, after: Plan): string[] {
  const now = new Map(after.figures.map((estimate) => [estimate.id, estimate.value]));
  return before.figures.flatMap(({ id, label, value, unit }) => {
    const [from, to] = [formatNumber(value), formatNumber(now.get(id) ?? value)];
    return from === to ? [] : [`${label}: ${from} → ${to} ${unit}`.trim()];
  });
}

function profileMoves(before: Plan, after: Plan): string[] {
  const was = new Map(before.assumptions.map(({ field, value }) => [field, value]));
  return [
    ...after.assumptions
      .filter(({ field, value }) => field !== "profile" && was.get(field) !== value)
      .map(({ field, value }) => `${fieldLabel(field)}: ${was.get(field) ?? "not set"} → ${value}`),
    ...(after.choices ?? []).map(({ label }) => label),
  ];
}

export function explainChange(recomputed: Recomputed): Cause[] {
  const {
    saved,
    onSavedEvidence,
    onSavedProfile: asSaved = onSavedEvidence,
    today,
    evidenceChanges,
    chosen,
  } = recomputed;
  const totalOf = (plan: Plan): number | null => chosenOf(plan, chosen)?.monthlyUsd ?? null;
  const prices = priceMoves(recomputed);
  const figures = figureMoves(saved, asSaved);
  const step = minus(totalOf(asSaved), totalOf(saved));
  const moved =
    chosenOf(saved, chosen)?.headline !== chosenOf(asSaved, chosen)?.headline || Math.abs(step ?? 0) >= 0.01;
  const modelChanged = saved.modelVersion !== today.modelVersion || figures.length > 0;
  // The same model on the same evidence can only have been moved by the catalogue.
  const pricesChanged =
    prices.length > 0 || saved.catalogDate !== today.catalogDate || (moved && !modelChanged);
  // Where both changed, prices get what they add to the saved cluster, and the model gets the rest.
  const onSavedCluster = prices.reduce<number | null>(
    (sum, { usd }) => (sum === null || usd === null ? null : sum + usd),
    0,
  );
  const fromPrices = modelChanged ? onSavedCluster : step;

  const causes: Cause[] = [];
  if (pricesChanged)
    causes.push({
      cause: "prices",
      summary:
        saved.catalogDate === today.catalogDate
          ? "The catalogue was corrected."
          : `Prices of ${saved.catalogDate} were replaced by those of ${today.catalogDate}.`,
      monthlyUsdChange: fromPrices,
      details: prices.map(({ text }) => text),
    });
  if (modelChanged)
    causes.push({
      cause: "model",
      summary:
        saved.modelVersion === today.modelVersion
          ? "Figures that the model uses were revised."
          : `The model went from version ${saved.modelVersion} to ${today.modelVersion}.`,
      monthlyUsdChange: minus(step, fromPrices),
      details: figures,
    });
  if (asSaved !== onSavedEvidence)
    causes.push({
      cause: "profile",
      summary: `It was saved with every figure as typed, and is now planned under the ${today.profile} profile. Set the profile to ${asSaved.profile} to keep the old terms.`,
      monthlyUsdChange: minus(totalOf(onSavedEvidence), totalOf(asSaved)),
      details: profileMoves(asSaved, onSavedEvidence),
    });
  if (evidenceChanges.length > 0)
    causes.push({
      cause: "evidence",
      summary: `${evidenceChanges.length} of the runs behind it changed.`,
      monthlyUsdChange: minus(totalOf(today), totalOf(onSavedEvidence)),
      details: [...evidenceChanges, ...figureMoves(onSavedEvidence, today)],
    });
  return causes;
}

/** The finding in one sentence. */
export function changeHeadline({ saved, today, chosen }: Recomputed): string {
  const [was, now] = [chosenOf(saved, chosen), chosenOf(today, chosen)];
  if (!was || !now)
    return was === now ? "Nothing fitted then, and nothing fits today." : `Today: ${today.headline}`;
  const sameCluster = was.id === now.id && was.brokers === now.brokers && was.jvm === now.jvm;
  const step = minus(now.monthlyUsd, was.monthlyUsd);
  const cost =
    step === null
      ? `${formatUsd(now.monthlyUsd)} a month against ${formatUsd(was.monthlyUsd)}`
      : Math.abs(step) < 0.01
        ? "the same cost"
        : `${formatUsd(Math.abs(step))} a month ${step > 0 ? "more" : "less"}`;
  return `Today's answer is ${sameCluster ? "the same" : "another"} cluster, at ${cost}.`;
}

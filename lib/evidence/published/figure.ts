import type { Sourced } from "@/lib/model/catalog";
import type { Figure } from "@/lib/model/schema/plan";
import type { Grade } from "@/lib/model/vocabulary";

export interface Range {
  value: number;
  low: number;
  high: number;
}

export interface Origin extends Sourced {
  grade: Grade;
}

export const range = (value: number, low: number = value, high: number = value): Range => ({
  value,
  low,
  high,
});

export const figure = (
  id: string,
  label: string,
  unit: string,
  { value, low, high }: Range,
  { grade, source, date }: Origin,
): Figure => ({
  id,
  label,
  value,
  low,
  high,
  unit,
  grade,
  source,
  date,
});

export const assumed = (why: string): Origin => ({ grade: "assumed", source: `Assumed: ${why}`, date: null });

import type { CatalogData } from "@/lib/catalog";
import type { Scenario } from "@/lib/evidence/scenario";
import type { InputIssue } from "@/lib/model/input-error";
import type { AnalysisName } from "./analyses";

export type Request =
  | { type: "prices"; catalogData: CatalogData | null }
  | { type: "start"; id: number; name: AnalysisName | "ranges"; scenario: Scenario; options: unknown }
  | { type: "cancel"; id: number };

export interface Reply {
  id: number;
  done: boolean;
  result?: unknown;
  issues?: InputIssue[];
}

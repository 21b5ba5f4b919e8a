/** What the planner asks of its worker. */
import type { CatalogData } from "@/lib/catalog";
import type { Scenario } from "@/lib/evidence/scenario";
import type { InputIssue } from "@/lib/model/input-error";
import type { Plan } from "@/lib/model/schema/plan";
import type { OpenedLink } from "../link/open-link";

export interface Jobs {
  prices(data: CatalogData | null): void;
  open(query: string): OpenedLink;
  plan(request: { scenario: Scenario; limit?: number }): Plan;
}

export type Outcome<Value> = { ok: true; value: Value } | { ok: false; issues: InputIssue[] };

/** A failure that belongs to no field has the empty path. */
export function failure(error: unknown): Outcome<never> {
  const { issues = [], message } = error as { issues?: InputIssue[]; message?: string };
  return {
    ok: false,
    issues: issues.length > 0 ? issues : [{ path: "", message: message ?? String(error) }],
  };
}

import type { ReactNode } from "react";
import { plannerHref } from "@/components/planner/link/href";
import { ButtonLink } from "@/components/ui/button";
import type { Scenario } from "@/lib/planner/scenario";

/** Observed figures are quotients, whose other ten digits would fill the form, the URL and the saved inputs. */
const DIGITS = 6;

const rounded = (_: string, value: unknown): unknown =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(DIGITS)) : value;

export function PlannerLink({ scenario }: { scenario: Scenario }): ReactNode {
  const { workloads, growth, observedCpu } = scenario;
  const observed = JSON.parse(JSON.stringify({ workloads, growth, observedCpu }, rounded)) as Scenario;
  return <ButtonLink href={plannerHref({ ...scenario, ...observed })}>Open in the planner</ButtonLink>;
}

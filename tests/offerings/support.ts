import { builtInCatalog } from "@/lib/catalog";
import { planScenario } from "@/tests/exact";
import type { Scenario } from "@/lib/planner/scenario";
import type { Option } from "@/lib/model/schema/option";

export const LOAD = { messagesPerSecond: 100_000, messageBytes: 1000 };

export function compare(scenario: Scenario) {
  const plan = planScenario(scenario, builtInCatalog, { limit: 1 });
  return {
    ...plan,
    option: (id: string) => plan.options!.find((each) => `${each.id}:`.startsWith(`${id}:`))!,
    refusal: (offering: string) => plan.unavailable!.find((each) => each.offering === offering),
  };
}

export const usd = ({ costs }: Option, ...items: string[]) =>
  costs.filter(({ item }) => items.includes(item)).reduce((sum, row) => sum + row.monthlyUsd!, 0);

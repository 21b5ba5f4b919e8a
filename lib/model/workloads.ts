/** Apart from the schema, so that a page can use it without loading zod. */
import type { SizingScenario, Workload } from "./schema/scenario";

export const workloadsOf = (scenario: SizingScenario): Workload[] => [
  ...(scenario.workload ? [scenario.workload] : []),
  ...(scenario.workloads ?? []),
];
